"""What a choice is worth, whatever the player is after.

A `Goal` says what it is worth to stop, to zilch, and to be about to roll six dice. Any other roll
leads within five more to one of those three, so its worth is a small exact sum: the average, over
the rolls, of the best that each allows. Totals are in steps, and more worth is always better.
"""

from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple, Protocol

from door.games.zilch.odds.risk import zilch_chance
from door.games.zilch.odds.tables import ROLLS, STEP
from door.games.zilch.rules.position import Choice, Position
from door.games.zilch.rules.scoring import DICE, SIDES, keeps

GOALS_REMEMBERED = 48
WORTHS_REMEMBERED = 1000  # For each goal.


class Goal(Hashable, Protocol):
    def stop(self, total: int) -> float:
        """Minus infinity where stopping is not allowed."""

    def zilch(self) -> float: ...

    def roll_six(self, total: int) -> float: ...


class Option(NamedTuple):
    choice: Choice
    value: float


class _Roll(NamedTuple):
    chance: float
    keeps: tuple[tuple[int, int], ...]  # The dice left, and the steps gained.


def ranked(goal: Goal, position: Position) -> list[Option]:
    """Every legal choice with its worth, the best first."""
    return sorted(_options(goal, position), key=lambda option: -option.value)


def worth_of_rolling(goal: Goal, dice_count: int, total: int) -> float:
    return _lookahead(goal).roll(dice_count, total)


class _Lookahead:
    """Remembers only plain numbers: a cache of tuples would lengthen the collector's pauses."""

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._zilch = goal.zilch()
        self._rolling: dict[int, float] = {}
        self._best: dict[int, float] = {}

    def roll(self, dice_count: int, total: int) -> float:
        if dice_count == DICE:
            return self._goal.roll_six(total)
        if len(self._best) > WORTHS_REMEMBERED:
            self._rolling, self._best = {}, {}
        if (worth := self._rolling.get(key := total * DICE + dice_count)) is None:
            worth = self._rolling[key] = self._average(dice_count, total)
        return worth

    def _average(self, dice_count: int, total: int) -> float:
        return zilch_chance(dice_count) * self._zilch + sum(
            chance * max([self._stop_or_roll(left, total + gain) for left, gain in choices])
            for chance, choices in _scoring_rolls(dice_count)
        )

    def _stop_or_roll(self, dice_count: int, total: int) -> float:
        if (worth := self._best.get(key := total * DICE + dice_count)) is None:
            worth = self._best[key] = max(self._goal.stop(total), self.roll(dice_count, total))
        return worth


_lookahead = lru_cache(maxsize=GOALS_REMEMBERED)(_Lookahead)


def _options(goal: Goal, position: Position) -> Iterator[Option]:
    """In the order that settles ties: more points, then a free roll, then stopping."""
    lookahead = _lookahead(goal)
    for keep, points in keeps(position.dice):
        total, left = position.turn_points + points, position.dice_left(keep)
        options = [Option(Choice(keep, rolls_on=True), lookahead.roll(left, total // STEP))]
        if position.may_stop(total):
            is_worth_a_free_roll = left == DICE and position.rivals_to_play != 0
            stop = Option(Choice(keep, rolls_on=False), goal.stop(total // STEP))
            options.insert(is_worth_a_free_roll, stop)
        yield from options


@cache
def _scoring_rolls(dice_count: int) -> list[_Roll]:
    # Tabled because scoring every roll afresh would hold up the first answer.
    return [
        _Roll(ways / SIDES**dice, tuple((left, gain) for left, gain in enumerate(gains, 1) if gain))
        for dice, ways, *gains in map(ROLLS.read, range(ROLLS.size()))
        if dice == dice_count
    ]
