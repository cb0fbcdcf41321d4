"""`dicedoor dropfile`: what the door would make of a dropfile."""

import json
from argparse import Namespace

from door.cli.door import choose_channel, choose_charset, door_flags, read_caller
from door.sysop import flags
from door.sysop.flags import Parser

FACTS = ("format", "name", "user_number", "security", "seconds_left", "ansi", "node", "board")


def _dropfile_flags(command: Parser) -> None:
    door_flags(command)
    command.add_argument("--json", action="store_true", help="print JSON")


@flags.given_by(_dropfile_flags)
async def run(args: Namespace) -> None:
    caller = read_caller(args)
    shown = {
        "file": str(caller.path),
        **{fact: getattr(caller, fact) for fact in FACTS},
        "baud": caller.baud or None,
        "charset": choose_charset(args, caller).value,
        "channel": str(choose_channel(args, caller)),
    }
    if args.json:
        print(json.dumps(shown, indent=2))
        return
    shown["ansi"] = "yes" if caller.ansi else "no (plain mode)"
    if caller.seconds_left is None:
        shown["seconds_left"] = "no limit"
    for fact, given in shown.items():
        print(f"{fact.replace('_', ' ').capitalize():<14}{'-' if given in (None, '') else given}")
    if caller.channel == "socket" and shown["channel"] == "stdio":
        print(f"The file names socket {caller.handle}, which is used only if the BBS passes it on.")
