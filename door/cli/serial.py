"""`dicedoor serial`: one caller after another on a serial line."""

import asyncio
from argparse import Namespace
from functools import partial

from door.call.call import Call
from door.call.switchboard import Switchboard
from door.cli import wiring
from door.limits import Gate
from door.lines.cable import Cable, open_port
from door.lines.modem import Modem
from door.players.accounts import Accounts
from door.system import loans
from door.term.charsets import Charset
from door.ui.login import visit_with_login


async def run(args: Namespace) -> None:
    loans.require_serial_lines()
    with open_port(args.device, args.baud, rtscts=args.rtscts) as port:
        cable = Modem(port, args.init) if args.modem or args.init else Cable(port)
        async with wiring.open_for_calls(args) as switchboard:
            stop = asyncio.Event()
            wiring.on_stop_signal(stop.set, respect_nohup=True)
            print(f"Answering on {args.device} at {args.baud} baud. Ctrl-C stops it.", flush=True)
            answering = asyncio.create_task(_answer(cable, switchboard, args.charset))
            answering.add_done_callback(lambda _: stop.set())
            await stop.wait()
            await switchboard.shut_down()
            if not answering.cancel():
                answering.result()


async def _answer(cable: Cable, switchboard: Switchboard, charset: str | None) -> None:
    accounts = Accounts(switchboard.store, Gate(switchboard.store.settings))
    while True:
        line = await cable.next_call()
        line.charset = Charset(charset) if charset else None
        await Call(switchboard, line).run(partial(visit_with_login, accounts))
        await cable.hang_up(line)
