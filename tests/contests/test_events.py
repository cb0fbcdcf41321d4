import json

import pytest

from tests.support.hosts import door_caller, door_player
from tests.support.tables import bank, start

FRIDAY = ("--start", "2041-01-11 20:00", "--end", "2041-01-11 23:00")


async def test_a_groan_night_from_its_announcement_to_the_hall_of_fame(site, clock):
    assert "2041-01-11 20:00 to" in await site.output(
        "event", "add", "Fri Night", *FRIDAY, "--games", 2
    )
    dora, eve = await door_player(site), await door_player(site, "Eve")
    await dora.sees("Fri Night +Fri 20:00")
    await dora.does("ee", "1 entrant")
    await dora.does("g", "not started yet")
    clock.set("2041-01-11 20:05")
    rolled = (await dora.does("gr", r"Rolled [^:]*"))[0]
    await eve.does("eegr", rolled)
    site.sql("UPDATE matches SET state = '[2, 0, 40, 0]', opening = '[2, 0, 40, 0]', log = ''")
    await dora.does("qy", "Game 2 of 2")
    await dora.does("gqyg", "played all your games")
    await eve.does("qy", "Eve +40")
    await dora.sees(r"Dora +40 +2[^\0]*Eve +40|Eve +40 +1[^\0]*Dora")
    await eve.does("g", "Turns Left")
    site.sql(
        "UPDATE matches SET state = '[2, 0, 7, 0]', opening = '[2, 0, 7, 0]' WHERE ended_at IS NULL"
    )
    eve.hang_up()
    await eve.process.wait()

    clock.set("2041-01-20 09:00")
    eve = await door_caller(site, "Eve")
    await eve.sees("You won Fri Night!")
    await eve.does("f", "Fri Night +Groan +Eve +47")
    [listed] = json.loads(await site.output("event", "list", "--json"))
    assert [(row["name"], row["score"]) for row in listed["scores"]] == [("Eve", 47), ("Dora", 40)]
    assert (await site.scores("--all-time"))["scores"] == []
    await site.passes_check()


async def test_a_zilch_cup_gives_a_point_for_each_entrant_beaten(site, clock):
    await site.output("event", "add", "Cup", "--game", "zilch", "--end", "2041-01-17")
    server = await site.serve()
    callers = [await server.player(name) for name in ("Ann", "Bob", "Outsider")]
    for caller in callers[:2]:
        await caller.does("ee", "You have entered")
        await caller.does("q", "Who's on")
    for caller, roll in zip(
        await start(site, callers), ("111234", "555234", "666234"), strict=True
    ):
        await bank(site, caller, roll)
    await callers[0].sees("Ann wins")
    shown = json.loads(await site.output("event", "show", "cup", "--json"))
    assert [(row["name"], row["score"]) for row in shown["scores"]] == [("Ann", 1), ("Bob", 0)]


async def test_a_cancelled_event_leaves_the_menu_and_crowns_nobody(site, clock):
    dora = await door_player(site)
    await site.output("event", "add", "Cup", "--end", "2041-01-17")
    await dora.sees("Cup +on now")
    await dora.does("eegqqe", "Game 1 of 3")
    await dora.does("q", "Who's on")
    await site.output("event", "cancel", "Cup", "--yes")
    await dora.loses_sight_of("Cup")
    await dora.does("n", "Cup is cancelled")
    assert "0 events" in await site.output("event", "list")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("add", "X"), "Say when it ends"),
        (("add", "X", "--end", "friday"), "must be like"),
        (("add", "X", "--end", "2041-02-30"), "must be like"),
        (("add", "X", "--end", "2041-03-31 01:30"), "clocks go forward"),
        (("add", "X", "--end", "2040-01-01"), "in the future"),
        (("add", "X" * 25, "--end", "2042-01-01"), "1 to 24"),
        (("add", "X", "--game", "zilch", "--games", 2, "--end", "2042-01-01"), "not for Zilch"),
    ],
)
async def test_a_mistake_is_named(site, clock, words, cause):
    assert cause in await site.error("event", *words)
