"""Who is at a table: dropped lines, returns, and games that are put aside."""

from itertools import count

from door.core.absence import CALL_BACK, HANG_UP
from door.core.game import Event
from door.errors import Refusal
from door.matches import access, changes, play, storage
from door.matches.match import Match, Phase, TableEvent
from door.matches.summaries import IS_CONNECTED_SQL
from door.scores import news
from door.scores.news import NewsKind
from door.store.transaction import Transaction


def update(tx: Transaction, match: Match) -> Match:
    """Bring a table into line with which of its people are connected."""
    if match.table is None:
        return match
    connected = tx.rows(
        f"SELECT place FROM seats WHERE match_id = ? AND {IS_CONNECTED_SQL}", match.id
    )
    for place, seat in match.people().items():
        is_dropped = (place,) not in connected
        if is_dropped != seat.is_dropped and match.phase is not Phase.OVER:
            after = match.with_seat(place, seat._replace(is_dropped=is_dropped))
            match = changes.save(tx, match, after)
            if match.phase is Phase.PLAYING:
                match = play.apply(tx, match, place, HANG_UP if is_dropped else CALL_BACK)
    decision = match.decision
    if decision and decision.is_paused and not match.has_clock:
        match = changes.save(tx, match, match._replace(table=None))
    return match


def vacate(tx: Transaction, match: Match, place: int) -> Match:
    after = match.reporting([Event(TableEvent.LEFT, place)], match.seats[place].name)
    return changes.save(tx, match, after.with_seat(place, None))


def give_up_on_the_dropped(tx: Transaction, match: Match) -> Match:
    """At a waiting table. They are told on their next call."""
    for place, seat in match.people().items():
        if seat.is_dropped:
            news.report(tx, NewsKind.SEAT_LOST, seat.player_id, subject=match.game.name)
            match = vacate(tx, match, place)
    return match


def put_aside(tx: Transaction, match_id: int, player_id: int) -> Match:
    match = storage.load(tx, match_id)
    play.own_place(match, player_id)
    if match.is_between_people or match.phase is not Phase.PLAYING:
        raise Refusal("Only a game against computers alone can be put aside.")
    return changes.save(tx, match, match._replace(table=None))


def resume(tx: Transaction, match_id: int, player_id: int) -> Match | None:
    """None if it has closed meanwhile, or is damaged."""
    if (match := storage.find_or_retire(tx, match_id)) is None:
        return None
    access.require_sight(match, player_id)
    if match.phase is Phase.PLAYING and needs_table(match) and match.is_playing(player_id):
        match = changes.save(tx, match, match._replace(table=free_table(tx)))
    return update(tx, match)


def needs_table(match: Match) -> bool:
    return match.table is None and match.pace.has_table


def free_table(tx: Transaction) -> int:
    taken = set(tx.rows("SELECT table_number FROM matches WHERE table_number NOT NULL"))
    return next(number for number in count(1) if (number,) not in taken)
