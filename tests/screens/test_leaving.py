"""Leaving a game, giving it up, and where the next call opens."""

import pytest

from door.matches import deadlines
from tests.support.post import age_by_days

GAMES = {"Groan": "GR", "the Daily": "DR", "against computers": "ZM"}


async def at_a_table(pilot, site):
    ann, bob = await pilot("Ann"), await pilot("Bob")
    await ann.press(*"ZN")
    site.load_dice("1")
    await bob.press(*"ZJS")
    await ann.comes_to_see("Your turn")
    return ann, bob


@pytest.mark.parametrize("keys", GAMES.values(), ids=GAMES)
async def test_only_a_game_that_was_cut_off_opens_the_next_call(pilot, keys):
    ann = await (await pilot("Ann")).press(*keys)
    address = ann.frame.address
    await ann.hangs_up()
    ann = await pilot("Ann")
    assert ann.frame.address == address
    await (await ann.press(*"QQ")).hangs_up()
    assert (await pilot("Ann")).frame.address == "/"


@pytest.mark.parametrize("keys", GAMES.values(), ids=GAMES)
async def test_q_never_costs_a_game(pilot, site, keys):
    ann = await (await pilot("Ann")).press(*keys, *"Q" * 9)
    assert ann.frame.address == "/"
    assert site.sql("SELECT phase FROM matches") == [("playing",)]


async def test_giving_up_says_what_it_costs(pilot, site):
    ann, _ = await at_a_table(pilot, site)
    assert "It counts as a loss, and lowers your rating." in (await ann.press("Q")).text
    assert "There is no second try." in (await (await pilot("Cy")).press(*"DQ")).text


async def test_one_who_resigns_sees_the_result_and_no_untrue_word(pilot, site):
    site.load_dice("1")
    ann = await (await pilot("Ann")).press(*"ZCQY")
    await ann.comes_to_see("Ann left the game, so it ends with no winner.")
    assert "You finished" not in ann.text and "Review" in ann.offered


async def test_a_watcher_is_told_when_the_game_is_put_aside(pilot, site):
    site.load_dice("1")
    ann = await (await pilot("Ann")).press(*"ZM")
    wes = await (await pilot("Wes")).press(*"Z1")
    await ann.press(*"QQ")
    await wes.comes_to_see("This game has been put aside")


async def test_running_out_of_time_is_not_called_resigning(pilot, site, store):
    bob, ann = await pilot("Bob"), await pilot("Ann")
    await (await ann.press(*"ZP")).enters("Bob")
    site.load_dice(*["555234"] * 5)
    await (await ann.press(*"RAS" * 5)).hangs_up()
    await (await bob.press("M", "game 1", "Y", " ")).hangs_up()
    site.load_dice(*["555234"] * 20)
    for _ in range(3):  # The door plays for Bob, and then for Ann.
        age_by_days(site, 1, 4)
        await store.write(deadlines.enforce, 1)
    bob = await pilot("Bob")
    assert "Zilch: you ran out of time against Ann, and lost." in bob.text
    assert "out of time" in (await bob.press("M")).text and "resigned" not in bob.text


async def test_a_panel_shows_the_clock_and_talk_has_its_history(pilot, site):
    ann, bob = await at_a_table(pilot, site)
    assert (await ann.press("P")).frame.panel.clock.endswith("s")
    for words in ("one", "two", "three"):
        await (await bob.press("T")).enters(words)
    await ann.comes_to_see("Bob: three")
    talk, _ = (await ann.press(*"QT")).frame.panel.nodes
    assert [remark.words for remark in talk.remarks] == ["one", "two", "three"]
