"""The order of a visit, once it is known who is calling."""

from door.errors import Refusal
from door.screens.call import Call
from door.screens.main_menu import MainMenu
from door.store import groan, players
from door.store.players import Identity


async def visit_as(identity: Identity, call: Call) -> None:
    """For a caller whom a BBS vouches for."""
    await call.sign_on(await call.store.write(players.find_or_enrol, identity))
    await carry_on(call)


async def carry_on(call: Call) -> None:
    """Back into whatever game was left unfinished, and then the main menu."""
    menu = MainMenu(call)
    try:
        if await call.store.read(groan.is_in_play, call.player.id):
            await menu.visit("groan:Groan")
    except Refusal as refusal:
        menu.notice = str(refusal)
    await menu.run()
