"""The Master: a computer player who watches the scores.

For most turns it follows a *plan*: the chance of winning after stopping or rolling at each turn
total, from the two-player game solved on a grid of scores. It takes the plan nearest to its own
score and that of its best rival. So it gambles when behind, is careful when ahead or near a reset,
and does not end the game with a lead that is too thin. This is close to the best play for two, but
it is not exact, and with more players or other rules it is only a good guess.
"""

from bisect import bisect_left
from dataclasses import dataclass
from math import prod

from door.games.zilch.odds.goals import MostPoints, PassTheLeader, chance_of_making
from door.games.zilch.odds.lookahead import Goal, ranked
from door.games.zilch.odds.tables import (
    HIGHEST_ENTRY,
    PLAN_TOTALS,
    PLANS,
    STEP,
    TARGET,
    plan_record,
    steps_to_reach,
)
from door.games.zilch.rules.position import Choice, Position
from door.games.zilch.rules.scoring import DICE, keeps

STOP = 0  # A plan's first row. The others are numbered by the dice to roll.
FREE_ROLL = 10  # About how many steps six fresh dice add.


def choose(position: Position) -> Choice:
    if position.is_on_board and not position.is_last_turn:
        return _follow_plan(position)
    return ranked(_goal(position), position)[0].choice


@dataclass(frozen=True)
class _PassAndHold:
    """The chance of taking the lead and keeping it from those with a turn to come."""

    passing: PassTheLeader
    leads: tuple[int, ...]  # Over each of them, before this turn.

    def stop(self, total: int) -> float:
        return self.passing.stop(total) * self._holding(total)

    def zilch(self) -> float:
        return self.passing.zilch() * self._holding(0)

    def roll_six(self, total: int) -> float:
        likely_total = max(total, self.passing.needed) + FREE_ROLL
        return self.passing.roll_six(total) * self._holding(likely_total)

    def _holding(self, total: int) -> float:
        return prod(1 - chance_of_making(lead + total + 1) for lead in self.leads)


def _goal(position: Position) -> Goal:
    if not position.is_last_turn:
        return MostPoints(min(steps_to_reach(position.entry), HIGHEST_ENTRY))
    passing = PassTheLeader.at(position)
    if not position.rivals_to_play:
        return passing
    chasers = position.rivals[: position.rivals_to_play]
    return _PassAndHold(passing, tuple((position.score - rival) // STEP for rival in chasers))


def _follow_plan(position: Position) -> Choice:
    score = _as_if_standard(position.score, position.target)
    rival = _as_if_standard(max(position.rivals, default=0), position.target)
    plan = PLANS.read(plan_record(score, rival, position.zilches if position.score else 0))
    choices = []
    for keep, points in keeps(position.dice):
        total, left = (position.turn_points + points) // STEP, position.dice_left(keep)
        stopping, rolling = _worth(plan, STOP, total), _worth(plan, left, total)
        rolls_on = rolling > stopping or (rolling == stopping and left == DICE)
        choices.append((max(stopping, rolling), points, keep, rolls_on))
    _, _, keep, rolls_on = max(choices)
    return Choice(keep, rolls_on)


def _as_if_standard(score: int, target: int) -> int:
    """A score as far from the standard target. A long game lingers at halfway until its end."""
    return max(TARGET - steps_to_reach(target - score), min(score // STEP, TARGET // 2))


def _worth(plan: tuple[int, ...], row: int, total: int) -> float:
    """Read along a straight line between the two nearest tabled totals."""
    total = min(total, PLAN_TOTALS[-1])
    column = bisect_left(PLAN_TOTALS, total, 1)
    low, high = PLAN_TOTALS[column - 1], PLAN_TOTALS[column]
    at = row * len(PLAN_TOTALS) + column
    return plan[at - 1] + (plan[at] - plan[at - 1]) * (total - low) / (high - low)
