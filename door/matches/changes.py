"""Storing a changed match, and telling every process that may be showing it."""

from door.matches import pace, storage
from door.matches.match import Match, Phase
from door.matches.topics import INVITATION_TOPIC, LOBBY_TOPIC, match_topic
from door.store.transaction import Transaction


def save(tx: Transaction, before: Match, after: Match) -> Match:
    after = after._replace(version=before.version + 1)
    if after.game.most_seats == 1:  # It has no clock, and nobody else can be watching.
        storage.update(tx, before, after)
        return after
    if pace.restarts_clock(before, after):
        after = after._replace(deadline=pace.fresh_deadline(tx, after))
    if after.phase is Phase.WAITING and not after.people():
        after = after._replace(phase=Phase.OVER, table=None, seats={}, recent=())
        tx.run("DELETE FROM matches WHERE id = ?", after.id)
    else:
        storage.update(tx, before, after)
    tx.broadcast(match_topic(after.id), storage.as_broadcast(after))
    if _as_listed(after) != _as_listed(before):
        tx.broadcast(LOBBY_TOPIC)
    if before.phase is Phase.WAITING and after.phase is not Phase.WAITING:
        tx.broadcast(INVITATION_TOPIC, (after.id, "", ""))
    return after


def _as_listed(match: Match) -> object:
    names = [seat.name for seat in match.seats.values() if not seat.has_resigned]
    return match.table and (match.table, match.phase, names)
