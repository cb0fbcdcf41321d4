"""The `dicedoor` command: arguments and wiring.

A door starts once a call, so a command's code is imported only when that command runs.
"""

import argparse
import asyncio
import io
import os
import sys
from collections.abc import Sequence
from contextlib import closing

from door import files
from door.cli import arguments
from door.errors import DoorError
from door.games import GAMES
from door.plugin import Games
from door.rules.dice import Dice, fair_dice
from door.sysop import progress_line
from door.system import descriptors, event_loop, stopping
from door.text import printable

__all__: list[str] = []


def main(argv: Sequence[str] | None = None, *, dice: Dice = fair_dice, games: Games = GAMES) -> int:
    """Run a command, and return its exit status."""
    words = sys.argv[1:] if argv is None else list(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may not fit the sysop's locale.
        sys.stdout.reconfigure(encoding=descriptors.OUTPUT_ENCODING, errors="replace")
    try:
        return _run(words, argparse.Namespace(dice=dice, games=games))
    except DoorError as error:
        return _complain(str(error))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As under `| head`.
        _abandon_output()
        return 0
    except OSError as error:
        if error.errno not in files.NO_ROOM:
            raise
        _abandon_output()
        return _complain(f"Cannot write {error.filename or 'the output'}: {files.FULL}")


def _run(words: list[str], given: argparse.Namespace) -> int:
    line = progress_line.LINE
    with stopping.at_once(), stopping.if_stopped(line.say_stopped), closing(line):
        args = arguments.parse(words, given)
        if args.command not in ("door", "logon"):  # Their terminal is the caller's.
            line.open()
        with asyncio.Runner(loop_factory=event_loop.new) as runner:
            status = runner.run(args.handler(args)) or 0
        if sys.stdout:
            sys.stdout.flush()
    return status


def _complain(message: str) -> int:
    print(f"dicedoor: {printable(message)}", file=sys.stderr)
    return 1


def _abandon_output() -> None:
    """Discard unwritten output, or Python would try it again on its way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
