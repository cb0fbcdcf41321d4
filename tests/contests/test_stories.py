"""The news is true, and follows the record. So does the end of a season."""

import re

import pytest

from door.matches import chores, play
from door.rules.game import RESIGN
from door.screens import stories
from tests.support.hosts import door_caller

LOW, MIDDLE, HIGH = ["555234"] * 5, ["111234"] * 5, ["111111"] * 5


@pytest.fixture
def first_wordings(monkeypatch):
    monkeypatch.setattr(stories, "_pick", lambda sentences, _: sentences[0])


async def news_of(pilot):
    return (await (await pilot("Reader")).goes_to("/news")).text


async def game(board, first, second, *visits):
    match = await board.challenge(first, second, visits[0])
    for name, rolls in zip((second, second, first), visits[1:], strict=False):
        await board.bank(match, board.ids[name], rolls)
    await chores.judge_moves(board.store, board.ids[first])
    return match


async def test_each_kind_of_game_has_its_story(site, board, pilot, first_wordings):
    await game(board, "Ann", "Bob", HIGH, HIGH)
    await game(board, "Cy", "Di", LOW, [*MIDDLE[:4], "123456"], LOW, [*MIDDLE[:4], "666666"])
    await board.beat("Ed", "Flo")
    await game(board, "Gus", "Hal", HIGH, LOW)
    await game(board, "Ian", "Jo", HIGH, [*HIGH[:4], "666666"])
    told = await news_of(pilot)
    assert "Ann and Bob could not be parted at Zilch: 40000 each" in told
    assert "Cy came from 4500 behind to beat Di at Zilch" in told
    assert "Flo forfeited to Ed at Zilch" in told
    assert "Gus thrashed Hal at Zilch, 40000 to 2500" in told
    assert "Ian beat Jo at Zilch, 40000 to 36800" in told
    await site.passes_check()


async def test_runs_and_upsets_follow_a_void(site, board, pilot, first_wordings):
    for day in range(11, 15):
        await board.set_clock(f"2041-01-{day} 12:00")
        last_win = await game(board, "Ann", "Bob", HIGH, LOW)
    await game(board, "Bob", "Ann", HIGH, LOW)
    told = await news_of(pilot)
    assert "That is four wins in a row for Ann" in told
    assert re.search(
        r"An upset at Zilch: Bob beat Ann, who was rated \d+ higher. That ends a run of four", told
    )
    await site.output("void", last_win.id, "--yes")
    told = await news_of(pilot)
    assert "ends a run of three wins for Ann" in told and "four" not in told
    await site.output("ban", "Bob", "--yes")
    assert "Bob" not in await news_of(pilot)
    await site.passes_check()


async def test_a_private_tables_game_is_not_news(site, board, pilot):
    match = await board.challenge("Ann", "Bob")
    site.sql("UPDATE matches SET is_private = 1")
    await board.store.write(play.act, match.id, board.ids["Bob"], RESIGN)
    await site.output("recount")
    assert "Zilch" not in await news_of(pilot)


async def test_streaks_are_made_and_broken_and_the_race_is_told(site, board, pilot, first_wordings):
    for day in (10, 11, 12, 20, 21, 22):  # Nobody calls in between, which breaks nothing.
        await board.set_clock(f"2041-01-{day} 12:00")
        await board.daily("Bob", 10 + 30 * (day > 12))
        if day < 22:
            await board.daily("Ann", 12)
    await board.set_clock("2041-01-29 12:00")
    told = await news_of(pilot)
    assert "Ann played a 5th Daily in a row" in told
    assert told.count("missed a Daily") == 1 and "After 5 days in a row, Ann missed" in told
    assert "Ann edged out Bob in the Daily by two points" in told
    assert "Ann needs one point to catch Bob in the Daily, with three days to go" in told
    await site.passes_check()


async def test_a_seasons_end_is_shown_once_to_those_who_were_there(site, board, pilot):
    for name, score in (("Ann", 50), ("Bob", 37), ("Cy", 50)):
        await board.daily(name, score)
    await board.set_clock("2041-02-03 12:00")
    bob = await pilot("Bob")
    assert re.search(r"JANUARY[^\0]*Daily +Ann and Cy +3rd of 3", bob.text)
    assert "Your best moment was beating the coach by 37." in bob.text
    assert "Hall of Fame" in (await bob.press("G")).text
    await bob.hangs_up()
    for name in ("Bob", "Newcomer"):
        assert "Hall of Fame" in (await pilot(name)).text
    await (await door_caller(site, "Ann", number=0)).sees("Season 2041-01 is over")


async def test_a_season_that_a_wrong_clock_ended_is_shown_again_at_its_true_end(board, pilot):
    await board.daily("Ann", 50)
    for moment, is_shown in (("02-03", True), ("01-11", False), ("02-01", True)):
        await board.set_clock(f"2041-{moment} 12:00")
        ann = await pilot("Ann")
        assert ("is over" in ann.text) == is_shown
        await ann.hangs_up()


async def test_a_run_of_wins_tells_nothing_of_private_games(site, board, pilot):
    for loser in ("Bob", "Cy"):
        await board.beat("Ann", loser)
    site.sql("UPDATE matches SET is_private = 1")
    await board.beat("Ann", "Di")
    assert "in a row" not in await news_of(pilot)


async def test_a_banned_players_card_cannot_be_opened_by_its_address(site, board, pilot):
    await board.beat("Mal", "Bob")
    await site.output("ban", "Mal", "--yes")
    assert "Mal" not in (await (await pilot("Bob")).goes_to(f"/players/{board.ids['Mal']}")).text
