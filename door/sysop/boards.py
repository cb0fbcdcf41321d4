"""`dicedoor board`: the boards of a league, and what their sysops paste in to join it."""

import socket
from argparse import Namespace
from textwrap import dedent

from door.errors import DoorError
from door.scores import calendar, league
from door.sysop import console, flags, wiring
from door.sysop.flags import Parser
from door.text import counted
from door.view.nodes import Column, Sheet
from door.view.text import Role

# Synchronet's own rlogin.js takes a secret only from 3.20, and then on a line of 100 characters.
_ENTRIES = """\
    Secret: {secret}
    It is shown only now. Send it privately to the sysop of [{tag}], with the entry for their BBS.
    The entries call {host} port {port}, so run: dicedoor serve --host 0.0.0.0 --rlogin-port {port}

    GAME below is a game's name, as `dicedoor scores` takes it.

    Synchronet: save this as mods/dicedoor.js, and add an external program whose command line is
    ?dicedoor (or ?dicedoor GAME to skip the menu)
        bbs.rlogin_gate("{host}:{port}", "{secret}",
            "[{tag}]" + user.alias, "xtrn=" + (argv[0] || ""));

    Mystic: menu command IR, with this data (add /TERM=xtrn=GAME to skip the menu)
        /ADDR={host}:{port} /USER=[{tag}]@USER@ /PASS={secret} /PROMPT

    ENiGMA½: a menu for its goldmine module (add directDoorCode: GAME to skip the menu)
    It has no password, so the secret goes in front of the tag. The game takes it off again.
        doorDicedoor: {{
            desc: Groan & Zilch
            module: goldmine
            config: {{
                host: "{host}"
                rloginPort: {port}
                bbsTag: "{secret}[{tag}]"
            }}
        }}"""


def for_board(tag: str, secret: str, host: str, port: int) -> str:
    return dedent(_ENTRIES).format(tag=tag, secret=secret, host=host, port=port)


USUAL_PORT = 2513
COLUMNS = (
    Column("Tag", 8, Role.STRONG),
    Column("Players", 7, is_number=True),
    Column("Added", 10),
    Column("", 7),
)


def _board_flags(command: Parser) -> None:
    command.add_argument("action", choices=["add", "revoke", "list"])
    command.add_argument("tag", nargs="?", metavar="TAG", help="such as ABC")
    command.add_argument("--host", help="this server's public name, for the entry that is printed")
    command.add_argument("--port", type=flags.PORT, help="its RLogin port, likewise")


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
    print(for_board(tag, secret, args.host or socket.gethostname(), port))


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
            "revoked" * board.is_revoked,
        )
        for board in boards
    ]
    console.show(Sheet("Boards", counted(len(rows), "board"), COLUMNS, rows))
