"""What one roll of Groan's dice can do, counted from the rules themselves."""

from collections import Counter
from itertools import product

from door.games.groan.rules import DICE, SIDES, Outcome, judge

_ROLLS = [judge(faces) for faces in product(range(1, SIDES + 1), repeat=DICE)]
_OUTCOMES = Counter(outcome for outcome, _ in _ROLLS)
_SCORES = Counter(points for _, points in _ROLLS if points)

WIN = _OUTCOMES[Outcome.JACKPOT] / len(_ROLLS)
ONE_GROAN = _OUTCOMES[Outcome.ONE_GROAN] / len(_ROLLS)
TWO_GROANS = _OUTCOMES[Outcome.TWO_GROANS] / len(_ROLLS)
THREE_GROANS = _OUTCOMES[Outcome.THREE_GROANS] / len(_ROLLS)

#: The chance of each number of points, and of scoring any.
POINTS = {points: count / len(_ROLLS) for points, count in sorted(_SCORES.items())}
SCORING = sum(POINTS.values())
MEAN_POINTS = sum(points * chance for points, chance in POINTS.items()) / SCORING


def break_even(jackpot: int) -> float:
    """The Hi-Score at which three GROANs cost as much as a roll brings in: 3,213 plus the pot."""
    return (SCORING * MEAN_POINTS + WIN * jackpot) / THREE_GROANS
