"""`dicedoor board`: the boards of a league."""

import socket
from argparse import Namespace

from door.cli import wiring
from door.errors import DoorError
from door.scores import league, seasons
from door.sysop import console, league_entries
from door.text import counted
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong

USUAL_PORT = 2513
COLUMNS = (
    Column("Tag", 8, strong),
    Column("Players", 7, is_number=True),
    Column("Added", 10),
    Column("", 7),
)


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
    print(league_entries.for_board(tag, secret, args.host or socket.gethostname(), port))


async def _revoke(args: Namespace, tag: str) -> None:
    async with wiring.existing_store(args) as store:
        await store.write(league.revoke, tag)
    print(f"The secret of {tag} no longer works. Its players' scores are kept.")


async def _list(args: Namespace) -> None:
    async with wiring.existing_store(args) as store:
        boards = await store.read(league.boards)
    zone = seasons.zone_of(store.settings)
    rows = [
        (
            board.tag,
            board.players,
            seasons.day_of(board.added_at, zone),
            "revoked" * board.is_revoked,
        )
        for board in boards
    ]
    console.show(Sheet("Boards", counted(len(rows), "board"), COLUMNS, rows))
