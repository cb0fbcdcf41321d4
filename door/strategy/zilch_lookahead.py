"""What a choice is worth, whatever the player is after.

A `Goal` says what it is worth to stop, to zilch, and to be about to roll six dice. Any other roll
leads within five more to one of those three, so its worth is a small exact sum: the average, over
the rolls, of the best that each allows. Totals are in steps, and more worth is always better.
"""

from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple, Protocol

from door.rules.zilch.position import Choice, Position
from door.rules.zilch.scoring import DICE, SIDES, keeps
from door.strategy.zilch_risk import zilch_chance
from door.strategy.zilch_tables import ROLLS, STEP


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
    if dice_count == DICE:
        return goal.roll_six(total)
    return zilch_chance(dice_count) * goal.zilch() + sum(
        chance * max([_worth(goal, left, total + gain) for left, gain in choices])
        for chance, choices in _scoring_rolls(dice_count)
    )


def _options(goal: Goal, position: Position) -> Iterator[Option]:
    """In the order that settles ties: more points, then a free roll, then stopping."""
    for keep, points in keeps(position.dice):
        total, left = position.turn_points + points, position.dice_left(keep)
        options = [Option(Choice(keep, rolls_on=True), _rolling(goal, left, total // STEP))]
        if position.may_stop(total):
            is_worth_a_free_roll = left == DICE and position.rivals_to_play != 0
            stop = Option(Choice(keep, rolls_on=False), goal.stop(total // STEP))
            options.insert(is_worth_a_free_roll, stop)
        yield from options


_rolling = lru_cache(maxsize=4096)(worth_of_rolling)


@lru_cache(maxsize=8192)
def _worth(goal: Goal, dice_count: int, total: int) -> float:
    return max(goal.stop(total), worth_of_rolling(goal, dice_count, total))


@cache
def _scoring_rolls(dice_count: int) -> list[_Roll]:
    # Tabled because scoring every roll afresh would hold up the first answer.
    return [
        _Roll(ways / SIDES**dice, tuple((left, gain) for left, gain in enumerate(gains, 1) if gain))
        for dice, ways, *gains in map(ROLLS.read, range(ROLLS.size()))
        if dice == dice_count
    ]
