"""By post: the order of visits, the door playing for somebody who is late, and being told."""

import re

import pytest

from door.matches import play, post, replay, storage
from door.rules.game import RESIGN
from door.rules.zilch.state import ROLL
from tests.support.caller import window_size

LOW, HIGH = ["555234"] * 5, ["111111"] * 5


async def load(board, match):
    return await board.store.read(storage.load, match.id)


async def test_the_door_plays_every_waiting_turn_and_banks_as_soon_as_it_may(site, board):
    match = await board.challenge("Ann", "Bob")
    site.load_dice("123446", "44423", *["523446"] * 9)  # Under the entry, and then on the board.
    await board.pass_days("2041-01-11", 3)
    match = await load(board, match)
    assert (match.points(), match.decision.place) == ({0: 5000, 1: 500 + 9 * 50}, 0)
    await board.bank(match, board.ids["Ann"], LOW * 2)
    told = [
        one.event.kind
        for frame in replay.last_visit(await load(board, match), 1)
        for one in frame.reports
    ]
    assert "played for" in told
    await board.pass_days("2041-01-14", 3)
    match = await load(board, match)
    assert match.seats[0].has_won and match.register[1].has_lost_on_time
    assert replay.review(match, 1).choices == []  # None of them was Bob's.
    await site.passes_check()


async def test_any_move_starts_the_days_again_and_wipes_the_slate(site, board):
    match = await board.challenge("Ann", "Bob", LOW)
    site.load_dice(*LOW * 2)
    await board.pass_days("2041-01-11", 3)
    await board.bank(match, board.ids["Ann"], LOW * 2)
    await board.pass_days("2041-01-14", 2)
    await board.bank(match, board.ids["Bob"], LOW[:1])
    await board.pass_days("2041-01-16", 2)
    assert (await load(board, match)).points()[1] == 5500
    site.load_dice(*LOW * 2)
    await board.pass_days("2041-01-18", 1)
    match = await load(board, match)
    assert (match.points()[1], match.decision.place) == (10_000, 0)


@pytest.mark.parametrize("has_ann_moved", [False, True])
async def test_a_wrong_clocks_visit_is_taken_back_unless_somebody_has_played_on(
    site, board, pilot, has_ann_moved
):
    match = await board.challenge("Ann", "Bob")
    site.load_dice(*LOW * 2)
    await board.pass_days("2041-02-20", 3)
    if has_ann_moved:
        await board.store.write(play.act, match.id, board.ids["Ann"], ROLL)
    await board.set_clock("2041-01-11 12:00")
    assert (await load(board, match)).points()[1] == 5000 * has_ann_moved
    assert ("the door played" in (await pilot("Bob")).text) == has_ann_moved
    await site.passes_check()


async def test_every_ending_is_told_once_with_its_opponent_and_its_reason(site, board, pilot):
    store = board.store
    for other, rolls in (("Bob", HIGH), ("Cy", LOW)):
        await board.bank(await board.challenge("Ann", other, HIGH), board.ids[other], rolls)
    await board.bank(await board.challenge("Ann", "Di", LOW), board.ids["Di"], HIGH)
    await board.beat("Ann", "Ed")
    declined = await store.write(post.challenge, "zilch", board.ids["Ann"], board.ids["Bob"])
    await store.write(post.decline, declined.id, board.ids["Bob"])
    owed = [
        "Zilch: you tied with Bob, on 40000.",
        "Zilch: you beat Cy, 40000 to 2500.",
        "Zilch: you lost to Di, 2500 to 40000.",
        "Zilch: Ed resigned, so you won.",
        "Bob declined your challenge.",
    ]
    ann = await pilot("Ann")
    assert [line for line in ann.text.splitlines() if line in owed] == owed
    await ann.press("N", "Q")
    assert not set(owed) & set(ann.text.splitlines())
    await ann.hangs_up()
    assert not set(owed) & set((await pilot("Ann")).text.splitlines())
    assert "Zilch: you resigned against Ann, and lost." in (await pilot("Ed")).text


async def test_an_ending_waits_while_a_call_opens_inside_another_game(board, pilot):
    match = await board.challenge("Ann", "Bob")
    await board.begin_daily("Ann")
    await board.store.write(play.act, match.id, board.ids["Bob"], RESIGN)
    ann = await pilot("Ann")
    assert "Turns Left" in ann.text
    await ann.hangs_up()
    assert "Bob resigned, so you won" in (await (await pilot("Ann")).press("M")).text


async def test_an_ending_is_not_lost_to_keys_typed_ahead_nor_told_after_it_was_seen(board, pilot):
    unseen, seen = [await board.challenge("Ann", other) for other in ("Bob", "Cy")]
    ann = await (await pilot("Ann")).goes_to(f"/play/{seen.id}")
    for match, other in ((unseen, "Bob"), (seen, "Cy")):
        await board.store.write(play.act, match.id, board.ids[other], RESIGN)
    await ann.comes_to_see("You finished 1st")
    await ann.press("Q", "N")
    await ann.press("Q")
    assert "Bob resigned" in ann.text and "Cy resigned" not in ann.text


@pytest.mark.parametrize("size", [(40, 22), (80, 24)])
async def test_endings_that_do_not_fit_on_a_screen_wait_their_turn(site, board, size):
    server = await site.serve()
    (await server.player("Ann")).hang_up()
    [(ann,)] = site.sql("SELECT id FROM players")
    names = [f"Rival{letter}" for letter in "ABCDEFG"]
    for name in names:
        match = await board.store.write(
            post.challenge, "zilch", other := await board.call(name), ann
        )
        await board.store.write(post.accept, match.id, ann)
        await board.store.write(play.act, match.id, other, RESIGN)
    told = []
    while len(told) < len(names):
        caller = await server.call(first=window_size(*size), size=size)
        await caller.log_in("Ann", r"resigned[^\0]*Help")
        if not told:
            told += re.findall(r"(\w+) resigned", caller.text)
            await caller.sees(f"{len(names) - len(told)} more to tell")
            await caller.does(" ", rf"{names[len(told)]}[^\0]*Help")
        told += re.findall(r"(\w+) resigned", caller.text)
        await caller.does("q", "")
        await caller.is_let_go()
    assert told == names
