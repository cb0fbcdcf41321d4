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
from door.rules.zilch.scoring import DICE, STANDARD, STEP, RuleSet
from door.rules.zilch.state import Choice, Position

FREE_ROLL = 12  # About what six fresh dice add where they cannot Zilch, past the horizon.
ROUNDING = 1 + 1e-7  # The tables are true to about this factor.


class Option(NamedTuple):
    choice: Choice
    worth: float


def past_the_horizon(rules: RuleSet) -> int:
    """The totals beyond those that are solved, at which a roll can land."""
    return tables.offers(rules).most_steps + FREE_ROLL


class SolvedTurn:
    def __init__(
        self, rules: RuleSet, lowest: int, stops: Sequence[float], zilch: float, most: float
    ) -> None:
        """`stops` is the worth of stopping at each total from `lowest` to `past_the_horizon`.

        It is minus infinity where that is not allowed. Nothing is worth more than `most`.
        """
        self._rules, self._offers = rules, tables.offers(rules)
        self._lowest, self._stops = lowest, array("d", stops)
        self._lost = [rules.zilch_chance(count + 1) * zilch for count in range(DICE)]
        self._best = array("d", self._solve(stops, most))

    def roll(self, dice_count: int, total: int) -> float:
        above = len(self._best) - DICE * (total + 1 - self._lowest)
        worths = self._best[above - DICE * self._offers.most_steps : above]
        return self._offers.every_keep[dice_count - 1].mean(worths) + self._lost[dice_count - 1]

    def options(self, position: Position) -> list[Option]:
        """Every legal choice, the best first. Ties go to more points, and then to stopping."""
        options = []
        for keep, points in self._rules.keeps(position.dice):
            total = (position.turn_points + points) // STEP
            if (stop := self._stops[total - self._lowest]) > -inf:
                options.append(Option(Choice(keep, rolls_on=False), stop))
            rolling = self.roll(position.dice_left(keep), total)
            options.append(Option(Choice(keep, rolls_on=True), rolling))
        return sorted(options, key=lambda option: -round(option.worth, 9))

    def best_choice(self, position: Position) -> Choice:
        """As good as the first of the `options`, and only looked up."""
        found = []
        for keep, points in self._rules.keeps(position.dice):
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
        not worth it now. The first is sure only under the standard rules.
        """
        horizon = len(stops) - past_the_horizon(self._rules)
        every_keep, most_points, most_steps = self._offers
        free_roll = 0 if self._rules.zilch_chance(DICE) else FREE_ROLL
        best: list[float] = []
        for total in reversed(range(horizon, horizon + most_steps)):
            best += [stops[total]] * (DICE - 1) + [stops[total + free_roll]]
        offers = most_points if self._rules == STANDARD else every_keep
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
HORIZON = 1228  # How many are solved. Those beyond add less than a float can show.


def options(position: Position) -> list[Option]:
    """Each choice by its expected turn total."""
    return _solved(position.race.rules, position.turn_points).options(position)


def expected(dice_count: int, turn_total: int, rules: RuleSet = STANDARD) -> float:
    """The expected turn total of rolling that many dice, and then playing for the most points."""
    if not 1 <= dice_count <= DICE:
        raise ValueError(f"A roll has 1 to {DICE} dice, not {dice_count}.")
    return _solved(rules, turn_total).roll(dice_count, turn_total // STEP)


def stop_threshold(dice_count: int, rules: RuleSet = STANDARD) -> int | None:
    """The lowest turn total at which stopping beats rolling. None where the roll cannot Zilch."""

    def is_enough(total: int) -> bool:
        return total >= max(rules.least_bank, expected(dice_count, total, rules))

    if not rules.zilch_chance(dice_count):
        return None
    totals = range(0, STEP * SPAN, STEP)
    while not is_enough(totals[-1]):
        totals = range(totals.stop, 2 * totals.stop, STEP)
    return totals[bisect_left(totals, True, key=is_enough)]


def _solved(rules: RuleSet, turn_total: int) -> SolvedTurn:
    if turn_total < 0 or turn_total % STEP:
        raise ValueError(f"A turn total is 0 or more, and a multiple of {STEP}: not {turn_total}.")
    return _solved_from(rules, turn_total // STEP // SPAN * SPAN)


@lru_cache(maxsize=4)
def _solved_from(rules: RuleSet, lowest: int) -> SolvedTurn:
    horizon = max(HORIZON, SPAN + 2 * past_the_horizon(rules))
    totals = range(lowest * STEP, (lowest + horizon + past_the_horizon(rules)) * STEP, STEP)
    stops = [total if total >= rules.least_bank else -inf for total in totals]
    return SolvedTurn(rules, lowest, stops, 0, inf)
