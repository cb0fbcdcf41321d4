"""The visit of a caller whom a BBS vouches for: no title screen, and no password."""

from door.call.call import Call
from door.players import recognition
from door.players.players import Identity
from door.ui.main_menu import MainMenu


async def visit_as(
    identity: Identity,
    call: Call,
    game: str = "",
    misread: Identity | None = None,
    real_name: str = "",
    renumbers: bool = False,
) -> None:
    player = await call.store.write(
        recognition.find_or_enrol, identity, misread, real_name, renumbers=renumbers
    )
    await call.sign_on(player)
    await MainMenu(call, game).run()
