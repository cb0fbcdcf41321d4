"""Every command and flag."""

import argparse
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from door import __version__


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


def _no_flags(command: Parser) -> None:
    pass


def _serve(command: Parser) -> None:
    command.add_argument("--host", help="address to listen on (default 127.0.0.1)")
    command.add_argument("--port", type=PORT, help="telnet port (default 2323)")
    command.add_argument("--web-port", type=PORT, metavar="PORT", help="also serve a browser page")
    command.add_argument("--web-host", metavar="HOST", help="its address, if not --host")
    command.add_argument("--ssh-port", type=PORT, metavar="PORT", help="also answer SSH")
    command.add_argument(
        "--rlogin-port", type=PORT, metavar="PORT", help="also answer league boards"
    )


def _scores(command: Parser) -> None:
    _game_and_season(command, "daily")
    command.add_argument(
        "--day", metavar="DATE", help="the Daily: yesterday, or such as 2030-01-04"
    )
    formats = ["table", "json", "csv", "ansi", "ascii"]
    command.add_argument("--format", choices=formats, default="table")
    command.add_argument("--all-time", dest="season", action="store_const", const="all")
    command.add_argument("--limit", type=whole_number(1, 10**9), metavar="N", help="rows at most")
    command.add_argument("--watch", action="store_true", help="a live view, with who is on")


def _game_and_season(command: Parser, *others: str) -> None:
    games = [*command.get_default("games"), *others]
    command.add_argument("game", nargs="?", choices=games, default=games[0])
    command.add_argument(
        "--season", default="current", help="current, last, all, or a name such as 2030-01"
    )


def _games(command: Parser) -> None:
    command.add_argument("player", nargs="?", metavar="PLAYER", help="only this player's")
    command.add_argument(
        "--id", type=whole_number(1, 10**12), metavar="N", help="one, with its moves"
    )
    command.add_argument("--limit", type=whole_number(1, 10**9), metavar="N", help="games at most")
    command.add_argument("--json", action="store_true", help="print JSON")


def _odds(command: Parser) -> None:
    points = whole_number(0, 10**7)
    command.add_argument("game", choices=["groan", "zilch"])
    command.add_argument("roll", nargs="*", metavar="DICE", help="Zilch: the roll, such as 114456")
    command.add_argument("--turn-total", type=points, metavar="N", help="Zilch: from earlier rolls")
    run = whole_number(0, 2)
    command.add_argument(
        "--score", type=points, metavar="N", help="Zilch: banked; 0 is off the board"
    )
    command.add_argument("--against", type=points, metavar="N", help="Zilch: the other's score")
    command.add_argument("--zilches", type=run, metavar="N", help="Zilch: in a row")
    command.add_argument("--their-zilches", type=run, metavar="N", help="Zilch: the other's")
    command.add_argument("--turns", type=whole_number(1, 99), metavar="N", help="Groan: turns left")
    command.add_argument("--current", type=points, metavar="N", help="Groan: Current Points")
    command.add_argument("--saved", type=points, metavar="N", help="Groan: Hi-Score Points")
    command.add_argument("--jackpot", type=points, metavar="N", help="Groan: the pot (default 0)")
    command.add_argument("--json", action="store_true", help="print JSON")


def _asking(command: Parser) -> None:
    command.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def _player(command: Parser) -> None:
    command.add_argument("player", metavar="PLAYER", help="a name, or #ID from `dicedoor players`")


def _player_asking(command: Parser) -> None:
    _player(command)
    _asking(command)


def _players(command: Parser) -> None:
    command.add_argument("part", nargs="?", default="", metavar="TEXT", help="part of a name")
    command.add_argument("--json", action="store_true", help="print JSON")


def _unban(command: Parser) -> None:
    command.add_argument("player", metavar="WHOM", help="a player, an address or a subnet")


def _ban(command: Parser) -> None:
    _unban(command)
    command.add_argument("--addresses", action="store_true", help="the player's addresses too")
    command.add_argument(
        "--for", dest="length", metavar="TIME", help="for an address: 12h, 7d or ever (default 30d)"
    )
    _asking(command)


def _merge(command: Parser) -> None:
    command.add_argument("old", metavar="FROM", help="the player whose record moves")
    command.add_argument("kept", metavar="INTO", help="the player whose name stays")
    _asking(command)


def _talk(command: Parser) -> None:
    command.add_argument("player", nargs="?", metavar="PLAYER", help="only this player's")
    command.add_argument(
        "--limit", type=whole_number(1, 10**9), default=40, metavar="N", help="default 40"
    )


def _reports(command: Parser) -> None:
    command.add_argument("--close", type=whole_number(1, 10**12), metavar="N", help="close one")


def _stats(command: Parser) -> None:
    command.add_argument(
        "--days", type=whole_number(1, 3660), default=14, metavar="N", help="default 14"
    )
    command.add_argument("--json", action="store_true", help="print JSON")


def _rename(command: Parser) -> None:
    _player_asking(command)
    command.add_argument("name", metavar="NEW_NAME")


def _sysop(command: Parser) -> None:
    _player(command)
    command.add_argument("--off", action="store_true", help="take it away again")


def _strike(command: Parser) -> None:
    _player_asking(command)
    _game_and_season(command)


def _notice(command: Parser) -> None:
    command.add_argument("words", nargs="+", metavar="TEXT")


def _motd(command: Parser) -> None:
    command.add_argument("words", nargs="*", metavar="TEXT")
    command.add_argument("--clear", action="store_true", help="take it down")


