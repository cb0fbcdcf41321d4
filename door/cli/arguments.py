"""The list of commands. Each declares its own flags, beside its handler: see `sysop.flags`."""

import argparse
import gc
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from door import __version__
from door.sysop import flags
from door.sysop.flags import Parser


class Command(NamedTuple):
    handler: str  # Its module under `door`, and its function.
    summary: str


COMMANDS = {
    "serve": Command("cli.serve:run", "answer calls by telnet, browser, SSH and RLogin"),
    "door": Command("cli.door:run", "take one caller from a BBS"),
    "logon": Command("cli.logon:run", "tell a BBS's caller what waits for them, if anything does"),
    "serial": Command("cli.serial:run", "answer on a serial line"),
    "play": Command("cli.play:run", "play in this terminal"),
    "scores": Command("sysop.scores:run", "show the high-score file"),
    "games": Command("sysop.games:run", "list finished games, or replay one"),
    "odds": Command("cli.odds:run", "work out the odds of a position"),
    "setup": Command("sysop.setup:run", "print or write what a BBS needs to run the door"),
    "doctor": Command("sysop.doctor:run", "find why a door will not start"),
    "dropfile": Command("cli.dropfile:run", "show what the door reads from a dropfile"),
    "check": Command("sysop.check:run", "audit the database, the Jackpot and the score tables"),
    "config": Command("sysop.config:run", "write a commented dicedoor.toml, and show the settings"),
    "stats": Command("sysop.stats:run", "show calls, players and games by day"),
    "desk": Command("sysop.desk:run", "list what wants your decision, with the evidence"),
    "who": Command("sysop.people:who", "list who is on"),
    "players": Command("sysop.people:list_players", "list the players, or show one in full"),
    "rename": Command("sysop.people:rename_player", "rename a player"),
    "password": Command("sysop.people:new_password", "give an account a new password"),
    "sysop": Command("sysop.people:mark_sysop", "give a player the sysop menu"),
    "merge": Command("sysop.merging:run", "make one player of two"),
    "forget": Command("sysop.forgetting:run", "remove a person from the game's records"),
    "kick": Command("sysop.people:kick_player", "end a player's call"),
    "ban": Command("sysop.bans:run_ban", "bar a player, an address or a subnet"),
    "unban": Command("sysop.bans:run_unban", "let a player or an address back in"),
    "bans": Command("sysop.bans:list_bans", "list the bans"),
    "talk": Command("sysop.moderation:read_talk", "read recent talk, or remove a line"),
    "reports": Command("sysop.moderation:read_reports", "read or close players' reports of talk"),
    "void": Command("sysop.corrections:void", "take games out of the record, or put them back"),
    "strike": Command("sysop.corrections:strike", "strike a player's score from the file"),
    "recount": Command("sysop.corrections:recount", "count every score table afresh"),
    "notice": Command("sysop.messages:notice", "send a notice to all nodes"),
    "note": Command("sysop.messages:note", "leave a note for one player"),
    "notify": Command("sysop.notifying:run", "send what waits for notify_command, or test it"),
    "motd": Command("sysop.messages:message_of_the_day", "show or set the message of the day"),
    "event": Command("sysop.events:event", "add, list, show or cancel events"),
    "jackpot": Command("sysop.pot:adjust_jackpot", "show the Jackpot, or add to it"),
    "end-season": Command("sysop.events:end_season", "end this season now"),
    "board": Command("sysop.boards:run", "add, revoke or list the boards of a league"),
    "backup": Command("sysop.backing_up:backup", "copy the database, even while callers play"),
    "restore": Command("sysop.restoring:run", "put a backup in the database's place"),
}


def parse(words: list[str], namespace: argparse.Namespace) -> argparse.Namespace:
    """Only the named command's parser is built: all of them would slow a door's start."""
    if not words or words[0] not in COMMANDS:
        _overview().parse_args(words)  # Prints the help, the version or an error, and exits.
    name = words[0]
    handler, summary = _load(COMMANDS[name].handler), COMMANDS[name].summary
    command = Parser(prog=f"dicedoor {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    command.set_defaults(command=name, handler=handler, games=namespace.games)
    flags.add_those_of(handler, command)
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


def _load(handler: str) -> Any:
    """Import a handler. Modules last for good, so the garbage collector is kept from them."""
    gc.disable()
    try:
        return resolve_name(f"door.{handler}")
    finally:
        gc.freeze()
        gc.enable()
