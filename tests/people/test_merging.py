import json

import pytest

from door.matches import lobby, play, seating
from door.rules.game import RESIGN
from door.scores import counting
from door.sysop import forgetting, merging
from tests.support import post
from tests.support.clock import Clock
from tests.support.hosts import door_caller, door_player
from tests.support.people import account, enrol, finish_groan, scored
from tests.support.tables import bank, start


async def test_both_ways_in_reach_one_player_with_all_their_games(site, store, server):
    await scored(store, "Dora", 300)
    await scored(store, "Bob", 200)
    await store.write(finish_groan, await account(store, "Dee"), 100)
    at_the_door = await door_player(site, "Dora")
    said = await site.output("merge", "Dora", "Dee", "--yes")
    assert "account dee" in said and "dora of Test BBS" in said
    await at_the_door.sees("joined your two records")
    for season in ("current", "all"):
        rows = (await site.scores("--season", season))["scores"]
        assert [(r["rank"], r["name"], r["score"], r["games"]) for r in rows] == [
            (1, "Dee", 300, 2),
            (2, "Bob", 200, 1),
        ]
    assert len(json.loads(await site.output("games", "Dee", "--json"))) == 2
    assert "Dora" not in (site.data_dir / "bulletins/groan.asc").read_text()
    at_the_door = await door_caller(site, "Dora", ansi=0)
    await at_the_door.sees("Welcome, Dee")
    await (await server.call()).log_in("Dee")
    await at_the_door.sees("called again on another line")
    await site.passes_check()


async def test_a_merged_account_still_logs_in_and_merges_can_chain(site, store, server):
    await account(store, "Old")
    for name in ("Middle", "New"):
        await enrol(store, name)
    await site.output("merge", "Old", "Middle", "-y")
    await site.output("merge", "Middle", "New", "-y")
    await (await server.call()).log_in("Old")
    assert "New" in await site.output("who")
    assert "1 player\n" in await site.output("players")
    assert "New (#3)" in await site.output("players", "Old")
    assert "Both of those" in await site.error("merge", "New", "Old", "-y")


async def test_an_unfinished_game_goes_with_the_player(site, store, server):
    await account(store, "Dee")
    dora = await door_player(site)
    site.load_dice("123")
    await dora.does("gr", "Rolled 1 2 3")
    await site.output("merge", "Dora", "Dee", "-y")
    dee = await (await server.call()).log_in("Dee", "Current Points +6")
    await dee.does("sqy", "Final score 6")
    await site.passes_check()


async def test_games_between_the_two_count_for_nothing_and_still_open(site, server):
    ann, twin = await start(site, [await server.player("Ann"), await server.player("Twin")])
    for _ in range(3):
        await bank(site, ann, "111234")
        await bank(site, twin, "555234")
    await twin.does("qyq", "Open a table")
    await twin.does("q", "Who's on")
    await post.challenge(twin, "Ann")
    await site.output("merge", "Twin", "Ann", "-y")
    assert "Twin" not in await site.output("scores", "zilch")
    ann = await (await server.call()).log_in("Ann")
    assert "waiting" not in ann.text
    await ann.does("m\r", "wins with")
    await site.passes_check()


async def test_only_the_first_go_at_the_daily_counts(site, server):
    for name, keys in (("Scout", "rs"), ("Ann", "rrs")):
        await (await server.player(name)).does("d" + keys * 40, "Final score")
    before = {row["name"]: row["score"] for row in (await site.scores("daily"))["scores"]}
    await site.output("merge", "Scout", "Ann", "-y")
    [row] = (await site.scores("daily"))["scores"]
    assert (row["name"], row["score"]) == ("Ann", before["Scout"])
    await site.passes_check()


async def test_a_ban_is_not_lost_in_a_merge(site, store):
    for name in ("Mal", "Clean"):
        await enrol(store, name)
    await site.output("ban", "Mal", "-y")
    await site.output("merge", "Mal", "Clean", "-y")
    await (await door_caller(site, "Clean")).sees("barred")


@pytest.mark.parametrize("listed", [merging._REFERENCES, forgetting._THEIR_OWN])
async def test_no_reference_to_a_player_is_overlooked(site, store, listed):
    otherwise = "call_counts ledger matches opening_balances results seats sessions"
    references = site.sql(
        'SELECT m.name, k."from" FROM sqlite_master m, pragma_foreign_key_list(m.name) k'
        " WHERE k.\"table\" = 'players' AND m.name NOT IN ('players', 'calls')"
    )
    unlisted = {table for table, column in references if f"{table}.{column}" not in listed.split()}
    assert unlisted == set(otherwise.split())


async def test_the_news_has_them_once(site):
    clock = Clock(site)
    clock.set("2041-01-10 12:00")
    server = await site.serve()
    for name in ("Twin", "Ann", "Bob"):
        keys = "dqy" if name == "Bob" else "d" + "rs" * 40
        await (await server.player(name)).does(keys, "Final score")
    clock.set("2041-01-11 12:00")
    await site.output("merge", "Twin", "Ann", "-y")
    news = (site.data_dir / "bulletins/news.asc").read_text("cp437")
    stories = news.partition("2041-01-10")[2]
    assert (stories.count("Daily"), stories.count("Ann, Ann"), news.count("Twin")) == (1, 0, 0), (
        news
    )


@pytest.mark.parametrize("merges", ["AB BC", "AB CB", "BA AC", "AB BD DC", "AD BD DC"])
async def test_a_game_among_three_handles_of_one_person_counts_for_none(site, store, pilot, merges):
    ids = {name: (await pilot(name)).call.player.id for name in "ABCD"}
    match = await store.write(lobby.open_table, "zilch", ids["A"])
    for name in "BC":
        await store.write(lobby.join, match.id, ids[name])
    await store.write(seating.start, match.id, ids["A"])
    for name in "AB":
        await store.write(play.act, match.id, ids[name], RESIGN)
    assert site.sql("SELECT count(*) FROM results WHERE set_aside IS NULL") == [(3,)]
    for old, kept in merges.split():
        await store.write(merging.merge, ids[old], ids[kept])
        await counting.catch_up(store)
    assert site.sql("SELECT count(*) FROM results WHERE set_aside IS NULL") == [(0,)]
    await site.passes_check()
