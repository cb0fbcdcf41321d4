import re

import pytest

from door.matches import lobby, play, post, storage
from door.rules.game import RESIGN, Action
from door.rules.zilch.state import ROLL, SELECT, STOP
from door.scores import ratings, results, standings
from door.scores.standings import ALL_TIME, ScoreTable
from tests.support.people import enrol


@pytest.fixture
async def pair(store):
    return await enrol(store, "Ann"), await enrol(store, "Bob")


async def bank(site, store, match, player_id):
    site.load_dice("111234")
    for action in (ROLL, Action(SELECT, (0, 1, 2)), STOP):
        await store.write(play.act, match.id, player_id, action)


async def resigned_game(site, store, winner, loser, turns=5):
    """By post, with the loser resigning after so many turns."""
    site.sql("UPDATE players SET openings_clear_at = 0")
    match = await store.write(post.challenge, "zilch", winner, loser)
    for _ in range(5):
        await bank(site, store, match, winner)
    await store.write(post.accept, match.id, loser)
    for _ in range(turns):
        await bank(site, store, match, loser)
    await store.write(play.act, match.id, loser, RESIGN)
    return await store.read(results.rating_changes, match.id)


async def test_an_early_resignation_costs_the_one_and_pays_nobody(site, store, pair):
    ann, bob = pair
    for _ in range(3):
        changes = await resigned_game(site, store, ann, bob, turns=2)
        assert list(changes) == [bob] and changes[bob] < 0
    assert [row["name"] for row in (await site.scores("zilch"))["scores"]] == ["Bob"]


async def test_three_games_a_day_among_the_same_people_are_rated(site, store, pair):
    ann, bob = pair
    for _ in range(3):
        changes = await resigned_game(site, store, ann, bob, turns=3)
        assert changes[ann] > 0 > changes[bob]
    assert await resigned_game(site, store, ann, bob) == {}
    assert await resigned_game(site, store, ann, await enrol(store, "Cy")) != {}
    await site.passes_check()


async def test_a_provisional_rating_ranks_below_an_established_one(site, store, pair):
    ann, bob = pair
    for number in range(5):
        await resigned_game(site, store, await enrol(store, f"Winner {number}"), bob)
    await resigned_game(site, store, ann, await enrol(store, "Cy"))
    first, second, *_ = (await site.scores("zilch"))["scores"]
    assert first["name"] == "Bob" and first["rating"] < second["rating"]


async def test_wins_over_the_master_are_told_apart_and_no_wins_do_not_lead(site, store, pair):
    ann, bob = pair
    lost = await store.write(lobby.play_computers, "zilch", bob, ["timid"])
    await store.write(play.act, lost.id, bob, RESIGN)
    assert "Nobody has beaten" in await site.output("scores", "zilch")
    for computer in ("master", "timid"):
        site.load_dice("1")
        match = await store.write(lobby.play_computers, "zilch", ann, [computer])
        await store.write(put_far_ahead, match)
        await bank(site, store, match, ann)
        match = await store.read(storage.load, match.id)
        while match.decision:
            action = match.game.rules.computer_action(match.state, computer)
            match = await store.write(play.apply, match, match.decision.place, action)
    rows = await store.read(standings.page, ScoreTable("zilch_solo", ALL_TIME))
    assert [(row.player_id, row.wins, row.master_wins) for row in rows] == [
        (ann, 2, 1),
        (bob, 0, 0),
    ]
    assert re.search(r"Master[^\0]*Ann", await site.output("scores", "zilch"))


def put_far_ahead(tx, match):
    state = match.state
    ahead = state.with_tally(state.current, state.tallies[state.current]._replace(score=900_000))
    encoded = match.game.rules.encode(ahead)
    tx.run("UPDATE matches SET state = ?, opening = ? WHERE id = ?", encoded, encoded, match.id)


@pytest.mark.parametrize("finishes", [{1: 5, 2: 5, 3: 0}, {1: 0, 2: 5, 3: 5}, {1: 5, 2: 5}])
def test_equals_who_tie_stay_equal_and_gain_only_by_beating_another(finishes):
    after = ratings._updated(dict.fromkeys(finishes, ratings.UNRATED), finishes, has_winner=True)
    one, other = (after[player] for player in finishes if finishes[player])
    assert one == pytest.approx(other)
    assert sum(mu for mu, _ in after.values()) == pytest.approx(len(finishes) * ratings.UNRATED[0])
