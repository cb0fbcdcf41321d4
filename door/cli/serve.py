"""`dicedoor serve`: many callers in one process."""

import asyncio
import gc
import resource
import socket
from argparse import Namespace
from contextlib import suppress
from functools import partial

from door.cli import wiring
from door.limits import Gate
from door.lines import telnet
from door.lines.listener import Listener, bind
from door.screens.call import Call
from door.screens.login import visit_with_login
from door.store import database
from door.store.accounts import Accounts
from door.sysop.publisher import publish

SPARE_FILES = 256


async def run(args: Namespace) -> None:
    stop = asyncio.Event()
    wiring.on_stop_signal(stop.set, respect_nohup=True)
    async with wiring.open_for_calls(args) as switchboard:
        store, settings = switchboard.store, switchboard.store.settings
        await store.read(lambda tx: database.require_sound(tx.db, store.path))
        await publish(store)
        _allow_open_files(settings.max_connections + SPARE_FILES)
        gate = Gate(settings)
        accounts = Accounts(switchboard.store, gate)

        async def answer(connection: socket.socket, address: str) -> None:
            line = await telnet.answer(connection)
            line.address = address
            await Call(switchboard, line).run(partial(visit_with_login, accounts))

        host = args.host or settings.host
        listening = bind(host, settings.port if args.port is None else args.port, "--port")
        listener = Listener(listening, gate, answer)
        port = listening.getsockname()[1]
        gc.freeze()
        print(f"Listening on {host}:{port}. Call it with: telnet localhost {port}")
        print("To open it to the network, add --host 0.0.0.0. Ctrl-C stops it.", flush=True)
        await stop.wait()
        listener.stop_accepting()
        await switchboard.shut_down()


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
