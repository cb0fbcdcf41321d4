"""A wall clock that jumps, under a server and a door."""

import asyncio

import pytest

from tests.support import tables
from tests.support.clock import Clock
from tests.support.hosts import door_player


@pytest.fixture
def set_clock(site):
    site.configure(time_zone="UTC", zilch_target=1000)
    clock = Clock(site)
    return lambda month: clock.set(f"{month}-15")


def seasons(site):
    return [
        name for (name,) in site.sql("SELECT name FROM contests WHERE kind = 'season' ORDER BY id")
    ]


async def finish_a_game(caller):
    """The end of a game is one of the moments when the calendar is looked at."""
    await caller.does("gqy", "Final score")
    await caller.does("\r", "Who's on")


async def test_a_clock_that_jumps_about_ends_no_game_and_makes_no_season_twice(site, set_clock):
    set_clock("2040-01")
    server = await site.serve()
    ann, bob, gil = await asyncio.gather(
        server.player("Ann"), door_player(site, "Bob"), server.player("Gil")
    )
    await tables.start(site, [ann, bob])
    for month in ("2040-02", "2040-01", "2040-02", "1971-01", "2040-01", "2040-02"):
        set_clock(month)
        await finish_a_game(gil)
    await gil.does("w", "3 players on now")
    await tables.bank(site, ann, "111234")
    set_clock("2040-01")
    await tables.bank(site, bob, "555234")
    await tables.all_see([ann, bob], "Ann wins with 1000")
    set_clock("2040-02")

    for game, season, games in (("zilch", "2040-01", [1, 1]), ("groan", "all", [6])):
        rows = (await site.scores(game, "--season", season))["scores"]
        assert [row["games"] for row in rows] == games
    assert seasons(site) == ["2040-01", "2040-02", "1971-01"]
    await site.passes_check()


@pytest.mark.parametrize(
    ("months", "expected"),
    [
        ("2040-01 2047-06 2040-01 2040-02 2040-03", "2040-01 2047-06 2040-02 2040-03"),
        ("2047-06 2040-01 2040-02 2047-06 2047-07", "2047-06 2040-01 2040-02 2047-07"),
    ],
    ids=["for a while", "from the first"],
)
async def test_seasons_go_on_ending_after_a_clock_was_years_ahead(
    site, set_clock, months, expected
):
    set_clock(months.split()[0])
    caller = await door_player(site)
    for month in months.split():
        set_clock(month)
        await finish_a_game(caller)
    assert seasons(site) == expected.split()
