import json
from collections import Counter

import pytest

from door.errors import Refusal
from door.matches import cup, play, post, storage
from door.rules.game import RESIGN
from door.scores import honours

HIGH, LOW = ["111111"] * 5, ["555234"] * 5


async def join(board, *names):
    for name in names:
        await board.store.write(cup.join, await board.call(name))


async def games(board):
    """Those under way, the oldest first."""
    await cup.keep_up(board.store)
    ids = board.site.sql(
        "SELECT id FROM matches WHERE pace = 'cup' AND phase = 'playing' ORDER BY 1"
    )
    return [await board.store.read(storage.load, match_id) for (match_id,) in ids]


async def pairs(board):
    return [" v ".join(one.name for one in match.seats.values()) for match in await games(board)]


async def finish(board, match, *visits):
    for seat, rolls in zip(match.seats.values(), visits or (HIGH, LOW), strict=True):
        await board.bank(match, seat.player_id, rolls)


async def table(site, *words):
    return [
        (row["rank"], row["name"], row["score"])
        for row in (await site.scores("cup", *words))["scores"]
    ]


async def test_everybody_meets_everybody_twice_each_beginning_once(site, board):
    await join(board, "Ann", "Bob", "Cy", "Di")
    played = []
    while playing := await games(board):
        assert (
            max(Counter(one.name for game in playing for one in game.seats.values()).values()) <= 2
        )
        played.append(tuple(one.name for one in playing[0].seats.values()))
        await finish(board, playing[0])
    assert len(played) == len(set(played)) == 12
    assert len(set(map(frozenset, played[:5]))) == 5  # Those who have met least, first.
    assert {(rank, score) for rank, _, score in await table(site)} == {(1, 12)}
    await board.set_clock("2041-02-01 00:01")
    assert sum(one.of == "Cup" for one in await board.store.read(honours.titles)) == 4
    assert len(await games(board)) == 4 and await table(site) == []
    await site.passes_check()


async def test_a_tie_is_two_points_and_a_resignation_none(site, board):
    await join(board, "Ann", "Bob")
    await finish(board, *await games(board), HIGH, HIGH)
    assert [score for _, _, score in await table(site)] == [2, 2]
    [match] = await games(board)
    await board.store.write(play.act, match.id, board.ids["Ann"], RESIGN)
    assert await table(site) == [(1, "Bob", 5), (2, "Ann", 2)]
    assert (
        (await site.output("scores", "cup", "--format", "csv"))
        .splitlines()[1]
        .startswith("1,Bob,5")
    )
    await site.output("config")
    assert "Bob 5 2 1" in board.bulletin("cup")
    assert json.loads(await site.output("games", "--json"))[0]["cup"]


async def test_a_game_counts_in_the_season_in_which_it_ends(site, board):
    await board.set_clock("2041-01-31 12:00")
    await join(board, "Ann", "Bob")
    [match] = await games(board)
    await board.set_clock("2041-02-01 12:00")
    await finish(board, match)
    await finish(board, *await games(board))
    assert (await table(site, "--season", "last"), await games(board)) == ([], [])
    assert [score for _, _, score in await table(site)] == [4, 4]


async def test_a_block_keeps_a_pair_apart_and_leaving_ends_no_game(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await board.store.write(post.block, ann, bob, True)
    await join(board, "Ann", "Bob")
    assert await pairs(board) == []
    await board.store.write(post.block, ann, bob, False)
    assert await pairs(board) == ["Bob v Ann"]
    await board.store.write(cup.leave, ann)
    await finish(board, *await games(board))
    assert await pairs(board) == []


@pytest.mark.parametrize("command", ["ban", "forget"])
async def test_a_member_who_is_removed_leaves_nobody_waiting(site, board, command):
    await join(board, "Ann", "Mal")
    await site.output(command, "Mal", "--yes")
    assert (await pairs(board), await table(site)) == ([], [(1, "Ann", 3)])
    with pytest.raises(Refusal):
        await board.store.write(cup.join, board.ids["Mal"])
    await site.passes_check()


async def test_a_void_game_is_played_again_and_a_strike_reaches_the_cup(site, board):
    await join(board, "Ann", "Bob")
    await finish(board, first := (await games(board))[0])
    await site.output("void", first.id, "--yes")
    assert (await table(site), await pairs(board)) == ([], ["Bob v Ann"])
    await finish(board, *await games(board))
    assert await pairs(board) == ["Ann v Bob"]
    await site.output("void", first.id, "--undo", "--yes")
    assert (await table(site), await pairs(board)) == ([(1, "Bob", 6), (2, "Ann", 2)], [])
    await site.output("strike", "Bob", "cup", "--yes")
    assert await table(site) == [(1, "Ann", 2)]
    await site.passes_check()


async def test_a_second_handle_earns_nothing_once_it_is_merged(site, board):
    await join(board, "Ann", "Bob", "Bobby")
    while playing := await games(board):
        await finish(board, playing[0], HIGH, HIGH)
    await site.output("merge", "Bobby", "Bob", "--yes")
    assert sorted(await table(site)) == [(1, "Ann", 4), (1, "Bob", 4)]
    assert await pairs(board) == []
    await site.passes_check()


async def test_a_loss_on_time_puts_a_member_out_unless_the_clock_was_wrong(site, board):
    await join(board, "Ann", "Bob")
    await board.pass_days("2041-01-11", 10)
    assert await table(site) == [(1, "Ann", 3), (2, "Bob", 0)]
    assert await board.store.read(cup.members) == [board.ids["Ann"]]
    await board.set_clock("2041-01-11 09:00")
    assert (await table(site), len(await board.store.read(cup.members))) == ([], 2)
    assert [match.log for match in await games(board)] == [""]
    await site.passes_check()


async def test_it_is_first_in_the_lobby_and_is_joined_with_one_key(site, pilot):
    ann = await (await pilot("Ann")).press("Z")
    assert ann.offered[0] == "The Cup"
    await ann.press("U", "J")
    assert "You are in" in ann.text
    bob = await (await pilot("Bob")).press("Z", "U", "J")
    assert "Your move against Ann" in bob.text
    await ann.comes_to_see("Waiting for Bob")
    await bob.press("G")
    assert "Your turn" in bob.text
    await ann.press("Q", "N")
    cy = await (await pilot("Cy")).press("Z")
    assert cy.offered[:2] == ["Join a game", "The Cup"]


async def test_a_merge_leaves_one_game_between_a_pair_and_no_word_of_the_rest(site, board, pilot):
    await join(board, "Ann", "Bob", "Bobby")
    await site.output("merge", "Bobby", "Bob", "--yes")
    assert await pairs(board) == ["Bob v Ann"]
    told = (await pilot("Bob")).text
    assert told.count("paired you") == 1 and "resigned" not in told


async def test_a_handle_that_throws_both_its_games_is_on_the_desk(site, board):
    await join(board, "Ann", "Sock")
    while playing := await games(board):
        await board.store.write(play.act, playing[0].id, board.ids["Sock"], RESIGN)
    assert "Sock may have thrown 2 games to Ann" in await site.output("desk")


async def test_somebody_who_was_away_is_told_in_order_and_of_no_finished_pairing(board, pilot):
    await join(board, "Ann", "Bob")
    await board.pass_days("2041-01-11", 10)
    told = (await pilot("Bob")).text
    assert "paired" not in told and told.index("You were late") < told.index("out of the Cup")
