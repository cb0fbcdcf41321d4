"""The `dicedoor` command: arguments and wiring.

A door starts once a call, so a command's code is imported only when that command runs.
"""

import argparse
import asyncio
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pkgutil import resolve_name
from typing import Any

from door import files
from door.cli import arguments, progress_line
from door.core.dice import Dice, fair_dice
from door.core.plugin import Games
from door.errors import DoorError
from door.games import GAMES
from door.system import event_loop, loans, stopping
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
        return _run(args)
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


def _run(args: argparse.Namespace) -> int:
    line = progress_line.LINE
    with stopping.at_once(), stopping.if_stopped(line.say_stopped), closing(line):
        if args.command != "door":  # Its terminal is the caller's.
            line.open()
        with asyncio.Runner(loop_factory=event_loop.new) as runner:
            status = runner.run(_load(args.handler)(args)) or 0
        if sys.stdout:
            sys.stdout.flush()
    return status


def _complain(message: str) -> int:
    print(f"dicedoor: {printable(message)}", file=sys.stderr)
    return 1


def _abandon_output() -> None:
    """Python would try it again on its way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _load(handler: str) -> Any:
    """What importing makes is kept for good, so the garbage collector need never walk it."""
    gc.disable()
    try:
        return resolve_name(f"door.cli.{handler}")
    finally:
        gc.freeze()
        gc.enable()
