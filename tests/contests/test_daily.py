import asyncio
import re

import pytest

from door.games import GAMES
from door.matches import attendance, entering, play
from door.rules.groan.turns import ROLL
from door.scores import honours
from door.scores.opening import open_store
from door.settings import Settings
from tests.support.caller import window_size
from tests.support.hosts import door_caller, door_player
from tests.support.people import enrol
from tests.support.site import Site

PLAY_IT_OUT = "r" * 60


async def test_a_second_node_a_hang_up_or_a_kill_gives_no_second_try(site, clock):
    server = await site.serve()
    ann, dora = await server.player("Ann"), await door_player(site)
    site.load_dice("123", "456")
    await ann.does("dr", "Rolled 1 2 3")
    await dora.does("dr", "Rolled 4 5 6")
    await dora.does("c", "gives no advice")
    await server.kill()
    ann = await (await (await site.serve()).call()).log_in("Ann", "Rolled 1 2 3")
    site.load_dice(*["GG1"] * 3)
    await ann.does(
        "qy", r"Final score 0[^\0]*To share: Groan Daily 2041-01-10: level with the coach, #1 of 1"
    )
    await ann.does("\r", "level, rank 1")
    await ann.does("d", "Final score 0")
    assert site.sql("SELECT count(*) FROM matches") == [(2,)]


async def test_nothing_in_the_file_tells_a_roll_before_it_is_made(tmp_path):
    """Two copies of one board, with a Daily under way, go on to roll different dice."""
    sites = [Site(tmp_path / name) for name in ("one", "other")]
    logs = []
    for site in sites:
        async with open_store(site.data_dir, Settings(), GAMES) as store:
            _, match = await entering.play_daily(store, player_id := await enrol(store, "Ann"))
            if site is sites[0]:
                sites[1].data_dir.mkdir(parents=True)
                site.sql("VACUUM INTO ?", str(sites[1].database))
            for _ in range(12):
                match = await store.write(play.act, match.id, player_id, ROLL)
            logs.append((match.id, match.log))
    assert logs[0][0] == logs[1][0] and logs[0][1] != logs[1][1]


async def test_a_day_ranks_by_margin_and_not_by_score(site, clock):
    site.configure(time_zone="Europe/London", groan_turns=1)
    for name, keys, rolls, verdict in (
        ("Lucky", "rs", ["666"], "You tied with the coach"),
        ("Bold", "rs", ["123", "G12"], "You beat the coach by 6 points"),
        ("Rash", "rr", ["555", "G12"], "The coach beat you by 45 points"),
    ):
        site.load_dice(*rolls)
        caller = await door_player(site, name)
        await caller.does(f"d{keys}", rf"{verdict}[^\0]*The next opens in 11 hours")
    rows = (await site.scores("daily"))["scores"]
    assert [(row["name"], row["score"], row["par"], row["margin"]) for row in rows] == [
        ("Bold", 6, 0, 6),
        ("Lucky", 54, 54, 0),
        ("Rash", 0, 45, -45),
    ]
    await caller.does("w", "Parted on turn 1: You lost 45; Coach saved 45")
    await caller.does("w", "Parted on turn 1: Bold saved 6; Coach lost 6")
    await caller.does("qqc", "Days played|Page 1")
    clock.set("2041-01-11 09:00")
    answer = await site.scores("daily", "--day", "yesterday")
    assert (answer["par"], [row["score"] for row in answer["season_scores"]]) == (33, [4, 2, 1])


async def test_a_card_has_daily_figures(board, pilot):
    for day, score in ((10, 30), (11, 0)):
        await board.set_clock(f"2041-01-{day} 12:00")
        await board.daily("Ann", score)
    card = " ".join((await (await pilot("Ann")).press("C")).text.split())
    assert re.search("Days played:? 2.*Days won:? 1.*coach:? 1.*15 ahead.*30 ahead", card)


