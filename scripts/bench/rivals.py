"""Players for the Master to be measured against, besides the door's own."""

from functools import cache
from math import inf

from door.rules.zilch import ENTRY, points, winning
from door.rules.zilch.points import SolvedTurn
from door.rules.zilch.scoring import STANDARD, STEP
from door.rules.zilch.state import Choice, Position


def best_points(position: Position) -> Choice:
    """Play for the best expected turn total, but on a last turn to win."""
    if position.race.is_last_turn:
        return winning.best_choice(position)
    return _for_points(0 if position.race.own.is_on_board else ENTRY).best_choice(position)


@cache
def _for_points(entry: int) -> SolvedTurn:
    totals = range(0, points.TOTALS * STEP, STEP)
    return SolvedTurn(STANDARD, 0, [total if total >= entry else -inf for total in totals], 0, inf)
