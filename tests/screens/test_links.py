"""An invitation's link admits one person, and a game's page shows only what anybody may see."""

import pytest

from door.errors import Refusal
from door.lines.web.calls import Onlooker
from door.matches import post
from door.sysop import bans, forgetting
from door.view.nodes import Shareable


async def link_of(host):
    address = (await host.press("K")).node(Shareable).address
    await host.press("Q")
    return address


async def test_a_tables_link_admits_the_first_who_may_come(pilot, store):
    ann, bob, cy, mal = [await pilot(name) for name in ("Ann", "Bob", "Cy", "Mal")]
    await store.write(post.block, ann.call.player.id, mal.call.player.id, True)
    link = await link_of(await ann.press(*"ZN"))
    assert (await mal.goes_to(link)).frame.notice == "That table is private."
    assert "2 players seated" in (await bob.goes_to(link)).text
    assert "has been used" in (await cy.goes_to(link)).frame.notice
    assert "3 players seated" in (await cy.goes_to(await link_of(ann))).text


async def test_a_link_goes_with_its_table_and_is_no_way_back_for_one_who_was_removed(pilot, site):
    ann, bob = await pilot("Ann"), await pilot("Bob")
    await bob.goes_to(await link_of(await ann.press(*"ZN")))
    await ann.comes_to_see("2 players seated")
    link = await link_of(await ann.press(*"OR1Q"))
    assert (await bob.goes_to(link)).frame.notice == "That table is private."
    await ann.press("Q")
    assert site.sql("SELECT * FROM invitation_links") == []


@pytest.mark.parametrize(("named", "taker"), [("", "Cy"), ("Bob", "Bob")])
async def test_a_challenges_link_admits_whoever_was_challenged(pilot, site, named, taker):
    callers = {name: await pilot(name) for name in ("Cy", "Bob", "Ann")}
    site.load_dice(*["111234"] * 5)
    await (await callers["Ann"].press(*"ZP")).enters(named)
    link = await link_of(await callers["Ann"].press(*"RAS" * 5))
    for name in ("Cy", "Bob"):
        assert ((await callers[name].goes_to(link)).frame.address == "/play/1") == (name == taker)


async def is_public(caller, match_id=1):
    try:
        return bool(await Onlooker(caller.call.switchboard).look_at(f"/games/{match_id}"))
    except Refusal:
        return False


async def test_a_game_is_public_once_over_and_not_while_its_player_is_banned(pilot, store):
    ann = await (await pilot("Ann")).press("G")
    assert not await is_public(ann)
    assert (await ann.press(*"QY")).frame.share == Shareable("Groan: Ann 0", "/games/1")
    assert await is_public(ann)
    await store.write(bans.ban_player, ann.call.player.id)
    assert not await is_public(ann)


async def test_a_finished_daily_is_public_at_once(pilot):
    assert await is_public(await (await pilot("Ann")).press(*"DQY"))


async def test_a_private_tables_game_is_for_its_players(pilot, store):
    ann, bob, cy = [await pilot(name) for name in ("Ann", "Bob", "Cy")]
    await bob.goes_to(await link_of(await ann.press(*"ZN")))
    assert not (await bob.press(*"SQY")).frame.share.address
    assert not await is_public(ann)
    assert "for its own players" in (await cy.goes_to("/games/1")).frame.notice
    assert "Ann wins" in (await bob.goes_to("/games/1")).text
    await store.write(forgetting.forget, bob.call.player.id)
    assert not await is_public(ann)


async def test_a_finished_table_is_no_way_round_the_rules_of_its_page(pilot, store):
    ann, bob, cy = [await pilot(name) for name in ("Ann", "Bob", "Cy")]
    await (await ann.press(*"ZNT")).enters("between us")
    await bob.press(*"ZJSQY")
    await cy.goes_to("/play/1")
    assert cy.frame.address == "/games/1" and "between us" not in cy.text
    await store.write(bans.ban_player, bob.call.player.id)
    assert "There is no such game" in (await cy.goes_to("/play/1")).frame.notice


async def test_back_from_an_address_leads_to_the_screen_that_leads_to_it(pilot):
    ann = await (await (await pilot("Ann")).press(*"GRQY")).goes_to("/games/1/review")
    assert [(await ann.press("Q")).frame.address for _ in range(2)] == ["/games/1", "/"]
