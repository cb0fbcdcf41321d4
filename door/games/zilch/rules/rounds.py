"""Whose turn is next, and when the game is over."""

from door.games.zilch.rules.table import SEATS, Phase, Table, Turn


def begin_turn(table: Table, place: int) -> Table:
    return table.with_seat(place, was_passed=False).but(
        current=place,
        turn=Turn(),
        turns=table.turns + 1,
        decisions=table.decisions + 1,
        is_hurried=table.is_hurried and not table[place].player,
    )


def end_turn(table: Table) -> Table:
    if table.turn.dice:
        table = table.but(last_turn=table.turn)
    table = review(_strike_off(table, table.current))
    if table.phase is Phase.OVER:
        return table
    for place in [(table.current + step) % SEATS for step in range(1, SEATS + 1)]:
        if _takes_a_turn(table, place):
            return begin_turn(table, place)
        if place in table.contenders() and (table.owed is None or place in table.owed):
            table = _strike_off(table.with_seat(place, was_passed=True), place)
    leaders = (p for p, seat in table.contenders().items() if seat.score == table.leading_score)
    return _finish(table, tuple(leaders))


def review(table: Table) -> Table:
    """Whether play goes on, waits or ends, now that somebody has come or gone."""
    if not table.is_under_way:
        return table
    contenders, people = table.contenders(), table.people()
    if len(contenders) == 1:
        [(place, last)] = contenders.items()
        has_walked_out = last.is_dropped and last.was_passed and table.owed is None
        return _finish(table, () if has_walked_out else (place,))
    if not people:
        return _finish(table, ())
    phase = Phase.PLAYING
    if all(seat.is_standing or seat.is_dropped for seat in people.values()):
        awaited = people if table.owed is None else people.keys() & table.owed
        if not all(people[place].is_standing for place in awaited):
            phase = Phase.PAUSED
        elif table.owed is None:
            return _finish(table, ())
    return table if phase is table.phase else table.but(phase=phase, decisions=table.decisions + 1)


def _takes_a_turn(table: Table, place: int) -> bool:
    seat = table.seats[place]
    if seat is None or seat.has_resigned or seat.is_standing:
        return False
    if seat.is_dropped and table.phase is not Phase.PAUSED:
        return False
    return table.owed is None or place in table.owed


def _strike_off(table: Table, place: int) -> Table:
    if table.owed is None:
        return table
    return table.but(owed=tuple(other for other in table.owed if other != place))


def _finish(table: Table, winners: tuple[int, ...]) -> Table:
    return table.but(phase=Phase.OVER, winners=winners, turn=Turn(), decisions=table.decisions + 1)
