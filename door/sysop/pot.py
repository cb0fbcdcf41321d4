"""`dicedoor jackpot`: showing the Jackpot, and adding to it."""

from argparse import Namespace

from door.scores import jackpot
from door.sysop import flags
from door.sysop.asking import with_care
from door.sysop.flags import Parser
from door.sysop.wiring import existing_store
from door.text import tidy


def _jackpot_flags(command: Parser) -> None:
    points = flags.whole_number(-(10**9), 10**9)
    command.add_argument(
        "points", nargs="?", type=points, metavar="POINTS", help="such as 500 or -50"
    )
    command.add_argument("--note", default="", help="the reason, for the ledger")
    flags.asking(command)


@flags.given_by(_jackpot_flags)
async def adjust_jackpot(args: Namespace) -> None:
    async with existing_store(args) as store:
        if args.points:
            async with with_care(args, store, f"Change the Jackpot by {args.points:+}"):
                await store.write(jackpot.adjust, args.points, tidy(args.note))
        print(f"Jackpot {await store.read(jackpot.pot)}")
