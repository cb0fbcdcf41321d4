"""Who may see, hear or join a match. Every read, broadcast and reconnect asks `of`."""

from typing import NamedTuple

from door.errors import Refusal
from door.matches import storage
from door.matches.match import Match, Phase
from door.players import players
from door.reasons import Reason
from door.store.transaction import Transaction


class Access(NamedTuple):
    may_see: bool  # Covers its seats, dice and moves, and hearing and speaking there.
    bar_to_joining: str = ""  # A `Reason`, or empty. A full table is checked elsewhere.


def of(match: Match, player_id: int) -> Access:
    place = match.place_of(player_id)
    if place is not None:  # A challenger's score is hidden until the challenge is accepted.
        return Access(match.pace.has_table or not match.seats[place].is_pending)
    if not match.pace.has_table:
        is_open = any(seat.is_pending and not seat.player_id for seat in match.seats.values())
        may_accept = is_open and player_id not in match.removed
        return Access(False, "" if may_accept else Reason.NOT_YOUR_GAME)
    if player_id in match.removed:
        return Access(
            not match.is_private,
            Reason.PRIVATE_TABLE if match.is_private else Reason.REMOVED_FROM_TABLE,
        )
    if match.is_private:
        return Access(False, "" if player_id in match.last_players else Reason.PRIVATE_TABLE)
    return Access(True)


def as_seen_by(match: Match, player_id: int) -> Match:
    """To one who may not see it, it is an empty table that says only that it is private."""
    if not match.seats or of(match, player_id).may_see:
        return match
    return Match(*match[:4], {}, Phase.OVER, match.table, version=match.version, is_private=True)


def view(tx: Transaction, match_id: int, player_id: int) -> Match:
    return require_sight(storage.load(tx, match_id), player_id)


def view_record(tx: Transaction, match_id: int, player_id: int) -> Match:
    """The match, for its result, review or replay.

    Anybody may see a finished one, unless it was private or one of its players is banned.
    """
    match = storage.find(tx, match_id)
    if match is None or match.phase is Phase.WAITING:
        raise Refusal(Reason.NO_SUCH_RECORD)
    if match.place_of(player_id) is not None:
        return require_sight(match, player_id)
    ids = [seat.player_id for seat in match.seats.values() if seat.player_id]
    is_hidden = match.is_private or any(players.get(tx, one).is_banned for one in ids)
    if is_hidden or match.phase is not Phase.OVER:
        raise Refusal(Reason.NO_SUCH_RECORD)
    return match


def require_sight(match: Match, player_id: int) -> Match:
    if not of(match, player_id).may_see:
        raise Refusal(Reason.PRIVATE_TABLE if match.is_private else Reason.NOT_YOUR_GAME)
    return match


def require_welcome(match: Match, player_id: int) -> None:
    if bar := of(match, player_id).bar_to_joining:
        raise Refusal(bar)


def shut_out(tx: Transaction, match: Match, player_id: int) -> Match:
    tx.run("INSERT OR IGNORE INTO removals VALUES (?, ?)", match.id, player_id)
    return match._replace(removed=match.removed | {player_id})


def let_back(tx: Transaction, match: Match, player_id: int) -> Match:
    tx.run("DELETE FROM removals WHERE (match_id, player_id) = (?, ?)", match.id, player_id)
    return match._replace(removed=match.removed - {player_id})
