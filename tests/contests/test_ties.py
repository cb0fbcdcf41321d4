"""Equal results share the place and the title."""

import json

from door.scores import contests, honours
from tests.support.hosts import door_caller
from tests.support.people import finish_groan


async def test_players_who_tie_for_a_day_are_both_first(site, board):
    for name, score in (("Ann", 80), ("Bob", 80), ("Cy", 10)):
        await board.daily(name, score)
    assert [row["rank"] for row in (await site.scores("daily"))["scores"]] == [1, 1, 3]
    await board.set_clock("2041-01-11 08:00")
    assert [row["rank"] for row in (await site.scores("daily"))["season_scores"]] == [1, 1, 3]
    await (await door_caller(site, "Bob", number=0, real_name="Bob")).sees("You came 1 of 3")


async def test_a_tied_event_and_a_tied_season_have_several_champions(site, board):
    now = await board.store.read(lambda tx: tx.now)
    event = await board.store.write(contests.add_event, "Cup", "groan", now, now + 3600, 1)
    for name, score in (("Ann", 80), ("Bob", 80), ("Cy", 10)):
        await board.event_game(name, event.id, score)
        await board.store.write(finish_groan, board.ids[name], score)
    await board.set_clock("2041-02-01 08:00")
    shown = json.loads(await site.output("event", "show", "Cup", "--json"))
    assert [row["rank"] for row in shown["scores"]] == [1, 1, 3]
    assert sorted((one.contest, one.name) for one in await board.store.read(honours.titles)) == [
        (contest, name) for contest in ("2041-01", "Cup") for name in ("Ann", "Bob")
    ]


async def test_an_entrant_who_is_beaten_three_times_is_one_point(site, board):
    now = await board.store.read(lambda tx: tx.now)
    event = await board.store.write(contests.add_event, "Cup", "zilch", now, now + 3600, 0)
    for name in ("Ann", "Bob", "Cy"):
        await board.store.write(contests.enter_event, event.id, await board.call(name))
    for loser in ("Bob", "Bob", "Bob", "Cy"):
        await board.beat("Ann", loser)
    shown = json.loads(await site.output("event", "show", "Cup", "--json"))
    assert [row["score"] for row in shown["scores"]] == [2, 0, 0]
