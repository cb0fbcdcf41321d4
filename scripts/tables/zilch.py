"""Build the Zilch tables in data/: `python -m scripts.tables.zilch`. Needs numpy, and minutes.

door/rules/zilch/tables.py describes the files. Everything here counts in steps of 50 points.

Banking raises the sum of the two scores, and a Zilch the sum of the two runs. So positions are
solved from the highest sums down, each from ones already solved. Only a reset, or a Zilch off the
board, leads back, and a few sweeps settle those.
"""

from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from door.rules.zilch import ENTRY, tables
from door.rules.zilch.points import FREE_ROLL
from door.rules.zilch.scoring import DICE, STANDARD, STEP
from door.rules.zilch.state import ZILCHES_TO_RESET
from door.rules.zilch.tables import FOOTINGS, OFF_THE_BOARD, TARGET

DATA = Path(__file__).parents[2] / "data"
MOST_STEPS = tables.offers(STANDARD).most_steps
MOST_BEHIND = 512
ROUGH_HORIZONS = (20, 40, 40)  # The first sweeps need not look far.
HORIZON = 120  # Past whatever it takes to draw level.
TOLERANCE = 2e-5

SCORES = np.append(np.tile(np.arange(TARGET), ZILCHES_TO_RESET), 0)
RUNS = np.append(np.repeat(np.arange(ZILCHES_TO_RESET), TARGET), 0)
ZILCHED = np.where(RUNS + 1 < ZILCHES_TO_RESET, np.arange(FOOTINGS) + TARGET, 0)
ZILCHED[OFF_THE_BOARD] = OFF_THE_BOARD


def main() -> None:
    behind = MOST_BEHIND - 1 - np.arange(MOST_BEHIND + MOST_STEPS + FREE_ROLL)[:, None]
    last_turns = solve_turns((1 - np.sign(behind)) / 2, np.zeros(1))[0][::-1, 0]
    _write(tables.LAST_TURNS, last_turns.astype("<f4").tobytes())
    # Any guess would do, but from an even chance a reset would long look like a fresh start.
    wins = (1 / (1 + np.exp((SCORES - SCORES[:, None]) / 30))).astype(np.float32)
    for horizon in ROUGH_HORIZONS:
        _sweep(wins, last_turns, horizon, 0)
    while _sweep(wins, last_turns, HORIZON, 1) > TOLERANCE:
        pass
    _write(tables.WINS, wins.astype("<f4").tobytes())


def _sweep(wins: np.ndarray, last_turns: np.ndarray, horizon: int, catch_up: int) -> float:
    """Returns the largest change."""
    before = wins.copy()
    order = (SCORES[:, None] + SCORES) * 2 * ZILCHES_TO_RESET + RUNS[:, None] + RUNS
    # Before anybody scores, Zilches go round in a tight circle.
    for rank in [*np.unique(order)[::-1], *[0] * 10]:
        own, other = np.nonzero(order == rank)
        highest = horizon + catch_up * (SCORES[other] - SCORES[own]).max(initial=0)
        rolling_six, _ = solve_turns(*endings(wins, last_turns, own, other, highest))
        wins[own, other] = rolling_six[0]
    change = np.abs(wins - before).max()
    print(f"The first player wins {wins[-1, -1]:.6f}; the largest change was {change:.6f}")
    return change


def endings(
    wins: np.ndarray, last_turns: np.ndarray, own: np.ndarray, other: np.ndarray, horizon: int
) -> tuple[np.ndarray, np.ndarray]:
    """The worth of stopping, as [total, position], and of a Zilch."""
    banked = SCORES[own] + np.arange(horizon + MOST_STEPS + FREE_ROLL)[:, None]
    lead = np.clip(banked - SCORES[other], 0, MOST_BEHIND - 1)
    stop = 1 - np.where(banked < TARGET, wins[other, banked % TARGET], last_turns[lead])
    stop[: ENTRY // STEP, own == OFF_THE_BOARD] = 0
    return stop, 1 - wins[other, ZILCHED[own]]


def solve_turns(stop: np.ndarray, zilch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The worth of rolling six, as [total, position], and of playing on, as [total, dice, ...]."""
    offsets, levels, weights = _all_rolls()
    horizon = len(stop) - MOST_STEPS - FREE_ROLL
    best = np.repeat(stop[:-FREE_ROLL, None].astype(np.float32), DICE, axis=1)
    best[horizon:, -1] = stop[horizon + FREE_ROLL :]
    rows = best.reshape(-1, len(zilch))
    lost = np.outer([STANDARD.zilch_chance(count + 1) for count in range(DICE)], zilch).astype(
        np.float32
    )
    nodes = np.empty((weights.shape[1], len(zilch)), np.float32)
    six = np.empty((horizon, len(zilch)), np.float32)
    for total in reversed(range(horizon)):
        rows[total * DICE :].take(offsets, 0, nodes[: len(offsets)], "clip")
        for level, one, other in levels:
            np.maximum(nodes.take(one, 0), nodes.take(other, 0), out=nodes[level])
        rolling = weights @ nodes + lost
        six[total] = rolling[-1]
        np.maximum(best[total], rolling, out=best[total])
    return six, best


@cache
def _all_rolls() -> tuple[np.ndarray, list[tuple[slice, np.ndarray, np.ndarray]], np.ndarray]:
    """The nodes of every `Rolls` as one array, in levels that each need only those before."""
    every = tables.offers(STANDARD).every_keep
    depths, pairs = {}, {}
    for count, one in enumerate(every):
        depths |= {(count, node): 0 for node in range(len(one.keeps))}
        for (first, second), node in one.pairs.items():
            depths[count, node] = depths[count, first] + 1
            pairs[count, node] = ((count, first), (count, second))
    numbers = {node: number for number, node in enumerate(sorted(depths, key=depths.get))}
    weights = np.zeros((DICE, len(numbers)), np.float32)
    for (count, node), number in numbers.items():
        weights[count, number] = every[count].weights[node]
    levels = []
    for _, (*level,) in groupby(sorted(pairs, key=numbers.get), depths.get):
        sides = np.array([[numbers[side] for side in pairs[node]] for node in level]).T.copy()
        levels.append((slice(numbers[level[0]], numbers[level[-1]] + 1), *sides))
    offsets = [steps * DICE + left - 1 for one in every for steps, left in one.keeps]
    return np.array(offsets), levels, weights


def _write(name: str, contents: bytes) -> None:
    print(f"{name}: {(DATA / name).write_bytes(contents):,} bytes", flush=True)


if __name__ == "__main__":
    main()
