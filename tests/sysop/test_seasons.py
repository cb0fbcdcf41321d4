import asyncio
from datetime import UTC, datetime

import pytest

from door.games import GAMES
from door.matches import lobby
from door.scores import contests
from door.scores.opening import open_store
from door.settings import Settings
from tests.support.hosts import door_player
from tests.support.people import enrol, finish_groan, scored
from tests.support.site import eventually


def season_at(tx, moment):
    tx.now = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()
    return contests.stored_season_at(tx, tx.now).name


def push_back_a_month(site):
    site.sql(
        "UPDATE contests SET name = '2001-01', begins_at = 978307200, ends_at = 980985600"
        " WHERE kind = 'season'"
    )


@pytest.mark.parametrize(
    ("settings", "moment", "season"),
    [
        ({"time_zone": "UTC"}, "2100-01-31 23:59:59", "2100-01"),
        ({"time_zone": "UTC"}, "2100-02-01 00:00:00", "2100-02"),
        ({"time_zone": "Asia/Tokyo"}, "2100-01-31 15:00:00", "2100-02"),
        ({"time_zone": "America/New_York"}, "2100-02-01 04:59:00", "2100-01"),
        ({"seasons": "never"}, "2101-06-15 00:00:00", "2100-01"),
    ],
)
async def test_a_month_ends_in_the_sysops_zone(site, settings, moment, season):
    async with open_store(site.data_dir, Settings(**settings), GAMES) as store:
        await store.write(season_at, "2100-01-15")
        assert await store.write(season_at, moment) == season


async def test_a_clock_that_jumps_back_and_forth_makes_each_season_once(site, store):
    for day in ("01-15", "02-15", "01-15", "02-15", "01-15"):
        assert await store.write(season_at, f"2100-{day}") == f"2100-{day[:2]}"
    assert site.sql("SELECT name FROM contests") == [("2100-01",), ("2100-02",)]


async def test_eight_processes_roll_a_month_over_once(site, store):
    await scored(store, "Champ", 300)
    doors = await asyncio.gather(*(door_player(site, f"P{number}") for number in range(8)))
    site.load_dice(*["666"] * 8)
    await asyncio.gather(*(door.does("grs", "Saved 54") for door in doors))
    push_back_a_month(site)
    await asyncio.gather(*(door.does("qy", r"Rank \d of") for door in doors))
    await asyncio.gather(*(door.does("gqy", r"Final score 0") for door in doors))
    assert len((await site.scores())["scores"]) == 8
    assert site.sql("SELECT count(*), sum(is_closed) FROM contests WHERE kind = 'season'") == [
        (2, 1)
    ]
    assert [row["name"] for row in (await site.scores("--season", "2001-01"))["scores"]] == [
        "Champ"
    ]
    assert len((await site.scores("--all-time"))["scores"]) == 9
    await doors[0].does("\rf", "2001-01 +Groan +Champ +300")
    await site.passes_check()


async def test_an_idle_server_notices_the_month(site, store, server):
    await scored(store, "Champ", 300)
    push_back_a_month(site)
    await eventually(lambda: "Champ" in (site.data_dir / "bulletins/fame.asc").read_text("cp437"))


async def test_ending_a_season_by_hand_keeps_the_jackpot_and_games_in_play(site, store):
    await scored(store, "Champ", 300)
    late = await enrol(store, "Late")
    await store.write(lobby.play_alone, "groan", late)
    await site.output("jackpot", "+50", "--yes")
    await site.output("end-season", "--yes")
    for score in (400, 5):  # The first was begun in the season that has ended.
        await store.write(finish_groan, late, score)
    now = await site.scores()
    assert (now["jackpot"], now["season"][-2:], len(now["scores"])) == (150, ".2", 1)
    assert (await site.scores("--season", "last"))["scores"][0]["name"] == "Champ"
    assert "Choose from: all, current" in await site.error("scores", "--season", "1999")
