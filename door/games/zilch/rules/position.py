"""All that matters to one choice in Zilch, without the furniture of a table."""

from typing import NamedTuple

from door.games.zilch.rules.scoring import DICE, Faces
from door.games.zilch.rules.table import Table


class Position(NamedTuple):
    """A player has rolled, and must choose."""

    dice: Faces
    turn_points: int = 0  # From the earlier rolls of this turn.
    score: int = 0
    is_on_board: bool = True
    zilches: int = 0
    rivals: tuple[int, ...] = ()  # The others' scores, in the order that they play next.
    rivals_to_play: int | None = None  # In the final round, how many of them have a turn left.
    target: int = 10_000
    entry: int = 500

    @property
    def is_last_turn(self) -> bool:
        return self.rivals_to_play is not None

    def may_stop(self, turn_total: int) -> bool:
        return self.is_on_board or turn_total >= self.entry

    def dice_left(self, keep: Faces) -> int:
        return len(self.dice) - len(keep) or DICE


class Choice(NamedTuple):
    keep: Faces  # Sorted.
    rolls_on: bool


def position_at(table: Table) -> Position:
    seat = table[table.current]
    others = {place: rival for place, rival in table.contenders().items() if place != table.current}
    order = sorted(others, key=lambda place: (place < table.current, place))
    return Position(
        table.turn.dice,
        table.turn.points,
        seat.score,
        seat.is_on_board,
        seat.zilches,
        tuple(others[place].score for place in order),
        None if table.owed is None else len(others.keys() & table.owed),
        table.rules.target,
        table.rules.entry,
    )
