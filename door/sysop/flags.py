"""Declaring a command's flags, and those that several commands share."""

import argparse
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn, TypeVar

Handler = TypeVar("Handler")


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Given no width, argparse imports shutil to find one, even when it prints nothing.
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=79), **options)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See: {self.prog} --help\n")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (re.fullmatch(r"[-+]?[0-9]{1,12}", text) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return number


PORT = whole_number(0, 65535)


def game_and_season(command: Parser, *others: str) -> None:
    games = [*command.get_default("games"), *others]
    command.add_argument("game", nargs="?", choices=games, default=games[0])
    command.add_argument(
        "--season", default="current", help="current, last, all, or a name such as 2030-01"
    )


def asking(command: Parser) -> None:
    command.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def player(command: Parser) -> None:
    command.add_argument("player", metavar="PLAYER", help="a name, or #ID from `dicedoor players`")


def player_asking(command: Parser) -> None:
    player(command)
    asking(command)


def charset(command: Parser, default: str) -> None:
    command.add_argument(
        "--charset",
        type=str.lower,
        choices=["cp437", "utf-8", "petscii", "atascii"],
        help=f"the caller's character set (default: {default})",
    )


def bbs_user(command: Parser) -> None:
    command.add_argument("--user", metavar="NAME", help="check as the BBS's user; needs sudo")


_declared: dict[object, Callable[[Parser], None]] = {}


def given_by(add_flags: Callable[[Parser], None]) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        _declared[handler] = add_flags
        return handler

    return declare


def add_those_of(handler: object, command: Parser) -> None:
    if add_flags := _declared.get(handler):
        add_flags(command)
