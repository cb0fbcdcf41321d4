"""Solves one Groan position from scratch, in plain Python and a few seconds.

It works up from the last turn. For one Hi-Score, each Current depends only on larger ones and on
the turn before, so a column of values fills from the top down. Every Current is solved. Hi-Scores
are sampled, closely where the game is likely to go, as the value is all but straight in between.
"""

from collections import Counter
from itertools import pairwise, product
from operator import itemgetter, mul

from door.rules.groan.turns import DICE, SIDES, GroanState, Outcome, judge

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


_HEADROOM = max(POINTS)
_WEIGHTS = tuple(POINTS.values())
# A column grows by appending ever smaller Currents, so `points` more is `points` from its end.
_after_scoring = itemgetter(*(-points for points in POINTS))


class _Fresh:
    """The value of a turn's positions with Current at 0, for every Hi-Score."""

    def __init__(self, samples: dict[int, float]) -> None:
        self._values = [
            start + (end - start) * step / (high - low)
            for (low, start), (high, end) in pairwise(samples.items())
            for step in range(high - low)
        ]

    def at(self, saved: int) -> float:
        return self._values[saved] if saved < len(self._values) else saved  # Up there, one quits.

    def span(self, first: int, count: int) -> list[float]:
        known = self._values[first : first + count]
        return [*known, *range(first + len(known), first + count)]


def solve(state: GroanState, jackpot: int) -> tuple[float, float]:
    """The expected final scores of Roll and of Save, with best play afterwards."""
    # Nobody rolls on at this Hi-Score. It rises with the turns left to recover from three GROANs.
    ceiling = int(break_even(jackpot) * (1.05 + state.turns_left / 150))
    hi_scores = _hi_scores(state, jackpot, ceiling)
    # Nor at a Current over a 35th of the way there.
    heights = {saved: max(ceiling - saved, 0) // 35 + 2 for saved in hi_scores}
    columns = {saved: [float(saved)] * height for saved, height in heights.items()}
    fresh = earlier = _Fresh({})
    for _ in range(state.turns_left - 1):
        columns = {
            saved: _column(saved, 0, column, fresh, jackpot)[0] for saved, column in columns.items()
        }
        earlier, fresh = fresh, _Fresh({saved: column[0] for saved, column in columns.items()})

    total = state.saved + state.current
    carried = columns.get(state.saved, [])[state.current :]
    if not carried:
        carried = [earlier.at(total) if state.turns_left > 1 else state.saved]
    _, roll = _column(state.saved, state.current, carried, fresh, jackpot)
    return roll, fresh.at(total)


def _column(
    saved: int, lowest: int, carried: list[float], fresh: _Fresh, jackpot: int
) -> tuple[list[float], float]:
    """The best value of each Current from `lowest` up, and the value of rolling at `lowest`.

    `carried` is the same column a turn later, where one GROAN leads; `fresh` is that turn's too.
    """
    height = len(carried)
    saving = fresh.span(saved + lowest, height + _HEADROOM)
    winning = fresh.span(saved + lowest + jackpot, height)
    losing = TWO_GROANS * fresh.at(saved) + THREE_GROANS * fresh.at(0)
    values = saving[height:][::-1]
    roll = 0.0
    for index in reversed(range(height)):
        roll = sum(map(mul, _WEIGHTS, _after_scoring(values)))
        roll += ONE_GROAN * carried[index] + losing
        if jackpot == 0:  # Winning an empty pot changes nothing: it is a roll taken again.
            roll += WIN * max(roll / (1 - WIN), saving[index])
        else:
            roll += WIN * (values[-jackpot] if jackpot <= len(values) else winning[index])
        # Saving is never worth less than quitting, and stands in for it when Current is 0.
        values.append(roll if roll > saving[index] else saving[index])
    return values[_HEADROOM:][::-1], roll


def _hi_scores(state: GroanState, jackpot: int, ceiling: int) -> list[int]:
    """The Hi-Scores to solve: dense just above where the player is, or where luck may put them."""
    zoom = break_even(jackpot) / break_even(0)
    ahead = 100 + 15 * state.turns_left
    total = state.saved + state.current
    closest_steps = (
        (state.saved, 2), (total, 2), (0, 6), (state.saved + jackpot, 6), (total + jackpot, 6),
    )  # fmt: skip
    samples = [0]
    while (last := samples[-1]) < ceiling:
        step = min(
            closest * zoom + max(start - last, last - start - ahead, 0) / 12
            for start, closest in closest_steps
        )
        samples.append(last + int(min(step, 40 * zoom)))
    return sorted({*samples, min(state.saved, ceiling)})
