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
    await dora.sees("Fri Night +Fri 20:00 GMT")
    await dora.does("ee", "1 entrant")
    await dora.does("g", "not started yet")
    clock.set("2041-01-11 20:05")
    site.load_dice("123", *["GG1"] * 3)
    await dora.does("grsqy", r"game 1 of 2[^\0]*You beat the coach by 6 points")
    await dora.does("v", "Expected score")
    site.load_dice(*["GG1"] * 3)
    await dora.does("qgqy", r"game 2 of 2[^\0]*You tied with the coach")
    await dora.does("qg", "played all your games")
    site.load_dice("124", *["GG1"] * 3)
    await eve.does("eegrsqyq", r"Dora +6 ahead +2[^\0]*Eve +7 ahead +1")  # She has one to play.
    await dora.sees("Eve +7 ahead")
    site.load_dice("125", *["GG1"] * 3)
    await eve.does("grs", "Saved 8")
    eve.hang_up()
    await eve.process.wait()

    clock.set("2041-01-14 09:00")
    eve = await door_caller(site, "Eve")
    await eve.sees(r"time ran out[^\0]*You came 1st of 2 in Fri Night[^\0]*You won Fri Night!")
    await eve.sees("Fri Night +final table")
    await eve.does("f", r"Fri Night +Groan +Eve +\+15 +margin")
    [listed] = json.loads(await site.output("event", "list", "--json"))
    assert [(row["name"], row["margin"]) for row in listed["scores"]] == [("Eve", 15), ("Dora", 6)]
    clock.set("2041-03-01 09:00")
    await dora.does("q", "You came 2nd of 2 in Fri Night")
    await dora.does("he", r"It ended 2041-01-11 23:00 GMT[^\0]*Eve +15 ahead")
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
    await dora.loses_sight_of("on now")
    await dora.does("n", "Cup is cancelled")
    assert "0 events" in await site.output("event", "list")


async def test_a_game_in_an_event_that_is_cancelled_ends_on_its_screen(site, clock):
    await site.output("event", "add", "Cup", "--end", "2041-01-17")
    dora = await door_player(site)
    await dora.does("eeg", "Turns Left")
    await site.output("event", "cancel", "Cup", "--yes")
    await dora.sees("The event was cancelled")


async def starts_to_come(site):
    listed = json.loads(await site.output("event", "list", "--json"))
    return [one["starts"] for one in listed if one["ends"] > "2041-01-12"]


async def test_an_event_repeats_at_the_same_hour_until_it_is_cancelled(site, clock):
    added = await site.output("event", "add", "Fri Night", *FRIDAY, "--repeat", "weekly")
    assert "23:00 GMT, and then weekly" in added
    for wrong in ("2099-01-01 12:00", "1999-01-01 12:00"):
        clock.set(wrong)
        await site.output("who")
    clock.set("2041-01-12 12:00")
    assert await starts_to_come(site) == ["2041-01-18T20:00:00Z"]
    assert json.loads(await site.output("event", "show", "Fri Night", "--json"))["id"] == 1
    clock.set("2041-04-02 12:00")  # The board was down meanwhile, and the clocks have changed.
    assert (await starts_to_come(site))[1:] == ["2041-04-05T19:00:00Z"]
    await site.output("event", "cancel", "Fri Night", "--yes")
    clock.set("2041-04-09 12:00")
    assert (await starts_to_come(site))[1:] == []
    await site.passes_check()


async def test_a_repeat_that_a_wrong_clock_listed_and_ended_is_not_left_as_over(site, clock):
    await site.output("event", "add", "Fri Night", *FRIDAY, "--repeat", "weekly")
    for moment in ("2041-01-25 12:00", "2041-01-26 12:00", "2041-01-10 12:00"):
        clock.set(moment)
        await site.output("who")
    assert site.sql("SELECT is_closed FROM contests WHERE kind = 'event'") == [(0,)] * 3
    assert await starts_to_come(site) == []  # None is listed after the first.
    await site.passes_check()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("add", "X"), "Say when it ends"),
        (("add", "X", "--end", "friday"), "must be like"),
        (("add", "X", "--end", "2041-02-30"), "must be like"),
        (("add", "X", "--end", "2041-03-31 01:30"), "clocks go forward"),
        (("add", "X", "--end", "2040-01-01"), "in the future"),
        (("add", "X", "--end", "2041-01-12", "--repeat", "daily"), "before it is to begin again"),
        (("add", "X" * 25, "--end", "2042-01-01"), "1 to 24"),
        (("add", "X", "--game", "zilch", "--games", 2, "--end", "2042-01-01"), "not for Zilch"),
    ],
)
async def test_a_mistake_is_named(site, clock, words, cause):
    assert cause in await site.error("event", *words)
