"""One choice, set against the best that there was."""

from typing import NamedTuple

from door.core.game import Action
from door.games.zilch.odds import analysis
from door.games.zilch.odds.analysis import Measure
from door.games.zilch.rules.position import Choice, Position, position_at
from door.games.zilch.rules.state import ROLL, STOP, ZilchState

# Choices that are closer than this to the best are not held against anybody.
TOLERANCE = {Measure.POINTS: 0.5, Measure.TURNS: 0.005, Measure.CHANCE: 0.001}


class Verdict(NamedTuple):
    measure: Measure
    choice: Choice
    best: Choice
    cost: float

    @property
    def is_mistake(self) -> bool:
        return self.cost > TOLERANCE[self.measure]


def of_action(state: ZilchState, action: Action) -> Verdict | None:
    if action not in (ROLL, STOP) or not state.turn.dice:
        return None
    return judge(position_at(state), Choice(tuple(sorted(state.turn.selection)), action == ROLL))


def judge(position: Position, choice: Choice) -> Verdict | None:
    """None with no odds, or no alternative."""
    advice = analysis.advise(position)
    if advice is None or len(advice.options) == 1:
        return None
    best = advice.options[0]
    cost = abs(dict(advice.options)[choice] - best.value)
    return Verdict(advice.measure, choice, best.choice, cost)
