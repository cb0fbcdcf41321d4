"""Where the main menu leads. Each screen is imported when chosen, so a door starts quickly."""

from door.call.call import Call
from door.errors import Refusal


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

    await PlayerCard(call, call.player.id).run()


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
    await call.switchboard.sysop_menu(call)


async def news(call: Call) -> None:
    from door.ui.news import NewsScreen

    await NewsScreen(call).run()


async def daily(call: Call) -> None:
    from door.matches import entering

    day, match = await entering.play_daily(call.store, call.player.id)
    await (unfinished_match(match.id, call) if match else _contest(day.id, call))


async def events(call: Call) -> None:
    from door.scores.contests import events_to_come
    from door.ui.events import EventScreen

    if coming := await call.store.read(events_to_come):
        await EventScreen(call, coming).run()


async def game(name: str, call: Call) -> None:
    await call.store.games[name].screens.open(call)


async def unfinished_match(match_id: int, call: Call) -> None:
    from door.matches import access, attendance

    match = await call.store.write(attendance.resume, match_id, call.player.id)
    if match is None:
        raise Refusal("That table has closed.")
    await match.game.screens.resume(call, match)
    if (
        match.pace.contest
        and (await call.store.read(access.view, match_id, call.player.id)).ended_at
    ):
        await _contest(match.pace.contest.id, call)


async def _contest(contest_id: int, call: Call) -> None:
    from door.scores import contests
    from door.ui.daily import DailyScreen
    from door.ui.events import EventScreen

    contest = await call.store.read(contests.get, contest_id)
    is_day = contest.kind == contests.ContestKind.DAY
    await (DailyScreen(call, contest_id) if is_day else EventScreen(call, [contest])).run()
