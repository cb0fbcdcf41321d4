"""The visit of a caller whom a BBS vouches for: no title screen, and no password."""

from door.call.call import Call
from door.players import players
from door.players.players import Identity
from door.ui.main_menu import MainMenu


async def visit_as(
    identity: Identity, call: Call, game: str = "", misread: Identity | None = None
) -> None:
    await call.sign_on(await call.store.write(players.find_or_enrol, identity, misread))
    await MainMenu(call, game).run()
