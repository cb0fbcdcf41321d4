"""One turn solved backwards from its highest total, whatever the player is after.

Totals are in steps, and more worth is always better.
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from door.rules.zilch import tables
from door.rules.zilch.scoring import DICE, keeps, zilch_chance
from door.rules.zilch.state import Choice, Position
from door.rules.zilch.tables import MOST_STEPS, STEP

FREE_ROLL = 12  # About what six fresh dice add, for totals past the horizon.
PAST_THE_HORIZON = MOST_STEPS + FREE_ROLL
ROUNDING = 1 + 1e-7  # The tables are true to about this factor.


class Option(NamedTuple):
    choice: Choice
    worth: float


class SolvedTurn:
    def __init__(self, lowest: int, stops: Sequence[float], zilch: float, most: float) -> None:
        """`stops` is the worth of stopping at each total from `lowest` to `PAST_THE_HORIZON`.

        It is minus infinity where that is not allowed. Nothing is worth more than `most`.
        """
        self._lowest, self._stops = lowest, array("d", stops)
        self._lost = [zilch_chance(count + 1) * zilch for count in range(DICE)]
        self._best = array("d", self._solve(stops, most))

    def roll(self, dice_count: int, total: int) -> float:
        above = len(self._best) - DICE * (total + 1 - self._lowest)
        worths = self._best[above - DICE * MOST_STEPS : above]
        return tables.with_every_keep()[dice_count - 1].mean(worths) + self._lost[dice_count - 1]

    def options(self, position: Position) -> list[Option]:
        """Every legal choice, the best first. Ties go to more points, and then to stopping."""
        options = []
        for keep, points in keeps(position.dice):
            total = (position.turn_points + points) // STEP
            if (stop := self._stops[total - self._lowest]) > -inf:
                options.append(Option(Choice(keep, rolls_on=False), stop))
            rolling = self.roll(position.dice_left(keep), total)
            options.append(Option(Choice(keep, rolls_on=True), rolling))
        return sorted(options, key=lambda option: -round(option.worth, 9))

    def best_choice(self, position: Position) -> Choice:
        """As good as the first of the `options`, and only looked up."""
        found = []
        for keep, points in keeps(position.dice):
            row = (position.turn_points + points) // STEP - self._lowest
            worth = self._best[position.dice_left(keep) - 1 - DICE * (row + 1)]
            found.append((worth, points, keep, worth > self._stops[row]))
        _, _, keep, rolls_on = max(found)
        return Choice(keep, rolls_on)

    def _solve(self, stops: Sequence[float], most: float) -> list[float]:
        """The better of stopping and rolling 1 to 6 dice, for each total from the highest down.

        Two short cuts make it quick. They hold while more points are never worse, which stops
        being so only just under the target. Until a roll that can Zilch is worth taking, it is
        best to keep all that scores. And a roll that was not worth this much with more in hand is
        not worth it now.
        """
        horizon = len(stops) - PAST_THE_HORIZON
        best: list[float] = []
        for total in reversed(range(horizon, horizon + MOST_STEPS)):
            best += [stops[total]] * (DICE - 1) + [stops[total + FREE_ROLL]]
        offers, every_keep = tables.keeping_the_most(), tables.with_every_keep()
        bounds, is_rising = [most] * DICE, True
        for total in reversed(range(horizon)):
            stop = stops[total]
            is_rising = is_rising and stop <= stops[total + 1] * ROUNDING
            row = [stop] * DICE
            for index in range(DICE):
                if stop * ROUNDING < bounds[index] or not is_rising:
                    rolling = bounds[index] = offers[index].mean(best) + self._lost[index]
                    row[index] = rolling if rolling > stop else stop
            if not is_rising or max(row[:-1]) > stop:
                offers = every_keep
            best += row
        return best


# The most that can be expected of one turn, on the board and with no penalty in view.


SPAN = 200  # Steps: the totals that share one solution.
TOTALS = 1400  # How many are solved. Those beyond add less than a float can show.


def options(position: Position) -> list[Option]:
    """Each choice by its expected turn total."""
    return _solved(position.turn_points).options(position)


def expected(dice_count: int, turn_total: int) -> float:
    """The expected turn total of rolling that many dice, and then playing for the most points."""
    if not 1 <= dice_count <= DICE:
        raise ValueError(f"A roll has 1 to {DICE} dice, not {dice_count}.")
    return _solved(turn_total).roll(dice_count, turn_total // STEP)


def stop_threshold(dice_count: int) -> int | None:
    """The lowest turn total at which stopping beats rolling. Six dice are free."""
    if dice_count == DICE:
        return None
    totals = range(0, STEP * SPAN, STEP)
    return totals[bisect_left(totals, True, key=lambda total: total >= expected(dice_count, total))]


def _solved(turn_total: int) -> SolvedTurn:
    if turn_total < 0 or turn_total % STEP:
        raise ValueError(f"A turn total is 0 or more, and a multiple of {STEP}: not {turn_total}.")
    return _solved_from(turn_total // STEP // SPAN * SPAN)


@lru_cache(maxsize=4)
def _solved_from(lowest: int) -> SolvedTurn:
    return SolvedTurn(lowest, range(lowest * STEP, (lowest + TOTALS) * STEP, STEP), 0, inf)
