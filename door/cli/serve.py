"""`dicedoor serve`: many callers in one process."""

import asyncio
import logging
import socket
import sys
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial
from ipaddress import ip_address

from door import background
from door.call.call import Call
from door.call.switchboard import Switchboard
from door.errors import DoorError, Refusal
from door.limits import Gate, is_listed
from door.lines import rlogin, telnet
from door.lines.listener import Listener, Way, bind
from door.lines.transport import streams
from door.players.accounts import Accounts
from door.players.players import Player
from door.scores import league
from door.screens.login import visit_with_login
from door.screens.main_menu import visit_as
from door.settings import Settings
from door.store import database
from door.sysop import flags, wiring
from door.sysop.flags import Parser
from door.sysop.publisher import publish
from door.system import garbage, open_files
from door.system.worker import Worker
from door.term.line import Line

A_CROWD = 8  # Callers, who would notice another's odds being worked out in their process.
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
    async with wiring.open_for_calls(args) as switchboard:
        worker = Worker(is_needed=partial(_is_crowded, switchboard))
        with closing(worker), background.run_by(worker):
            await _serve(args, switchboard)


def _is_crowded(switchboard: Switchboard) -> bool:
    return len(switchboard.calls) >= A_CROWD


async def _serve(args: Namespace, switchboard: Switchboard) -> None:
    stop, store = asyncio.Event(), switchboard.store
    await store.read(lambda tx: database.require_sound(tx.db, store.path))
    await publish(store)
    store.expect_a_crowd()
    wiring.on_stop_signal(stop.set, respect_nohup=True)
    open_files.allow(store.settings.max_connections + SPARE_FILES)
    with ExitStack() as listeners:
        greeting = _listen(args, switchboard, listeners)
        collecting = garbage.collect_in_steps(partial(_is_crowded, switchboard))
        listeners.callback(asyncio.create_task(collecting).cancel)
        # The writer's thread asks for the interpreter again after every statement.
        sys.setswitchinterval(THREAD_TURN_SECONDS)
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


# Joining each of a server's listeners to the same screens, accounts and limits.


GREETING_SECONDS = 10

log = logging.getLogger(__name__)


class WaysIn:
    def __init__(self, switchboard: Switchboard, gate: Gate) -> None:
        self._switchboard = switchboard
        self._store = switchboard.store
        self._gate = gate
        self._accounts = Accounts(self._store, gate)

    def telnet(self) -> Way:
        return Way(self._answer_telnet)

    def rlogin(self) -> Way:
        return Way(self._answer_rlogin, rlogin.refusal)

    def web(self) -> Way:
        from door.lines.web import connection, site
        from door.sysop import score_page

        scores = site.Scores(score_page.contents, score_page.as_json)
        web = site.Site(self._switchboard, self._gate, self._accounts, scores)
        return Way(
            connection.WebServer(web.application(), self._store.settings).answer, connection.refusal
        )

    def ssh(self) -> Way:
        try:
            from door.lines import ssh
        except ModuleNotFoundError as error:
            raise DoorError(
                "SSH needs the extra dicedoor[ssh]. In the project's folder: pip install '.[ssh]'"
            ) from error
        store = self._store
        server = ssh.Server(store.data_dir, store.settings, self._accounts, self._host)
        return Way(server.answer, ssh.refusal)

    async def _host(self, line: Line, handle: str = "", proved: Player | None = None) -> None:
        visit = partial(visit_with_login, self._accounts, handle=handle, proved=proved)
        await Call(self._switchboard, line).run(visit)

    async def _answer_telnet(self, connection: socket.socket, address: str) -> None:
        line = await telnet.answer(connection)
        line.address = address
        await self._host(line)

    async def _answer_rlogin(self, connection: socket.socket, address: str) -> None:
        patience = min(GREETING_SECONDS, self._store.settings.login_seconds)
        async with streams(connection, rlogin.LONGEST_FIELD) as (reader, writer):
            greeting = None
            try:
                async with asyncio.timeout(patience):
                    greeting = await rlogin.read_greeting(reader)
                with self._gate.guess(address):
                    identity = await self._store.read(
                        league.identify, greeting.secret, greeting.user
                    )
            except (Refusal, TimeoutError) as refusal:
                # No field is logged: a misconfigured board may have put the secret in any of them.
                log.info("RLogin from %s: %s", address, str(refusal) or "too slow")
                if greeting:
                    await rlogin.refuse(reader, writer, str(refusal))
                else:  # It is no board, so there is no caller to wait for.
                    writer.write(rlogin.refusal(str(refusal) or "That took too long."))
                return
            line = rlogin.RloginLine(reader, writer, greeting)
            line.address = address
            rlogin.ask_for_window_sizes(connection)
            # A number can pass to a new user, so when their account was made is the second sign.
            number, since = (greeting.details.get(key, "") for key in ("user", "since"))
            identity = identity._replace(user_number=number)
            visit = partial(visit_as, identity, game=greeting.game, real_name=since)
            await Call(self._switchboard, line).run(visit)