def _event(command: Parser) -> None:
    games = list(command.get_default("games"))
    command.add_argument("action", choices=["add", "list", "show", "cancel"])
    command.add_argument("name", nargs="?", metavar="NAME", help="or #ID from `event list`")
    command.add_argument("--game", choices=games, default=games[0])
    command.add_argument(
        "--start", default="now", metavar="TIME", help='such as "2030-01-04 20:00" (default: now)'
    )
    command.add_argument(
        "--end", metavar="TIME", help="in the board's zone; a date is all that day"
    )
    command.add_argument(
        "--games",
        dest="rounds",
        type=whole_number(1, 20),
        metavar="N",
        help="Groan: games each (default 3)",
    )
    command.add_argument("--json", action="store_true", help="print JSON")
    _asking(command)


def _jackpot(command: Parser) -> None:
    points = whole_number(-(10**9), 10**9)
    command.add_argument(
        "points", nargs="?", type=points, metavar="POINTS", help="such as 500 or -50"
    )
    command.add_argument("--note", default="", help="the reason, for the ledger")
    _asking(command)


def _board(command: Parser) -> None:
    command.add_argument("action", choices=["add", "revoke", "list"])
    command.add_argument("tag", nargs="?", metavar="TAG", help="such as ABC")
    command.add_argument("--host", help="this server's public name, for the entry that is printed")
    command.add_argument("--port", type=PORT, help="its RLogin port, likewise")


def _backup(command: Parser) -> None:
    command.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: in backups/")


def _restore(command: Parser) -> None:
    command.add_argument("file", type=Path, metavar="FILE")
    _asking(command)


def _charset(command: Parser, default: str) -> None:
    command.add_argument(
        "--charset",
        type=str.lower,
        choices=["cp437", "utf-8", "petscii", "atascii"],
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
    _bbs_user(command)


def _doctor(command: Parser) -> None:
    _bbs_user(command)
    command.add_argument("--json", action="store_true", help="print JSON")


def _bbs_user(command: Parser) -> None:
    command.add_argument("--user", metavar="NAME", help="check as the BBS's user; needs sudo")


class Command(NamedTuple):
    handler: str
    summary: str
    add_flags: Callable[[Parser], None] = _no_flags


COMMANDS = {
    "serve": Command("serve:run", "answer calls by telnet, browser, SSH and RLogin", _serve),
    "door": Command("door:run", "take one caller from a BBS", _door),
    "serial": Command("serial:run", "answer on a serial line", _serial),
    "play": Command("play:run", "play in this terminal"),
    "scores": Command("scores:run", "show the high-score file", _scores),
    "games": Command("games:run", "list finished games, or replay one", _games),
    "odds": Command("odds:run", "work out the odds of a position", _odds),
    "setup": Command("setup:run", "print the entry to paste into a BBS", _setup),
    "doctor": Command("doctor:run", "find why a door will not start", _doctor),
    "dropfile": Command("dropfile:run", "show what the door reads from a dropfile", _dropfile),
    "check": Command("check:run", "audit the database and the Jackpot ledger"),
    "config": Command("config:run", "write a commented dicedoor.toml, and show the settings"),
    "stats": Command("stats:run", "show calls, players and games by day", _stats),
    "who": Command("people:who", "list who is on"),
    "players": Command("people:list_players", "list the players, or show one in full", _players),
    "rename": Command("people:rename", "rename a player", _rename),
    "password": Command("people:reset_password", "give an account a new password", _player_asking),
    "sysop": Command("people:mark_sysop", "give a player the sysop menu", _sysop),
    "merge": Command("people:merge", "make one player of two", _merge),
    "forget": Command("people:forget", "remove a person from the game's records", _player_asking),
    "kick": Command("order:kick", "end a player's call", _player),
    "ban": Command("order:ban", "bar a player, an address or a subnet", _ban),
    "unban": Command("order:unban", "let a player or an address back in", _unban),
    "bans": Command("order:list_bans", "list the bans"),
    "talk": Command("order:talk", "read recent table talk", _talk),
    "reports": Command("order:reports", "read or close players' reports of talk", _reports),
    "strike": Command("upkeep:strike", "strike a player's score from the file", _strike),
    "notice": Command("upkeep:notice", "send a notice to all nodes", _notice),
    "motd": Command("upkeep:message_of_the_day", "show or set the message of the day", _motd),
    "event": Command("event:run", "add, list, show or cancel events", _event),
    "jackpot": Command("upkeep:adjust_jackpot", "show the Jackpot, or add to it", _jackpot),
    "end-season": Command("upkeep:end_season", "end this season now", _asking),
    "board": Command("board:run", "add, revoke or list the boards of a league", _board),
    "backup": Command("backup:backup", "copy the database, even while callers play", _backup),
    "restore": Command("backup:restore", "put a backup in the database's place", _restore),
}


def parse(words: list[str], namespace: argparse.Namespace) -> argparse.Namespace:
    """Only the named command's parser is built: all of them would slow a door's start."""
    if not words or words[0] not in COMMANDS:
        _overview().parse_args(words)  # Prints the help, the version or an error, and exits.
    name = words[0]
    handler, summary, add_flags = COMMANDS[name]
    command = Parser(prog=f"dicedoor {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    command.set_defaults(command=name, handler=handler, games=namespace.games)
    add_flags(command)
    command.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        help="where the game's files live (default: $DICEDOOR_DATA_DIR, else the user's)",
    )
    return command.parse_intermixed_args(words[1:], namespace)


def _overview() -> Parser:
    top = Parser(prog="dicedoor", description="Groan & Zilch, two dice games for BBSes.")
    top.add_argument("--version", action="version", version=f"dicedoor {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, command in COMMANDS.items():
        commands.add_parser(name, help=command.summary)
    return top
