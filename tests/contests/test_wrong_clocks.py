"""When a wrong clock is put right, so is the board; and a day with no callers costs nobody."""

import os
import shutil
import subprocess

import pytest

from door.errors import Refusal
from door.games import GAMES
from door.matches import entering, talk
from door.scores import contests, honours, standings
from door.scores.opening import open_store
from door.settings import Settings
from door.sysop import bans
from tests.support.board import ZONE
from tests.support.people import finish_groan
from tests.support.site import ROOT, Site

KEPT = (
    "SELECT id, phase, state, log, due_at, waiting_since FROM matches",
    "SELECT * FROM remarks",
    "SELECT * FROM address_bans",
    "SELECT match_id, player_id, score FROM results",
)


async def a_busy_evening(board):
    store = board.store
    await board.daily("Ann", 50)
    await board.set_clock("2041-01-11 19:00")
    await store.write(finish_groan, board.ids["Ann"], 300)
    now = await store.read(lambda tx: tx.now)
    event = await store.write(contests.add_event, "Cup", "groan", now, now + 4 * 3600, 1)
    await board.event_game("Ann", event.id, 70)
    await board.daily("Ann", 60)
    await board.begin_daily("Bob")
    by_post = await board.challenge("Ann", "Bob")
    await store.write(talk.say, by_post.id, board.ids["Ann"], "your go")
    await store.write(bans.ban, bans.Target(None, ["192.0.2.1/32"]))


@pytest.mark.parametrize(
    "wrong",
    [
        ["2041-02-20 19:00"],
        ["2041-01-12 02:00"],
        ["2041-01-10 19:00"],
        ["1970-01-02 00:00"],
        ["2099-01-01 00:00", "2001-01-01 00:00"],
        ["2041-02-20 19:00", "2041-02-21 19:00"],
    ],
    ids=" then ".join,
)
async def test_calls_by_a_wrong_clock_leave_no_mark(site, board, wrong):
    await a_busy_evening(board)
    before = board.readings(), [site.sql(query) for query in KEPT]
    for moment in wrong:
        await board.set_clock(moment)
        await board.call("Cy")
        await site.output("who")
    await board.set_clock("2041-01-11 19:30")
    assert (board.readings(), [site.sql(query) for query in KEPT]) == before
    assert (await site.scores())["season"] == "2041-01"
    assert "on now" in await site.output("event", "list")
    assert (await entering.play_daily(board.store, board.ids["Bob"]))[1].decision
    assert await board.store.read(honours.present_streak, board.ids["Ann"]) == 2
    assert await board.store.read(honours.titles) == []
    await site.passes_check()

    await board.set_clock("2041-02-01 00:01")
    titles = await board.store.read(honours.titles)
    assert {(one.contest, one.name) for one in titles} == {("2041-01", "Ann"), ("Cup", "Ann")}


async def test_a_game_by_post_that_days_of_a_wrong_clock_ended_is_played_on(site, board):
    match = await board.challenge("Ann", "Bob")
    await board.pass_days("2041-02-10", 10)
    assert site.sql("SELECT phase FROM matches") == [("over",)]
    await board.set_clock("2041-01-11 12:00")
    assert (await site.scores("zilch", "--all-time"))["scores"] == []
    await board.bank(match, board.ids["Bob"], ["555234"])
    await site.passes_check()


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "America/Los_Angeles"])
async def test_a_change_of_zone_ends_nothing_early(site, board, zone):
    await board.set_clock("2041-01-31 12:00")
    await board.begin_daily("Ann")
    site.configure(time_zone=zone)
    answer = await site.scores("daily")
    assert (answer["season"], answer["day"], "par" in answer) == ("2041-01", "2041-01-31", False)
    assert site.sql("SELECT phase FROM matches") == [("playing",)]


async def test_no_process_s_own_zone_matters(site, board):
    await board.set_clock("2041-01-31 12:00")
    await board.store.write(finish_groan, await board.call("Ann"), 300)
    for path in site.data_dir.glob("*.toml"):
        path.unlink()
    for zone in ("Pacific/Auckland", "Pacific/Kiritimati", "nonsense"):
        subprocess.run(site.command("who"), env=os.environ | {"TZ": zone}, cwd=ROOT, check=True)
    assert site.sql("SELECT name, is_closed FROM contests") == [("2041-01", 0)]


