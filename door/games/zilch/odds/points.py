"""The most that can be expected of one turn, on the board and with no penalty in view."""

from bisect import bisect_left
from functools import lru_cache
from math import inf

from door.errors import Refusal
from door.games.zilch.odds.tables import STEP
from door.games.zilch.odds.turn import Option, SolvedTurn
from door.games.zilch.rules.position import Position
from door.games.zilch.rules.scoring import DICE

SPAN = 200  # Steps: the totals that share one solution.
TOTALS = 1400  # How many are solved. Those beyond add less than a float can show.


def options(position: Position) -> list[Option]:
    """Each choice by its expected turn total."""
    return _solved(position.turn_points).options(position)


def expected(dice_count: int, turn_total: int) -> float:
    """The expected turn total of rolling that many dice, and then playing for the most points."""
    if not 1 <= dice_count <= DICE:
        raise Refusal(f"A roll has 1 to {DICE} dice, not {dice_count}.")
    return _solved(turn_total).roll(dice_count, turn_total // STEP)


def stop_threshold(dice_count: int) -> int | None:
    """The lowest turn total at which stopping beats rolling. Six dice are free."""
    if dice_count == DICE:
        return None
    totals = range(0, STEP * SPAN, STEP)
    return totals[bisect_left(totals, True, key=lambda total: total >= expected(dice_count, total))]


def _solved(turn_total: int) -> SolvedTurn:
    if turn_total < 0 or turn_total % STEP:
        raise Refusal(f"A turn total is 0 or more, and a multiple of {STEP}: not {turn_total}.")
    return _solved_from(turn_total // STEP // SPAN * SPAN)


@lru_cache(maxsize=4)
def _solved_from(lowest: int) -> SolvedTurn:
    return SolvedTurn(lowest, range(lowest * STEP, (lowest + TOTALS) * STEP, STEP), 0, inf)
