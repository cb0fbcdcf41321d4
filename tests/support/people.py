"""Players and games made straight in the store, for tests that are about something else."""

from door.matches import deadlines, lobby, play
from door.players import accounts, players, recognition
from door.players.players import Identity, Kind
from door.rules.game import RESIGN
from door.scores import contests
from tests.support.caller import PASSWORD


async def enrol(store, name, board="Test BBS"):
    return (await store.write(recognition.find_or_enrol, Identity(Kind.BBS, name, board))).id


async def account(store, handle):
    """With any handle at all, as release 1.0 allowed."""
    identity = Identity(Kind.ACCOUNT, handle)
    return (await store.write(players.enrol, identity, accounts.hash_password(PASSWORD))).id


def finish_groan(tx, player_id, score):
    match = lobby.play_alone(tx, "groan", player_id)
    state = match.game.rules.encode(match.state._replace(saved=score))
    tx.run("UPDATE matches SET state = ?, opening = ? WHERE id = ?", state, state, match.id)
    return play.act(tx, match.id, player_id, RESIGN)


async def scored(store, name, score):
    return await store.write(finish_groan, await enrol(store, name), score)


def close_season_as(tx, name):
    tx.run("UPDATE contests SET name = ? WHERE id = ?", name, contests.this_season(tx))
    contests.end_season(tx)
    deadlines.follow_the_date(tx)
