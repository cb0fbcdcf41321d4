"""`dicedoor serial`: one caller after another on a serial line."""

import asyncio
from argparse import Namespace
from functools import partial

from door.call.call import Call
from door.call.switchboard import Switchboard
from door.limits import Gate
from door.lines.cable import Cable, open_port
from door.lines.modem import Modem
from door.players.accounts import Accounts
from door.screens.login import visit_with_login
from door.sysop import flags, wiring
from door.sysop.flags import Parser
from door.system import descriptors
from door.term.charsets import Charset


def _serial_flags(command: Parser) -> None:
    command.add_argument("device", metavar="DEVICE", help="such as /dev/ttyUSB0")
    command.add_argument(
        "--baud",
        type=flags.whole_number(110, 4_000_000),
        default=38400,
        metavar="N",
        help="default 38400",
    )
    command.add_argument("--modem", action="store_true", help="a Hayes modem, not a direct cable")
    command.add_argument(
        "--init", metavar="STRING", help="the modem's init string; implies --modem"
    )
    command.add_argument("--rtscts", action="store_true", help="use hardware flow control")
    flags.charset(command, "ask the terminal")


@flags.given_by(_serial_flags)
async def run(args: Namespace) -> None:
    descriptors.require_serial_lines()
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
