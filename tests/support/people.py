"""Players and games made straight in the store, for tests that are about something else."""

from door.players import players
from door.players.players import Identity, Kind
from door.store import groan


async def enrol(store, name, board="Test BBS"):
    return (await store.write(players.find_or_enrol, Identity(Kind.BBS, name, board))).id


def finish_groan(tx, player_id, score):
    groan.begin_or_resume(tx, player_id)
    tx.run("UPDATE groan_in_play SET saved = ? WHERE player_id = ?", score, player_id)
    return groan.resign(tx, player_id).result


async def scored(store, name, score):
    return await store.write(finish_groan, await enrol(store, name), score)