async def test_days_on_which_nobody_called_break_no_streak_and_use_no_time(site, board):
    await board.daily("Ann", 10)
    await board.challenge("Ann", "Bob")
    await board.set_clock("2041-01-25 12:00")
    await board.daily("Ann", 10)
    assert await board.store.read(honours.present_streak, board.ids["Ann"]) == 2
    for day, is_late in ((26, False), (27, True)):  # Half a day of the three went on the 10th.
        await board.set_clock(f"2041-01-{day} 13:00")
        await board.call("Cy")
        assert bool(site.sql("SELECT * FROM late_visits")) == is_late
    assert await board.store.read(honours.present_streak, board.ids["Ann"]) == 0


async def test_a_restore_of_an_old_backup_forfeits_no_game_and_breaks_no_streak(site, board):
    for day in range(10, 15):
        await board.set_clock(f"2041-01-{day} 09:00")
        await board.daily("Ann", 10)
        if day == 13:
            await board.challenge("Ann", "Bob")
    await board.set_clock("2041-01-15 06:00")
    await board.call("Cy")  # Ann played later that day, which the backup has missed.
    await site.output("backup", copy := site.directory / "copy.db")
    await board.set_clock("2041-01-19 20:00")

    other = Site(site.directory / "other")
    other.data_dir.mkdir(parents=True)
    shutil.copy(site.data_dir / "dicedoor.toml", other.data_dir)
    command = [*site.command("restore", copy, "--yes")[:-1], other.data_dir]
    subprocess.run(command, cwd=ROOT, check=True)
    async with open_store(other.data_dir, Settings(time_zone=ZONE), GAMES) as board.store:
        await board.daily("Ann", 10)
        assert await board.store.read(honours.present_streak, board.ids["Ann"]) == 6
    assert other.sql("SELECT phase FROM matches WHERE game = 'zilch'") == [("playing",)]
    assert other.sql("SELECT * FROM late_visits") == []


async def streak_after(board, *steps):
    """Ann plays the Daily on each of those days of January. On one in brackets, Cy only calls."""
    for step in steps:
        await board.set_clock(f"2041-01-{step.strip('()')} 12:00")
        await (board.call("Cy") if step.startswith("(") else board.daily("Ann", 10))
    return await board.store.read(honours.present_streak, board.ids["Ann"])


@pytest.mark.parametrize(
    ("steps", "streak"),
    [
        ("10 (12) 11 13", 3),
        ("10 11 13 14 (12) (14)", 4),
        ("10 11 (12) 13", 1),
        ("10 11 (12) 13 14 (01) 15", 3),
    ],
)
async def test_only_a_day_that_truly_had_callers_breaks_a_streak(site, board, steps, streak):
    assert await streak_after(board, *steps.split()) == streak
    await site.output("check")


async def test_days_that_a_fast_clock_had_used_count_towards_a_deadline_when_they_come(site, board):
    await streak_after(board, "10", *(f"({day})" for day in range(11, 18)))
    await board.set_clock("2041-01-10 13:00")
    match = await board.challenge("Ann", "Bob")
    await streak_after(board, "(11)", "(12)", "(13)", "(14)")
    assert site.sql("SELECT match_id FROM late_visits") == [(match.id,)]


async def test_every_game_of_an_event_played_too_soon_and_voided_can_be_played_again(site, board):
    now = await board.store.read(lambda tx: tx.now)
    event = await board.store.write(contests.add_event, "Cup", "groan", now + 1e5, now + 3e5, 3)
    await board.set_clock("2041-01-12 12:00")
    early = [await board.event_game("Ann", event.id, 10) for _ in range(3)]
    await board.set_clock("2041-01-10 12:10")
    await site.output("void", *(match.id for match in early), "--yes")
    await board.set_clock("2041-01-12 13:00")
    for _ in range(3):
        await board.event_game("Ann", event.id, 20)
    with pytest.raises(Refusal):
        await board.event_game("Ann", event.id, 20)
    await site.output("void", *(match.id for match in early), "--undo", "--yes")
    assert (await board.store.read(standings.of_player, event.table, board.ids["Ann"])).score == 60


async def test_moving_the_zone_west_reopens_neither_the_daily_nor_the_month(site, board):
    await board.set_clock("2041-01-31 12:00")
    await board.daily("Ann", 50)
    await board.set_clock("2041-02-01 02:00")
    titles = await board.store.read(honours.titles)
    west = Settings(time_zone="America/Los_Angeles")
    async with open_store(site.data_dir, west, GAMES) as board.store:
        await board.daily("Cy", 999)
        await board.store.write(finish_groan, board.ids["Cy"], 5)
        assert await board.store.read(honours.titles) == titles
    names = {name for (name,) in site.sql("SELECT name FROM contests")}
    assert names == {"2041-01", "2041-01-31", "2041-02", "2041-02-01"}
