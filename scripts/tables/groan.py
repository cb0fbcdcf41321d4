"""Builds data/groan_odds.bin. Run it as `python -m scripts.tables.groan`.

Each Jackpot on the grid is solved by backward induction, all Hi-Scores at once, and the result is
sampled at the grid lines of door/games/groan/odds/grid.py.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from door.rules.groan import odds, solver

OUTPUT = Path(__file__).parents[2] / "data" / odds.FILE_NAME

Values = NDArray[np.float64]


@dataclass
class Solution:
    """Groan at one Jackpot, solved for every Current and every `stride`th Hi-Score."""

    jackpot: int
    stride: int

    def __post_init__(self) -> None:
        self.scale = solver.break_even(self.jackpot)
        self.hi_scores = np.arange(0, odds.HI_SCORES[-1] * self.scale + self.stride, self.stride)
        self.currents = np.arange(int(odds.reach(0) * self.scale) + 2)
        self._gains = [np.zeros_like(self.hi_scores)]  # By turns: what playing on adds to quitting.

    def fresh(self, turns: int, saved: Values | float) -> Values:
        """The value of best play with Current at 0."""
        return saved + np.interp(saved, self.hi_scores, self._gains[turns])

    def rolls(self) -> Iterator[tuple[int, Values]]:
        """For each number of turns left, the value of rolling, by Current and Hi-Score."""
        height, headroom = len(self.currents), max(solver.POINTS)
        totals = np.arange(height + headroom)[:, None] + self.hi_scores
        points, weights = np.array([*solver.POINTS]), np.array([*solver.POINTS.values()])
        best = np.broadcast_to(self.hi_scores, totals.shape)
        for turns in range(1, odds.TURNS + 1):
            roll = (
                solver.ONE_GROAN * best[:height]
                + solver.TWO_GROANS * self.fresh(turns - 1, self.hi_scores)
                + solver.THREE_GROANS * self.fresh(turns - 1, 0)
            )
            # Start from Save, which is never worth less than Quit, and see where Roll beats it.
            best = self.fresh(turns - 1, totals)
            for current in reversed(range(height)):
                roll[current] += weights @ best[current + points]
                if self.jackpot == 0:  # Winning an empty pot is just a roll taken again.
                    won = np.maximum(roll[current] / (1 - solver.WIN), best[current])
                elif current + self.jackpot < height:
                    won = best[current + self.jackpot]
                else:
                    won = self.fresh(turns - 1, totals[current] + self.jackpot)
                roll[current] += solver.WIN * won
                np.maximum(best[current], roll[current], out=best[current])
            self._gains.append(best[0] - self.hi_scores)
            self._check_edges(turns, roll)
            yield turns, roll

    def _check_edges(self, turns: int, roll: Values) -> None:
        """The table takes it that nobody rolls on beyond its grid."""
        assert roll[0, -1] < self.hi_scores[-1], "Quit is not yet best at the last Hi-Score"
        for share in odds.EXTRA_HI_SCORES:
            current, saved = odds.reach(share) * self.scale, share * self.scale
            rolling = self.between(roll, np.array([current]), saved)
            assert rolling < self.fresh(turns - 1, saved + current), "Save is not yet best"

    def between(self, roll: Values, currents: Values, saved: float) -> Values:
        """The values of rolling at positions that need not be whole numbers."""
        column, past = divmod(saved / self.stride, 1)
        low, high = roll[:, int(column)], roll[:, min(int(column) + 1, roll.shape[1] - 1)]
        return np.interp(currents, self.currents, low + (high - low) * past)

    def openings(self, roll: Values) -> Values:
        return np.interp(np.array(odds.HI_SCORES) * self.scale, self.hi_scores, roll[0])

    def extras(self, turns: int, roll: Values) -> Values:
        rows = []
        for share in odds.EXTRA_HI_SCORES:
            saved = share * self.scale
            currents = np.array(odds.CURRENTS) * odds.reach(share) * self.scale
            plain = odds.roll_then_save(self.fresh, turns, currents, saved, self.jackpot)
            rows.append(self.between(roll, currents, saved) - plain)
        return np.rint(np.array(rows) / (self.scale * odds.EXTRA_UNIT))


def build() -> bytes:
    openings = [[] for _ in range(odds.TURNS)]
    extras = [[] for _ in range(odds.TURNS)]
    for jackpot in odds.JACKPOTS:
        # A larger pot stretches the game, so its Hi-Scores can be further apart.
        solution = Solution(jackpot, stride=1 if jackpot == 0 else 4 + jackpot // 500)
        for turns, roll in solution.rolls():
            openings[turns - 1].append(solution.openings(roll))
            if jackpot in odds.EXTRA_JACKPOTS:
                extras[turns - 1].append(solution.extras(turns, roll))
    assert len(extras[0]) == len(odds.EXTRA_JACKPOTS), "an extra's Jackpot is not on the grid"
    assert np.abs(extras).max() <= np.iinfo(np.int16).max, "an extra does not fit"
    return np.array(openings, "<f4").tobytes() + np.array(extras).astype("<i2").tobytes()


if __name__ == "__main__":
    print(f"Wrote {OUTPUT.write_bytes(build()):,} bytes to {OUTPUT}")
