"""One Zilch turn solved backwards from its highest total, for many goals at once.

Totals are in steps. The last axis of every array runs over the goals.
"""

from collections import Counter
from functools import cache, reduce
from itertools import product

import numpy as np

from door.games.zilch.odds.risk import zilch_chance
from door.games.zilch.odds.tables import STEP
from door.games.zilch.rules.scoring import DICE, SIDES, keeps

Gains = tuple[int, ...]
"""The most steps that a roll offers while leaving 1 to 6 dice, or 0 where it has no such keep."""


@cache
def scoring_rolls(dice_count: int) -> list[tuple[Gains, int]]:
    """Each kind of roll that scores, with the number of ways to roll it."""
    kinds: Counter[Gains] = Counter()
    for roll in product(range(1, SIDES + 1), repeat=dice_count):
        best = {dice_count - len(keep) or DICE: points for keep, points in reversed(keeps(roll))}
        if best:
            kinds[tuple(best.get(left, 0) // STEP for left in range(1, DICE + 1))] += 1
    return sorted(kinds.items())


def solve_turn(stop: np.ndarray, zilch: np.ndarray | float) -> np.ndarray:
    """The worth of each move, as [move, total, goal]. Move 0 stops, and n rolls n dice.

    `stop` is [total, goal]. A total beyond its last is taken to stop there.
    """
    last = len(stop) - 1
    moves = np.stack([stop] * (1 + DICE))
    best = moves.copy()
    for total in reversed(range(last + 1)):
        for dice_count in range(1, DICE + 1):
            kinds = scoring_rolls(dice_count)
            chances = np.array([ways / SIDES**dice_count for _, ways in kinds], stop.dtype)
            worths = [reduce(np.maximum, _onwards(best, total, gains)) for gains, _ in kinds]
            moves[dice_count, total] = chances @ worths + zilch_chance(dice_count) * zilch
        best[:, total] = np.maximum(moves[:, total], stop[total])
    return moves


def _onwards(best: np.ndarray, total: int, gains: Gains) -> list[np.ndarray]:
    last = best.shape[1] - 1
    return [best[left, min(total + gain, last)] for left, gain in enumerate(gains, 1) if gain]
