"""How a match is stored: what it costs, and what a process makes of one that it cannot play."""

import json
import sys

import pytest

from door.games import GAMES
from door.matches import chores, history, lobby, play, post, replay, seating, storage, summaries
from door.players import presence
from door.rules.game import RESIGN, Action
from door.rules.zilch import turns
from door.rules.zilch.state import ROLL, SELECT
from door.scores import honours
from door.scores.opening import open_store
from door.settings import Settings
from tests.support import sprint
from tests.support.people import enrol
from tests.support.rigged import scripted


def never_bank(tx, match, moves):
    for _ in range(moves):
        turn = match.state.turn
        is_to_select = turn.dice and not turn.selected
        action = Action(SELECT, turns.most_points(match.state)) if is_to_select else ROLL
        match = play.apply(tx, match, match.state.current, action)
    return match


async def test_a_broadcast_is_no_longer_late_in_a_match_than_early(site, board):
    match, longest = await board.challenge("Ann", "Bob", ["555234"] * 5), []
    for moves in (100, 3000):
        match = await board.store.write(never_bank, match, moves)
        longest += site.sql("SELECT max(length(body)) FROM broadcasts")[0]
    assert len(match.log) > 10_000 and longest[1] < 1.2 * longest[0] < 1000


async def test_a_feat_in_a_challengers_first_visit_counts(board):
    match = await board.challenge("Ann", "Bob", ["111111", *["555234"] * 4])
    await board.store.write(play.act, match.id, board.ids["Bob"], RESIGN)
    assert (await board.store.read(honours.card, board.ids["Ann"], 0)).feats


async def two_sprints(site):
    """The first is over."""
    dice = scripted("4", "4")
    async with open_store(site.data_dir, Settings(), sprint.WITH_SPRINT, dice) as store:
        ann, bob = await enrol(store, "Ann"), await enrol(store, "Bob")
        for _ in range(2):
            match = await store.write(post.challenge, "sprint", ann, bob)
            await store.write(play.act, match.id, ann, sprint.ROLL)
            await store.write(post.accept, match.id, bob)
        await store.write(play.act, 1, bob, RESIGN)
    return ann, bob


async def test_a_later_version_of_a_game_reads_its_history_and_plays_on(site, monkeypatch):
    ann, bob = await two_sprints(site)
    monkeypatch.setattr(sprint.Sprint, "version", 2)
    monkeypatch.setattr(sprint.Sprint, "encode", lambda _, state: json.dumps({"is": state}))
    monkeypatch.setattr(
        sprint.Sprint,
        "decode",
        lambda _, text, version: tuple(json.loads(text)["is"] if version > 1 else json.loads(text)),
    )
    async with open_store(site.data_dir, Settings(), sprint.WITH_SPRINT, scripted("3")) as store:
        [finished] = await store.read(history.finished, ann)
        await store.write(play.act, 2, bob, sprint.ROLL)
        played_on = await store.read(storage.load, 2)
    assert finished.points() == {0: 10, 1: 0}
    assert replay.moves(played_on)[-1].after == played_on.state == (0, 4, 3)


async def test_a_process_that_lacks_a_game_leaves_its_matches_alone(site):
    _, bob = await two_sprints(site)
    site.sql("UPDATE matches SET due = 0 WHERE id = 2")
    before = site.sql("SELECT * FROM matches"), site.sql("SELECT * FROM standings")
    async with open_store(site.data_dir, Settings(), GAMES) as store:
        await chores.keep_time(store)
        store.post(chores.restart_clocks_after_outage)
        with pytest.raises(storage.Unsupported):
            await store.write(storage.find_or_retire, 2)
        assert await store.read(history.of_player, bob, 0, 10) == ([], 1)
    await site.output("recount")
    await site.passes_check()
    assert (site.sql("SELECT * FROM matches"), site.sql("SELECT * FROM standings")) == before


async def test_an_import_is_made_with_the_lock_free_and_costs_no_roll(site, store, monkeypatch):
    (site.directory / "slow_library.py").write_text(
        "import sqlite3\n"
        f"db = sqlite3.connect({str(site.database)!r}, timeout=0)\n"
        "db.execute('BEGIN IMMEDIATE')\n"
        "db.close()\n"
    )
    monkeypatch.syspath_prepend(site.directory)
    site.load_dice("1", "2")

    def command(tx):
        faces = tx.dice(1, 6)
        __import__("slow_library")
        return faces

    assert await store.write(command) == (1,)
    assert sys.modules.pop("slow_library")
    assert await store.write(lambda tx: tx.dice(1, 6)) == (2,)


async def test_a_waiting_table_is_not_announced_under_the_name_of_somebody_only_invited(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")

    def invite_and_open_to_all(tx):
        presence.sign_on(tx, presence.Process("test", 0), presence.CallRecord("a", ann, "", "", 0))
        match = lobby.open_for(tx, "zilch", ann, bob)
        seating.move(tx, match.id, ann, 11)
        lobby.set_private(tx, match.id, ann, False)
        return summaries.invitations(tx)

    [(_, host, _)] = await board.store.write(invite_and_open_to_all)
    assert host == "Ann"
