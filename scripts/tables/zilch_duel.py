"""Two-player Zilch, solved for the chance of winning, and boiled down to the Master's plans.

A player's *standing* is a score and a count of Zilches. The chance that the player to move wins
is found for every pair of standings by value iteration: each sweep looks one more turn ahead. To
keep that small, both are taken to be on the board, and scores lie on a grid with cubic curves
between. Straight lines would lose the bend that makes a gamble good or bad.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from door.games.zilch.odds.tables import PLAN_RIVALS, PLAN_SCORES, PLAN_TOTALS, TARGET
from door.games.zilch.rules.state import ZILCHES_TO_RESET
from scripts.tables.zilch_turn import solve_turn

GRID = sorted({*range(0, TARGET, 10), *PLAN_SCORES, *PLAN_RIVALS, TARGET - 1})
STANDINGS = list(product(GRID, range(ZILCHES_TO_RESET)))
HIGHEST_TOTAL = 240
TOLERANCE = 1e-4


def plans(chances: np.ndarray) -> Iterator[list[int]]:
    """`chances` is that of making each number of steps on a last turn."""
    wins = np.full((len(STANDINGS),) * 2, 0.5, np.float32)
    while True:
        moves = _sweep(wins, chances)
        before, wins = wins, moves[-1, 0].copy()
        if np.abs(wins - before).max() < TOLERANCE:
            break
    for score, rival, zilches in product(PLAN_SCORES, PLAN_RIVALS, range(ZILCHES_TO_RESET)):
        own, other = STANDINGS.index((score, zilches)), STANDINGS.index((rival, 0))
        plan = moves[:, PLAN_TOTALS, own, other].ravel()
        # Only the order matters, so each plan is stretched to use all sixteen bits.
        yield np.interp(plan, (plan.min(), plan.max()), (0, 0xFFFF)).round().astype(int).tolist()


def _sweep(wins: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """The chance of winning by each move, as [move, total, own standing, rival's standing]."""
    scores = np.array([score for score, _ in STANDINGS])
    waiting = 1 - wins.T
    ending = np.arange(TARGET, TARGET + HIGHEST_TOTAL)[:, None]
    banked = np.concatenate(
        [(_curves() @ waiting[::ZILCHES_TO_RESET]).clip(0, 1), 1 - chances[ending - scores + 1]],
        dtype=np.float32,
    )
    stop = banked[np.arange(HIGHEST_TOTAL + 1)[:, None] + scores]
    zilched = [
        STANDINGS.index((score, zilches + 1) if zilches + 1 < ZILCHES_TO_RESET else (0, 0))
        for score, zilches in STANDINGS
    ]
    moves = solve_turn(stop.reshape(len(stop), -1), waiting[zilched].ravel())
    return moves.reshape(-1, *stop.shape)


def _curves() -> np.ndarray:
    """Lagrange's weights, as [score, grid point], for a cubic through the four around a score."""
    weights = np.zeros((TARGET, len(GRID)))
    for score in range(TARGET):
        first = np.clip(np.searchsorted(GRID, score) - 2, 0, len(GRID) - 4)
        around = GRID[first : first + 4]
        for column, point in enumerate(around, first):
            factors = [(score - other) / (point - other) for other in around if other != point]
            weights[score, column] = np.prod(factors)
    return weights