async def test_processes_that_meet_a_new_day_together_make_one_daily(site, clock):
    doors = await asyncio.gather(*(door_player(site, f"P{number}") for number in range(4)))
    for day in ("2041-01-10", "2041-01-11"):
        clock.set(f"{day} 12:00")
        await asyncio.gather(*(door.does("dqy", f"today, {day}") for door in doors))
        await asyncio.gather(*(door.does("\r", "Who's on") for door in doors))
    assert site.sql("SELECT count(*), sum(is_closed) FROM contests WHERE kind = 'day'") == [(2, 1)]
    assert {row["games"] for row in (await site.scores("daily"))["season_scores"]} == {1}


async def test_a_clock_set_back_reopens_a_day_but_gives_nobody_a_second_go(site, clock):
    dora, eve = await door_player(site), await door_player(site, "Eve")
    await dora.does("dqy", "today, 2041-01-10")
    clock.set("2041-01-11 00:30")
    assert len((await site.scores("daily"))["season_scores"]) == 1
    clock.set("2041-01-10 23:30")
    assert (await site.scores("daily"))["season_scores"] == []
    await eve.does("dqy", "today, 2041-01-10")
    await dora.does("\r", "Who's on")
    await dora.does("d", "today, 2041-01-10")
    clock.set("2041-01-11 00:30")
    assert [row["games"] for row in (await site.scores("daily"))["season_scores"]] == [1, 1]
    await site.passes_check()


async def test_a_game_may_be_finished_for_an_hour_after_midnight(site, board, pilot):
    await board.set_clock("2041-01-31 23:50")
    await board.daily("Bob", 10)
    site.load_dice("123")
    match = await board.begin_daily("Ann")
    await board.store.write(attendance.step_away, match.id, board.ids["Ann"])
    await board.set_clock("2041-02-01 00:30")
    assert await board.store.read(honours.titles) == []  # Her game may yet decide the month.
    assert await board.store.read(honours.present_streak, board.ids["Ann"]) == 1
    ann = await pilot("Ann")
    assert "finish yesterday's" in ann.text
    assert "29 minutes left to finish" in (await ann.press("D")).text
    assert "kept until Fri 01:00 GMT" in (await ann.press("Q")).text
    await ann.press("N")
    site.load_dice("456", "GGG", *["GG1"] * 19)
    await ann.press("R", "S", "Q", "Y")
    assert "The Daily, 2041-01-31" in ann.text and "by 21 points!" in ann.text
    assert "Today's Daily is open" in ann.text
    assert "not played today" in (await ann.press("Q")).text
    assert [(one.of, one.name) for one in await board.store.read(honours.titles)] == [
        ("Daily", "Ann")
    ]


@pytest.mark.parametrize("keys", ["", "s"])
async def test_when_time_is_up_it_says_so_and_shows_the_result(site, clock, keys):
    dora = await door_player(site)
    site.load_dice("666", "123")
    await dora.does("drsr", "Rolled 1 2 3")
    if keys:
        clock.set("2041-01-11 01:00:01")
    else:
        await dora.does("m", "finish your game")
        clock.set("2041-01-11 00:59:55")
        await dora.does("d", "seconds? left to finish|Time ran out")
    await dora.does(keys, r"Final score 54[^\0]*Time ran out")
    await dora.does("v", "out of time")
    await dora.does("qq", "Who's on")
    assert "time ran out" not in dora.text and "give up" not in dora.raw.decode("cp437")


async def test_a_game_that_ran_out_while_its_player_was_away_is_told(board, pilot):
    await board.begin_daily("Ann")
    await board.set_clock("2041-01-11 09:00")
    assert "Daily: time ran out, so you scored the 0 that" in (await pilot("Ann")).text


async def test_a_rivals_game_is_two_keys_away_on_a_narrow_screen(site, clock):
    server = await site.serve()
    await (await server.player("Bob")).does(f"d{PLAY_IT_OUT}", "Final score")
    ann = await server.player("Ann", first=window_size(40, 22), size=(40, 22))
    await ann.does("dqy", "Streak 1 day")
    await ann.does("w", r"Parted on turn 1: You gave up; Coach\s")
    await ann.does("w", r"Bob")


async def test_a_sysop_can_turn_it_off(site):
    site.configure(daily=False)
    dora = await door_caller(site)
    await dora.sees("Who's on")
    await dora.does("dgqy", "Final score")
    assert b"Daily" not in dora.raw and site.sql("SELECT kind FROM contests") == [("season",)]
