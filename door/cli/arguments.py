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
    command.add_argument("game", nargs="?", choices=["groan", "zilch"], default="groan")
    command.add_argument("--format", choices=["table", "json"], default="table")


def _charset(command: Parser, default: str) -> None:
    command.add_argument(
        "--charset",
        type=str.lower,
        choices=["cp437", "utf-8"],
        help=f"the caller's character set (default: {default})",
    )


def _door(command: Parser) -> None:
    command.add_argument(
        "dropfile",
        nargs="?",
        type=Path,
        metavar="DROPFILE",
        help="the file or its directory (default: $BBSDEV_DRP, else the current directory)",
    )
    command.add_argument(
        "--channel",
        choices=["stdio", "socket", "telnet", "serial"],
        help="where the caller is; telnet is a socket whose telnet codes are the door's job",
    )
    command.add_argument(
        "--fd",
        type=whole_number(0, 2**20),
        metavar="N",
        help="the inherited socket or serial descriptor (default: the dropfile's)",
    )
    command.add_argument(
        "--connect", metavar="PORT|PATH", help="connect back to a loopback port or Unix socket"
    )
    _charset(command, "cp437")
    command.add_argument("--board", metavar="NAME", help="the BBS that the caller belongs to")
    command.add_argument(
        "--real-name", action="store_true", help="show the real name, not the alias"
    )


def _dropfile(command: Parser) -> None:
    _door(command)
    command.add_argument("--json", action="store_true", help="print JSON")


def _serial(command: Parser) -> None:
    command.add_argument("device", metavar="DEVICE", help="such as /dev/ttyUSB0")
    command.add_argument(
        "--baud",
        type=whole_number(110, 4_000_000),
        default=38400,
        metavar="N",
        help="default 38400",
    )
    command.add_argument("--modem", action="store_true", help="a Hayes modem, not a direct cable")
    command.add_argument(
        "--init", metavar="STRING", help="the modem's init string; implies --modem"
    )
    command.add_argument("--rtscts", action="store_true", help="use hardware flow control")
    _charset(command, "ask the terminal")


def _setup(command: Parser) -> None:
    hosts = ["synchronet", "mystic", "enigma", "wwiv", "talisman"]
    command.add_argument("host", type=str.lower, choices=hosts)


class Command(NamedTuple):
    handler: str
    summary: str
    add_flags: Callable[[Parser], None] = _no_flags


COMMANDS = {
    "serve": Command("serve:run", "answer telnet calls", _serve),
    "door": Command("door:run", "take one caller from a BBS", _door),
    "serial": Command("serial:run", "answer on a serial line", _serial),
    "play": Command("play:run", "play in this terminal"),
    "scores": Command("scores:run", "show the high-score file", _scores),
    "setup": Command("setup:run", "print the entry to paste into a BBS", _setup),
    "dropfile": Command("dropfile:run", "show what the door reads from a dropfile", _dropfile),
    "check": Command("check:run", "audit the database and the Jackpot ledger"),
}


def parser(words: list[str]) -> Parser:
    top = Parser(prog="dicedoor", description="Groan & Zilch, two dice games for BBSes.")
    top.add_argument("--version", action="version", version=f"dicedoor {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Building all the others' parsers would take a noticeable share of a door's start-up.
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        handler, summary, add_flags = COMMANDS[name]
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        command.set_defaults(handler=handler)
        add_flags(command)
        command.add_argument(
            "--data-dir",
            type=Path,
            metavar="DIR",
            help="where the game's files live (default: $DICEDOOR_DATA_DIR, else the user's)",
        )
    return top
