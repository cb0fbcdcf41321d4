"""Storing a changed match, and telling every process that may be showing it."""

from door.matches import fair_play, pace, storage
from door.matches.match import Match, Phase, TableEvent
from door.matches.topics import INVITATION_TOPIC, LOBBY_TOPIC, Summons, match_topic, summon
from door.scores import news
from door.store.transaction import Transaction


def save(tx: Transaction, before: Match, after: Match) -> Match:
    after = after._replace(version=before.version + 1)
    if after.game.most_seats == 1:  # It has no clock, and nobody else can be watching.
        storage.update(tx, before, after)
        return after
    if pace.restarts_clock(before, after):
        after = after._replace(deadline=pace.fresh_deadline(tx, after))
    if after.phase is Phase.WAITING and not after.people():
        return discard(tx, before)
    if after.phase is Phase.WAITING and after.people() != before.people():
        after = after._replace(is_unrated=fair_play.is_unrated(tx, after))
    storage.update(tx, before, after)
    _tell_everybody(tx, before, after)
    return after


def discard(tx: Transaction, match: Match) -> Match:
    """A table that has emptied, or a challenge that is void. Only its talk is kept."""
    tx.run("DELETE FROM matches WHERE id = ?", match.id)
    gone = Match(*match[:4], seats={}, phase=Phase.OVER, version=match.version + 1)
    _tell_everybody(tx, match, gone)
    for earlier in storage.each_readable(tx, filter(None, [match.previous_id])):
        asked = [
            one.event for one in earlier.recent if one.event.kind == TableEvent.ASKED_FOR_REMATCH
        ]
        gave_up = [event._replace(kind=TableEvent.GAVE_UP_ON_REMATCH) for event in asked[-1:]]
        save(tx, earlier, earlier.reporting(gave_up))
    return gone


def _tell_everybody(tx: Transaction, before: Match, after: Match) -> None:
    tx.broadcast(match_topic(after.id), storage.as_broadcast(after))
    if _as_listed(after) != _as_listed(before):
        tx.broadcast(LOBBY_TOPIC)
    if _wants_players(after) != _wants_players(before):
        opener = after.seats[after.opener].name if _wants_players(after) else ""
        tx.broadcast(INVITATION_TOPIC, (after.id, opener, after.game.title))
    for place, seat in before.seats.items():
        if seat.is_pending and seat.player_id and after.seats.get(place) != seat:
            tx.broadcast(news.player_topic(seat.player_id))
    if after.pace.is_by_post and before.decision and not after.is_unanswered:
        _tell_correspondents(tx, before, after)


def _tell_correspondents(tx: Transaction, before: Match, after: Match) -> None:
    was, now = before.decision, after.decision
    if was and now and was.place != now.place and (player_id := after.seats[now.place].player_id):
        summon(tx, player_id, Summons.YOUR_VISIT, after.seats[was.place].name, after.game.title)
    elif now is None:
        for seat in after.seats.values():
            tx.broadcast(news.player_topic(seat.player_id or 0))


def _wants_players(match: Match) -> bool:
    is_open = bool(match.table) and match.phase is Phase.WAITING and not match.is_private
    return is_open and match.is_attended


def _as_listed(match: Match) -> object:
    names = [seat.name for seat in match.seats.values() if not seat.has_resigned]
    return match.table and (match.table, match.phase, match.is_private, names)
