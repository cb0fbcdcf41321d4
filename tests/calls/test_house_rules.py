"""Whole games under the farkle rules, and the sysop's side of house rules."""

import json

import pytest

from tests.support.hosts import door_player
from tests.support.post import play_turns
from tests.support.tables import all_see, bank, start

TRIPLES, SIX_DICE_ZILCH = "222333", "223346"


async def test_a_whole_game_by_telnet_is_rated_where_farkle_is_the_boards_own(site):
    site.configure(zilch_rules="farkle", zilch_target=3000)
    server = await site.serve()
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    await bank(site, ann, TRIPLES)
    site.load_dice(SIX_DICE_ZILCH)
    await bob.does("r", "Bob rolled 2 2 3 3 4 6 - ZILCH")
    await bank(site, ann, "444466")
    await bob.sees("Your turn")
    site.load_dice("111234")
    await bob.does("ras", "first bank must be 500 or more: you need 200")
    site.load_dice("234")
    bob.press("r")
    await all_see([ann, bob], "Ann wins with 4000")
    await ann.sees(r"Your rating is 1\d\d\d")
    await ann.does("v", "estimate")
    await site.passes_check()


async def test_a_whole_game_by_post(site, server):
    ann, bob = await server.player("Ann"), await server.player("Bob")
    await ann.does("zh2qp", r"farkle[^\0]*not\s[^\0]*rated")
    await ann.does("bob\r", r"Turn 1 of 5, to 10000 \(farkle\)")
    await play_turns(site, ann, TRIPLES)
    await bob.does("m\r", r"farkle rules[^\0]*Two triples +2500")
    await bob.does("y ", "Your turn")
    await play_turns(site, bob, "444466", turns=range(1, 5))
    site.load_dice(SIX_DICE_ZILCH)
    await bob.does("r", "Ann wins with 12500")
    await bob.sees("it is by house rules")
    assert (await site.scores("zilch"))["scores"] == []
    await site.passes_check()


async def test_odds_answer_for_any_set(site):
    async def expected(*words):
        return json.loads(await site.output("odds", "zilch", "--json", *words))["expected"]

    site.data_dir.mkdir()
    (site.data_dir / "dicedoor.toml").write_text(
        'zilch_rules = "plain"\n[zilch_house_rules.ours]\ntwo_triples = 9000\n'
    )
    assert await expected() == pytest.approx(446.5714, abs=0.001)
    assert await expected("--rules", "farkle") == pytest.approx(542.0632, abs=0.001)
    assert await expected(TRIPLES, "--rules", "ours") > 9000
    assert "Estimated" in await site.output("odds", "zilch", "--score", 0, "--against", 500)
    assert "plain, zilch, farkle, ours" in await site.error("odds", "zilch", "--rules", "x")


async def test_a_bad_set_shuts_nobody_out_and_the_last_good_one_stands(site):
    site.data_dir.mkdir()
    path, ours = site.data_dir / "dicedoor.toml", 'zilch_rules = "a"\n[zilch_house_rules.a]\n'
    path.write_text(ours + "two_triples = 2000")
    await (await site.serve()).kill()
    path.write_text(ours + "two_triples = 2001")
    assert "two_triples must be a multiple of 50" in await site.error("config")
    site.load_dice("1", TRIPLES)
    await (await door_player(site)).does("zmra", "Selected 2000")


async def test_a_mistake_in_one_set_leaves_the_others_in_force(site):
    site.data_dir.mkdir()
    (site.data_dir / "dicedoor.toml").write_text(
        'zilch_rules = "ours"\n[zilch_house_rules.pub]\nstraight = 1525\n'
        "[zilch_house_rules.ours]\ntwo_triples = 9000\n"
    )
    answer = await site.run("odds", "zilch", TRIPLES, "--json")
    assert json.loads(answer.stdout)["expected"] > 9000 and "not 1525." in answer.stderr
