"""Where the main menu leads. Each screen is imported when chosen, so a door starts quickly."""

from door.call.call import Call


async def my_games(call: Call) -> None:
    from door.ui.my_games import MyGames

    await MyGames(call).run()


async def high_scores(call: Call) -> None:
    from door.ui.high_scores import HighScores

    await HighScores(call).run()


async def hall_of_fame(call: Call) -> None:
    from door.ui.fame import HallOfFame

    await HallOfFame(call).run()


async def card(call: Call) -> None:
    from door.ui.card import PlayerCard

    await PlayerCard(call).run()


async def instructions(call: Call) -> None:
    from door.ui.instructions import Instructions

    await Instructions(call).run()


async def whos_on(call: Call) -> None:
    from door.ui.who import WhosOn

    await WhosOn(call).run()


async def options(call: Call) -> None:
    from door.ui.options import OptionsMenu

    await OptionsMenu(call).run()


async def sysop(call: Call) -> None:
    from door.ui.sysop import SysopMenu

    await SysopMenu(call).run()


async def game(name: str, call: Call) -> None:
    await call.store.games[name].screens.open(call)


async def unfinished_match(match_id: int, call: Call) -> None:
    from door.matches import attendance

    if match := await call.store.write(attendance.resume, match_id):
        await match.game.screens.resume(call, match)
