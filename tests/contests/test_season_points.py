import time
from datetime import datetime

import pytest

from door.matches import chores, entering, play
from door.rules.game import RESIGN
from door.scores import contests, standings
from door.scores.standings import ScoreTable
from door.sysop import merging
from tests.support.people import enrol


@pytest.fixture
def set_date(monkeypatch):
    def at_noon(day):
        monkeypatch.setattr(time, "time", datetime.fromisoformat(f"{day} 12:00").timestamp)

    return at_noon


async def play_daily(store, player_id):
    _, match = await entering.play_daily(store, player_id)
    await store.write(play.act, match.id, player_id, RESIGN)


async def points_days_and_wins(store, season):
    table = ScoreTable("daily", (await store.read(contests.season_named, season))[0])
    return [(row.score, row.games, row.wins) for row in await store.read(standings.page, table)]


async def test_a_months_last_day_counts_in_it_though_the_sysop_ended_a_season(store, set_date):
    set_date("2041-01-31")
    await play_daily(store, await enrol(store, "Ann"))
    await store.write(contests.end_season)
    set_date("2041-02-01")
    await chores.follow_the_date(store)
    assert await points_days_and_wins(store, "2041-01.2") == [(1, 1, 1)]
    assert await points_days_and_wins(store, "2041-02") == []


async def test_a_merge_takes_back_what_a_second_go_earned(store, set_date):
    ann, annie = await enrol(store, "Ann"), await enrol(store, "Annie")
    for day, callers in (("01-30", [ann, annie]), ("01-31", [annie]), ("02-01", [annie, ann])):
        set_date(f"2041-{day}")
        for caller in callers:
            await play_daily(store, caller)
    set_date("2041-02-02")
    await chores.follow_the_date(store)
    await store.write(merging.merge, annie, ann)
    for season, days in (("2041-01", 2), ("2041-02", 1), ("all", 3)):
        assert await points_days_and_wins(store, season) == [(days, days, days)]
