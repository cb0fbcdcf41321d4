"""Every command and flag."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, NoReturn

from door import __version__


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See: {self.prog} --help\n")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.removeprefix("-").isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return number


PORT = whole_number(0, 65535)


def _no_flags(command: Parser) -> None:
    pass


def _serve(command: Parser) -> None:
    command.add_argument("--host", help="address to listen on (default 127.0.0.1)")
    command.add_argument("--port", type=PORT, help="telnet port (default 2323)")


def _scores(command: Parser) -> None:
    command.add_argument("game", nargs="?", choices=["groan"], default="groan")
    command.add_argument("--format", choices=["table", "json"], default="table")


class Command(NamedTuple):
    handler: str
    summary: str
    add_flags: Callable[[Parser], None] = _no_flags


COMMANDS = {
    "serve": Command("serve:run", "answer telnet calls", _serve),
    "play": Command("play:run", "play in this terminal"),
    "scores": Command("scores:run", "show the high-score file", _scores),
    "check": Command("check:run", "audit the database and the Jackpot ledger"),
}


def parser(words: list[str]) -> Parser:
    top = Parser(prog="dicedoor", description="Groan & Zilch, two dice games for BBSes.")
    top.add_argument("--version", action="version", version=f"dicedoor {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Building all the others' parsers would take a noticeable share of a door's start-up.
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        handler, summary, add_flags = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        command.set_defaults(handler=handler)
        add_flags(command)
        command.add_argument(
            "--data-dir",
            type=Path,
            metavar="DIR",
            help="where the game's files live (default: $DICEDOOR_DATA_DIR, else the user's)",
        )
    return top
