"""What a newcomer is shown."""

import re

import pytest

from door.routes import ROUTES
from door.rules.zilch.scoring import STANDARD
from door.screens.zilch_rules import why_it_scores
from door.view import nodes
from door.view.text import Role, say, words


async def test_groan_is_taught_until_each_thing_has_been_done_once(pilot, site):
    site.load_dice("123", "123")
    ann = await (await pilot("Ann")).press("G")
    assert words(ann.frame.tip).startswith("Roll as often") and "Save" not in ann.offered
    assert "Save (S) makes them safe" in words((await ann.press("R")).frame.tip)
    assert not (await ann.press(*"SR")).frame.tip
    await ann.hangs_up()
    assert not (await pilot("Ann")).frame.tip


async def test_zilch_is_taught_and_offers_only_what_can_be_done(pilot, site):
    site.load_dice("1", "111234")
    ann = await (await pilot("Ann")).press(*"ZMR")
    assert "Pick dice" in words(ann.frame.tip) and not {"Roll", "Stop"} & {*ann.offered}
    await ann.press(*"123")
    assert [die.is_selected for die in ann.node(nodes.Dice).dice] == [True] * 3 + [False] * 3
    assert "Selected 1000 for three 1s" in ann.text and {"Roll", "Stop"} <= {*ann.offered}
    assert "banks the turn" in words(ann.frame.tip)


@pytest.mark.parametrize(
    ("keep", "why"),
    [
        ("5", "a 5"),
        ("44415", "three 4s, a 1 and a 5"),
        ("123456", "a straight"),
        ("223344", "three pairs"),
        ("223346", "six dice with no score"),
    ],
)
def test_a_keep_says_why_it_scores(keep, why):
    assert why_it_scores(STANDARD, tuple(map(int, keep))) == why


async def test_the_lobby_leads_with_what_can_be_played_now(pilot):
    ann = await (await pilot("Ann")).press("Z")
    assert ann.offered[:2] == ["The Cup", "Play the computers"]
    await (await pilot("Bob")).press(*"ZN")
    await ann.comes_to_see("Bob is waiting")
    assert ann.offered[0] == "Join a game"


async def test_the_dailys_turns_are_read_out_in_words(pilot):
    ann = await (await pilot("Ann")).press(*"DQYW")
    assert "You: turn 1, gave up. Score 0." in ann.text


async def test_an_address_with_nothing_at_it_is_refused_in_words(pilot):
    ann = await pilot("Ann")
    for route in ROUTES:
        address = re.sub("<number>", "9" * 15, route).replace("<word>", "none")
        if address != route or route.startswith("/sysop"):
            await ann.goes_to(address)
            assert ann.frame.address == "/" and ann.frame.notice.endswith("."), route


def test_what_a_player_typed_is_never_read_for_marks():
    assert say("{name} won", name="[loss]{x}") == (("[loss]{x}", Role.NAME), (" won", Role.PLAIN))
