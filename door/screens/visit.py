"""The visit of a caller whom a BBS vouches for: no title screen, and no password."""

from door.screens.call import Call
from door.screens.main_menu import MainMenu
from door.store import players
from door.store.players import Identity


async def visit_as(identity: Identity, call: Call, game: str = "") -> None:
    await call.sign_on(await call.store.write(players.find_or_enrol, identity))
    await MainMenu(call, game).run()
