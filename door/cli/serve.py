"""`dicedoor serve`: many callers in one process."""

import asyncio
import gc
import sys
from argparse import Namespace
from contextlib import ExitStack
from functools import partial
from ipaddress import ip_address

from door.call.switchboard import Switchboard
from door.cli.ways_in import WaysIn
from door.limits import Gate, is_listed
from door.lines.listener import Listener, bind
from door.settings import Settings
from door.store import database
from door.sysop import flags, wiring
from door.sysop.flags import Parser
from door.sysop.publisher import publish
from door.system import open_files

PARTIAL_COLLECTIONS_TO_A_FULL = 100
THREAD_TURN_SECONDS = 0.001
SPARE_FILES = 256
EVERYWHERE = ("0.0.0.0", "::")
ONLY_LOCAL = "Only this machine can call. To open it to the network, add --host 0.0.0.0. "


def _serve_flags(command: Parser) -> None:
    command.add_argument("--host", help="address to listen on (default 127.0.0.1)")
    command.add_argument("--port", type=flags.PORT, help="telnet port (default 2323)")
    command.add_argument(
        "--web-port", type=flags.PORT, metavar="PORT", help="also serve a browser page"
    )
    command.add_argument("--web-host", metavar="HOST", help="its address, if not --host")
    command.add_argument("--ssh-port", type=flags.PORT, metavar="PORT", help="also answer SSH")
    command.add_argument(
        "--rlogin-port", type=flags.PORT, metavar="PORT", help="also answer league boards"
    )


@flags.given_by(_serve_flags)
async def run(args: Namespace) -> None:
    stop = asyncio.Event()
    async with wiring.open_for_calls(args) as switchboard:
        store = switchboard.store
        await store.read(lambda tx: database.require_sound(tx.db, store.path))
        await publish(store)
        store.expect_a_crowd()
        wiring.on_stop_signal(stop.set, respect_nohup=True)
        open_files.allow(store.settings.max_connections + SPARE_FILES)
        with ExitStack() as listeners:
            greeting = _listen(args, switchboard, listeners)
            _tune_for_many_callers()
            print(*greeting, sep="\n", flush=True)
            await stop.wait()
        await switchboard.shut_down()


def _listen(args: Namespace, switchboard: Switchboard, listeners: ExitStack) -> list[str]:
    """Open each listener that is asked for, and say how to call it."""
    settings = switchboard.store.settings
    gate = Gate(settings)
    ways, host = WaysIn(switchboard, gate), args.host or settings.host
    web_host = args.web_host or settings.web_host or host
    greeting, is_local = [], True
    for setting, address, way in (
        ("port", host, ways.telnet),
        ("web_port", web_host, ways.web),
        ("ssh_port", host, ways.ssh),
        ("rlogin_port", host, ways.rlogin),
    ):
        flag, configured = getattr(args, setting), getattr(settings, setting)
        if flag is None and not configured and setting != "port":
            continue
        answering = way()
        listening = bind(
            address, configured if flag is None else flag, f"--{setting.replace('_', '-')}"
        )
        sends_header = partial(_sends_header, settings, is_web=setting == "web_port")
        listeners.callback(Listener(listening, gate, answering, sends_header).stop_accepting)
        bound_to, port, *_ = listening.getsockname()
        is_local &= ip_address(bound_to).is_loopback
        greeting.append(_how_to_call(setting, address, port))
    return [*greeting, f"{ONLY_LOCAL if is_local else ''}Ctrl-C stops it."]


def _how_to_call(setting: str, address: str, port: int) -> str:
    name = "localhost" if address in EVERYWHERE else address
    url_name = f"[{name}]" if ":" in name else name
    return {
        "port": f"Listening on {address}:{port}. Call it with: telnet {name} {port}",
        "web_port": f"In a browser: http://{url_name}:{port}/",
        "ssh_port": f"By SSH: ssh -p {port} HANDLE@{name}",
        "rlogin_port": f"RLogin for league boards is on port {port}.",
    }[setting]


def _sends_header(settings: Settings, peer: str, *, is_web: bool) -> bool:
    """One machine may relay telnet by the PROXY protocol, and the page by X-Forwarded-For."""
    forwards = is_web and is_listed(peer, settings.web_proxies)
    return not forwards and is_listed(peer, settings.proxy_protocol_from)


def _tune_for_many_callers() -> None:
    gc.freeze()  # What is loaded by now stays, so collections need not walk it.
    # A full collection stops every caller, and ended calls leave it little to find.
    gc.set_threshold(*gc.get_threshold()[:2], PARTIAL_COLLECTIONS_TO_A_FULL)
    # The writer's thread asks for the interpreter again after every statement.
    sys.setswitchinterval(THREAD_TURN_SECONDS)
