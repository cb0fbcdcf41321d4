"""Storing a changed match, and telling every process that may be showing it."""

from door.matches import fair_play, storage
from door.matches.match import Match, Phase, TableEvent
from door.matches.topics import match_topic
from door.scores import news
from door.store.transaction import Transaction


def save(tx: Transaction, before: Match, after: Match) -> Match:
    after = after._replace(version=before.version + 1)
    if after.pace.restarts_clock(before, after):
        after = after._replace(deadline=after.pace.fresh_deadline(tx, after))
    if after.phase is Phase.WAITING and not after.people():
        return discard(tx, before)
    has_new_terms = after.people() != before.people() or after.options != before.options
    if after.phase is Phase.WAITING and has_new_terms:
        after = after._replace(is_unrated=fair_play.is_unrated(tx, after))
    changed = storage.update(tx, before, after)
    if after.game.most_seats > 1:  # Or nobody else can be looking.
        _tell_everybody(tx, before, after, changed)
    return after


def discard(tx: Transaction, match: Match) -> Match:
    """A table that has emptied, or a challenge that is void. Only its talk is kept."""
    tx.run("DELETE FROM matches WHERE id = ?", match.id)
    gone = tell_that_it_is_gone(tx, match)
    for earlier in storage.each_readable(tx, filter(None, [match.previous_id])):
        asked = [
            one.event for one in earlier.recent if one.event.kind == TableEvent.ASKED_FOR_REMATCH
        ]
        gave_up = [event._replace(kind=TableEvent.GAVE_UP_ON_REMATCH) for event in asked[-1:]]
        save(tx, earlier, earlier.reporting(gave_up))
    return gone


def tell_that_it_is_gone(tx: Transaction, match: Match) -> Match:
    gone = storage.gone(match)
    _tell_everybody(tx, match, gone, None)
    return gone


def _tell_everybody(tx: Transaction, before: Match, after: Match, changed: object) -> None:
    tx.broadcast(match_topic(after.id), changed)
    for place, seat in before.seats.items():
        if seat.is_pending and seat.player_id and after.seats.get(place) != seat:
            tx.broadcast(news.player_topic(seat.player_id))
    after.pace.tell(tx, before, after)
