"""Who is at a table: dropped lines, returns, withdrawals, and games that are put aside."""

from itertools import count

from door.matches import access, changes, play, storage
from door.matches.match import Match, Phase, TableEvent
from door.matches.summaries import IS_CONNECTED_SQL
from door.rules.absence import CALL_BACK, HANG_UP
from door.rules.game import Event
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
    seat = match.seats[place]
    event = Event(TableEvent.DECLINED if seat.is_pending else TableEvent.LEFT, place)
    after = match.reporting([event], seat.name)
    return changes.save(tx, match, after.with_seat(place, None))


def give_up_on_the_dropped(tx: Transaction, match: Match) -> Match:
    """Free the seats of dropped callers at a waiting table. They are told on their next call."""
    for place, seat in match.people().items():
        if seat.is_dropped:
            news.notify(tx, NewsKind.SEAT_LOST, seat.player_id, subject=match.game.name)
            match = vacate(tx, match, place)
    return match


def step_away(tx: Transaction, match_id: int, player_id: int) -> None:
    """They have left its screen by choice, so their next call does not open in it.

    A game against computers is put aside, and a seat at a waiting table is given up.
    """
    match = storage.find(tx, match_id)
    if match is None or not match.is_playing(player_id):
        return
    if match.phase is Phase.WAITING:
        vacate(tx, match, play.own_place(match, player_id))
        return
    _mark_left(tx, match_id, player_id, is_left=True)
    if match.table and not match.is_between_people:
        changes.save(tx, match, match._replace(table=None))


def _mark_left(tx: Transaction, match_id: int, player_id: int, *, is_left: bool) -> None:
    tx.run(
        "UPDATE seats SET is_left = ?1 WHERE match_id = ?2 AND +player_id = ?3 AND is_left != ?1",
        *(is_left, match_id, player_id),
    )


def resume(tx: Transaction, match_id: int, player_id: int) -> Match | None:
    """Bring a player back to a match. Returns None if it has closed meanwhile, or is damaged."""
    if (match := storage.find_or_retire(tx, match_id)) is None:
        return None
    access.require_sight(match, player_id)
    _mark_left(tx, match_id, player_id, is_left=False)
    if match.phase is Phase.PLAYING and needs_table(match) and match.is_playing(player_id):
        match = changes.save(tx, match, match._replace(table=free_table(tx)))
    return update(tx, match)


def needs_table(match: Match) -> bool:
    return match.table is None and match.pace.has_table


def free_table(tx: Transaction) -> int:
    taken = set(tx.rows("SELECT table_number FROM matches WHERE table_number NOT NULL"))
    return next(number for number in count(1) if (number,) not in taken)
