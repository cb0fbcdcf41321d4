"""`dicedoor board`: the boards of a league, and what their sysops paste in to join it."""

import socket
from argparse import Namespace
from string import Template

from door import shipped
from door.errors import DoorError
from door.scores import calendar, league
from door.sysop import console, flags, wiring
from door.sysop.flags import Parser
from door.text import counted
from door.view.nodes import Column, Sheet
from door.view.text import Role

USUAL_PORT = 2513
COLUMNS = (
    Column("Tag", 8, Role.STRONG),
    Column("Players", 7, is_number=True),
    Column("Added", 10),
    Column("", 7),
)


def _entries_to_paste(tag: str, secret: str, host: str, port: int) -> str:
    """Each host gets a script: their own gateways pass on too little about the caller."""
    entries = Template((shipped.data() / "league_entries.txt").read_text("utf-8"))
    return entries.substitute(tag=tag, secret=secret, host=host, port=port).rstrip()


def _board_flags(command: Parser) -> None:
    command.add_argument("action", choices=["add", "revoke", "list"])
    command.add_argument("tag", nargs="?", metavar="TAG", help="such as ABC")
    command.add_argument("--host", help="this server's public name, for the entry that is printed")
    command.add_argument(
        "--port", type=flags.PORT, help="this server's RLogin port, for that entry"
    )


@flags.given_by(_board_flags)
async def run(args: Namespace) -> None:
    if args.action == "list":
        return await _list(args)
    if not args.tag:
        raise DoorError(f"Give the board's tag: dicedoor board {args.action} TAG")
    tag = league.checked_tag(args.tag)
    return await (_add if args.action == "add" else _revoke)(args, tag)


async def _add(args: Namespace, tag: str) -> None:
    async with wiring.existing_store(args, create=True) as store:
        secret = await store.write(league.add, tag)
    port = args.port or store.settings.rlogin_port or USUAL_PORT
    print(_entries_to_paste(tag, secret, args.host or socket.gethostname(), port))


async def _revoke(args: Namespace, tag: str) -> None:
    async with wiring.existing_store(args) as store:
        await store.write(league.revoke, tag)
    print(f"The secret of {tag} no longer works. Its players' scores are kept.")


async def _list(args: Namespace) -> None:
    async with wiring.existing_store(args) as store:
        boards = await store.read(league.boards)
    zone = calendar.zone_of(store.settings)
    rows = [
        (
            board.tag,
            board.players,
            calendar.day_of(board.added_at, zone),
            "revoked" if board.is_revoked else "",
        )
        for board in boards
    ]
    console.show(Sheet("Boards", counted(len(rows), "board"), COLUMNS, rows))
