"""Choosing a set of rules, agreeing to one, and what a game under one counts for."""

import pytest

from door.scores import honours
from door.view.nodes import Shareable

TRIPLES, SIX_DICE_ZILCH = "222333", "223346"


def configure(store, of_games):
    store.settings = store.settings._replace(of_games=of_games)


@pytest.fixture(autouse=True)
def short_games(store):
    configure(store, {"zilch_target": 2500})


async def with_farkle(pilot, name="Ann"):
    caller = await pilot(name)
    assert "Two triples 2500" in " ".join((await caller.press(*"ZH2")).text.split())
    return await caller.press("Q")


async def joins(caller, key):
    await caller.comes_to_see("(farkle)")
    assert "not rated" in (await caller.press(key)).text and "2500" in caller.text
    return await caller.press("Y")


@pytest.mark.parametrize("key", ["J", "1"])
async def test_a_table_shows_how_it_differs_before_anybody_sits_and_is_not_rated(pilot, site, key):
    ann = await (await with_farkle(pilot)).press("N")
    bob = await joins(await (await pilot("Bob")).press("Z"), key)
    assert "Not rated: it is by house rules" in bob.text
    await ann.comes_to_see("2 players seated")
    assert "cannot change" in (await ann.press(*"OH1")).frame.notice
    site.load_dice("1", TRIPLES, SIX_DICE_ZILCH)
    await ann.press(*"SRAS")
    await bob.comes_to_see("Your turn")
    await bob.press("R")
    await ann.comes_to_see("Ann wins with 2500")
    await ann.comes_to_see("it is by house rules")
    assert (await site.scores("zilch"))["scores"] == []
    await site.passes_check()


async def test_saying_no_to_the_rules_takes_no_seat(pilot, site):
    await (await with_farkle(pilot)).press("N")
    await (await pilot("Bob")).press(*"ZJQ")
    assert site.sql("SELECT count(*) FROM seats") == [(1,)]


async def test_a_link_shows_the_rules_and_is_not_used_up_until_they_are_agreed(pilot):
    link = (await (await with_farkle(pilot)).press(*"NK")).node(Shareable).address
    bob, cy = await pilot("Bob"), await pilot("Cy")
    assert "farkle rules" in (await bob.goes_to(link)).text
    await bob.press("Q")
    assert "2 players seated" in (await (await cy.goes_to(link)).press("Y")).text


async def test_beating_the_master_by_house_rules_makes_no_record_and_a_rematch_keeps_them(
    pilot, site, store
):
    site.load_dice("1", "111111", SIX_DICE_ZILCH, "1")
    ann = await (await with_farkle(pilot)).press(*"MRAS")
    await ann.comes_to_see("it makes no record")
    assert not (await store.read(honours.card, me := ann.call.player.id, me)).feats
    assert site.sql("SELECT * FROM standings") == []
    await ann.press("N")
    await ann.comes_to_see("by farkle rules")
    await site.passes_check()


async def test_a_change_of_settings_alters_no_game_or_replay(pilot, site, store):
    def set_two_triples(points):
        own = {"zilch_rules": "ours", "zilch_house_rules": {"ours": {"two_triples": points}}}
        configure(store, own)

    set_two_triples(2000)
    site.load_dice("1", TRIPLES)
    ann = await (await pilot("Ann")).press(*"ZMR")
    set_two_triples(900)
    assert "Selected 2000 for two triples" in (await ann.press("A")).text
    assert "2000" in (await ann.press("I")).text
    site.load_dice("122346", "23346")
    await ann.press(*"QS")
    await ann.comes_to_see("ZILCH")
    await ann.press(*"PLY")
    assert site.sql("SELECT score, is_rated FROM results") == [(2000, 1)]
    await site.passes_check()


async def test_the_least_bank_and_the_price_of_three_zilches(pilot, site, store):
    keys = {"least_bank": 300, "three_zilches": 400, "nothing": 0}
    configure(store, {"zilch_rules": "a", "zilch_house_rules": {"a": keys}})
    ann, bob = await (await pilot("Ann")).press(*"ZN"), await (await pilot("Bob")).press(*"ZJ")
    await ann.comes_to_see("It will be rated")
    site.load_dice("1", "111234", SIX_DICE_ZILCH, "122346", "23346", *[SIX_DICE_ZILCH] * 4)
    await ann.press(*"SRAS")
    for caller, keys in [(bob, "R"), (ann, "RAS")]:
        await caller.comes_to_see("Your turn")
        await caller.press(*keys)
    assert ann.frame.notice == "A bank must be 300 or more: you need 200 more."
    await ann.press("R")
    for caller in (bob, ann, bob, ann):
        await caller.comes_to_see("Your turn")
        await caller.press("R")
    assert "a third ZILCH! 400 off the score" in ann.text


async def test_a_set_that_was_taken_away_gives_way_to_the_boards(pilot, store):
    configure(store, {"zilch_house_rules": {"ours": {"one": 200}}})
    ann = await (await pilot("Ann")).press(*"ZH4Q")
    assert "ours, not rated" in ann.text
    configure(store, {})
    assert "then one more round" in (await ann.press("N")).text
