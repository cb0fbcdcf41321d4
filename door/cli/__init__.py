"""The `dicedoor` command: arguments and wiring.

A door starts once a call, so a command's code is imported only when that command runs.
"""

import argparse
import asyncio
import io
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from door.cli import arguments
from door.core.dice import Dice, fair_dice
from door.core.plugin import Games
from door.errors import DoorError
from door.games import GAMES
from door.system import event_loop, loans
from door.text import printable

__all__: list[str] = []


def main(argv: Sequence[str] | None = None, *, dice: Dice = fair_dice, games: Games = GAMES) -> int:
    """Run a command, and return its exit status."""
    words = sys.argv[1:] if argv is None else list(argv)
    args = arguments.parse(words, argparse.Namespace(dice=dice, games=games))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may not fit the sysop's locale.
        sys.stdout.reconfigure(encoding=loans.OUTPUT_ENCODING, errors="replace")
    try:
        with asyncio.Runner(loop_factory=event_loop.new) as runner:
            return runner.run(resolve_name(f"door.cli.{args.handler}")(args)) or 0
    except DoorError as error:
        print(f"dicedoor: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As under `| head`. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
