"""Build the Zilch tables in data/: `python -m scripts.tables.zilch`. Needs numpy.

door/games/zilch/odds/tables.py describes the files. Everything here counts in steps of 50 points.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from door.games.zilch.odds import tables
from door.games.zilch.odds.tables import ENTRY, HIGHEST_ENTRY, TARGET, TableFile
from door.games.zilch.rules.scoring import DICE
from door.games.zilch.rules.state import ZILCHES_TO_RESET
from scripts.tables import zilch_duel
from scripts.tables.zilch_turn import scoring_rolls, solve_turn

DATA = Path(__file__).parents[2] / "data"
HORIZON = 800  # A turn total too rare for anything beyond it to matter.
TOTALS_TABLED = 64  # Up to the highest Stop threshold.
CHANCES_TABLED = 512
TOLERANCE = 1e-7


def main() -> None:
    _write(tables.ROLLS, _rolls())
    points = _points()
    _write(tables.POINTS, zip(points[:TOTALS_TABLED, 0]))
    entries = range(HIGHEST_ENTRY + 1)
    _write(tables.ENTRIES, zip(np.concatenate([points[:entry, entry] for entry in entries])))
    chances = _chances()
    _write(tables.CHANCES, zip(chances))
    _write(tables.TURNS, zip(_turns()))
    _write(tables.PLANS, zilch_duel.plans(chances))


def _rolls() -> Iterator[tuple[int, ...]]:
    for dice_count in range(1, DICE):
        for gains, ways in scoring_rolls(dice_count):
            yield dice_count, ways, *gains


def _points() -> np.ndarray:
    """The expected final total of rolling six dice, as [total, entry]."""
    totals = np.arange(HORIZON)[:, None]
    return solve_turn(np.where(totals >= np.arange(HIGHEST_ENTRY + 1), totals, -np.inf), 0)[DICE]


def _chances() -> np.ndarray:
    stop = np.zeros((CHANCES_TABLED, 1))
    stop[-1] = 1
    chances = solve_turn(stop, 0)[DICE, ::-1, 0]
    chances[:2] = 1  # Exactly, whatever the rounding: six dice always score.
    return chances


def _turns() -> np.ndarray:
    """By value iteration, as Zilches lead in circles. Each sweep looks one more turn ahead."""
    standings = list(product(range(ZILCHES_TO_RESET), range(TARGET)))
    off_board = len(standings)
    scores = np.array([score for _, score in standings] + [0])
    zilched = [
        (zilches + 1) * TARGET + score if zilches + 1 < ZILCHES_TO_RESET else 0
        for zilches, score in standings
    ] + [off_board]
    reached = np.arange(TARGET + 1)[:, None] + scores
    to_go = np.zeros(len(scores))
    while True:
        stop = np.where(reached < TARGET, to_go[reached % TARGET], 0)
        stop[:ENTRY, off_board] = np.inf
        after = -solve_turn(-stop, -to_go[zilched])[DICE]
        before, to_go = to_go, 1 + after[0]
        if np.abs(to_go - before).max() < TOLERANCE:
            return after.T[reached.T < TARGET]


def _write(file: TableFile, records: Iterable[Sequence[float]]) -> None:
    size = (DATA / file.name).write_bytes(b"".join(file.record.pack(*row) for row in records))
    print(f"{file.name}: {size:,} bytes", flush=True)


if __name__ == "__main__":
    main()
