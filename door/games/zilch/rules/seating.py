"""Coming to a table, and going from it."""

from door.core.dice import Dice
from door.errors import Refusal
from door.games.zilch.rules import rounds
from door.games.zilch.rules.table import SEATS, Deed, Phase, Seat, Table

# Newcomers fill the table from the middle outwards, facing one another.
_FILLING_ORDER = (2, 8, 3, 9, 1, 7, 4, 10, 0, 6, 5, 11)


def join(table: Table, seat: Seat) -> Table:
    _require_waiting(table, "That game has begun. You can watch it, and join the next.")
    if seat.player and table.place_of(seat.player) is not None:
        return table
    for place in _FILLING_ORDER:
        if table.seats[place] is None:
            return table.seating(place, seat).noting(Deed.JOINED, place)
    raise Refusal(f"That table is full: it has only {SEATS} seats.")


def move(table: Table, place: int, new_place: int) -> Table:
    _require_waiting(table, "Seats are fixed once the game has begun.")
    if new_place != place and (taken := table.seats[new_place]):
        raise Refusal(f"{taken.name} has that seat.")
    return table.seating(place, None).seating(new_place, table[place])


def start(table: Table, dice: Dice) -> Table:
    _require_waiting(table, "The game has already begun.")
    places = list(table.contenders())
    if len(places) < 2:
        raise Refusal("It takes two. Wait for somebody, or press C to add a computer player.")
    first = places[dice(1, len(places))[0] - 1]
    return rounds.begin_turn(table.but(phase=Phase.PLAYING), first).noting(Deed.STARTED, first)


def leave(table: Table, place: int) -> Table:
    _require_waiting(table, "The game has just begun. Leaving now would be resigning.")
    return table.noting(Deed.LEFT, place).seating(place, None)


def resign(table: Table, place: int) -> Table:
    if not table.is_under_way:
        return table
    return _step_away(table.with_seat(place, has_resigned=True), place, Deed.RESIGNED)


def stand(table: Table, place: int) -> Table:
    if not table.is_under_way:
        raise Refusal("You can stand up only during a game.")
    return _step_away(table.with_seat(place, is_standing=True), place, Deed.STOOD)


def sit(table: Table, place: int) -> Table:
    seated = table.with_seat(place, is_standing=False, timeouts=0)
    return rounds.review(seated.noting(Deed.SAT, place))


def call_roll(table: Table, connected: set[int]) -> Table:
    """Bring the seats into line with which players are connected."""
    for place, seat in table.people().items():
        is_dropped = seat.player not in connected
        if is_dropped and table.phase is Phase.WAITING:
            table = leave(table, place)
        elif is_dropped != seat.is_dropped and table.is_under_way:
            table = table.with_seat(place, is_dropped=is_dropped)
            table = table.noting(Deed.DROPPED if is_dropped else Deed.RETURNED, place)
    return rounds.review(table)


def stop_waiting(table: Table) -> Table:
    """Nobody came back to a paused table."""
    for place, seat in table.people().items():
        table = table.with_seat(place, is_standing=seat.is_standing or seat.is_dropped)
    return rounds.end_turn(table) if table[table.current].player else rounds.review(table)


def _step_away(table: Table, place: int, deed: Deed) -> Table:
    table = table.noting(deed, place)
    return rounds.end_turn(table) if place == table.current else rounds.review(table)


def _require_waiting(table: Table, otherwise: str) -> None:
    if table.phase is not Phase.WAITING:
        raise Refusal(otherwise)
