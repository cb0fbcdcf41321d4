"""The layout of `groan_odds.bin`, and how to read between its entries.

Groan at a large Jackpot is nearly Groan at a small one, magnified: the points at which to save
and to quit grow in step with `break_even(jackpot)`. So Hi-Score is measured as a share of that,
and Current as a share of `reach`. The bends in the value then stay put from one Jackpot to the
next, and straight lines between few entries fit well. The file has two parts, little-endian:

1. *Openings*, float32 by turns, Jackpot and Hi-Score: the value of rolling with Current at 0.
2. *Extras*, int16 by turns, Jackpot, Hi-Score and Current: what best play adds to
   `roll_then_save`. Past the end of the grid that plan is the best, so the extra is 0.
"""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache

from door import shipped
from door.games.groan.odds import chances as chance

FILE_NAME = "groan_odds.bin"
TURNS = 30


def _axis(*stretches: tuple[int, int], unit: float = 1) -> tuple[float, ...]:
    """Grid lines from 0, given the (step, end) of each evenly spaced stretch."""
    lines = [0]
    for step, end in stretches:
        lines += range(lines[-1] + step, end + 1, step)
    return tuple(line * unit for line in lines)


JACKPOTS = _axis(
    (20, 120), (60, 300), (100, 1_000), (200, 4_600), (400, 7_000), (1_000, 12_000),
    (2_000, 20_000), (5_000, 40_000), (10_000, 100_000),
)  # fmt: skip
HI_SCORES = _axis((25, 800), (10, 1_170), (40, 1_250), unit=0.001)

# Extras are small and change slowly, so they make do with fewer lines.
EXTRA_JACKPOTS = (
    0, 20, 40, 60, 100, 400, 900, 1_600, 2_400, 3_400, 4_600, 6_200, 8_000, 11_000, 16_000,
    25_000, 40_000, 60_000, 100_000,
)  # fmt: skip
EXTRA_HI_SCORES = _axis((100, 800), (40, 1_160), (90, 1_250), unit=0.001)
CURRENTS = _axis((2, 26), (3, 80), (5, 90), (10, 100), unit=0.01)
EXTRA_UNIT = 2**-20  # Of `break_even`.


def reach(hi_score_share: float) -> float:
    """The Current past which Save is always best. Both are shares of `break_even`."""
    return max(1.08 - hi_score_share, 0.25) / 32


def roll_then_save(
    fresh: Callable[[int, float], float], turns: int, current: float, saved: float, jackpot: int
) -> float:
    """The value of one more roll and then a Save. `fresh` values a position with no Current."""
    total = saved + current
    return (
        chance.SCORING * fresh(turns - 1, total + chance.MEAN_POINTS)
        + chance.WIN * fresh(turns - 1, total + jackpot)
        + chance.ONE_GROAN * (fresh(turns - 2, total) if turns > 1 else saved)
        + chance.TWO_GROANS * fresh(turns - 1, saved)
        + chance.THREE_GROANS * fresh(turns - 1, 0)
    )


class Grid:
    """The table as seen at one Jackpot. Every value is an expected final score."""

    def __init__(self, jackpot: int) -> None:
        self._openings, self._extras = _load()
        self._jackpot = jackpot
        self._scale = chance.break_even(jackpot)
        self._row, self._past_row = _locate(JACKPOTS, jackpot)

    def fresh(self, turns: int, saved: float) -> float:
        """Best play with Current at 0: roll or quit."""
        if turns == 0 or saved >= HI_SCORES[-1] * self._scale:
            return saved
        return max(saved, self._opening(turns, saved))

    def roll(self, turns: int, current: int, saved: int) -> float:
        """A roll, and best play after it."""
        share = saved / self._scale
        if current == 0 and share < HI_SCORES[-1]:
            return self._opening(turns, saved)
        plain = roll_then_save(self.fresh, turns, current, saved, self._jackpot)
        return plain + self._extra(turns, current / (reach(share) * self._scale), share)

    def _opening(self, turns: int, saved: float) -> float:
        column, past = _locate(HI_SCORES, saved / self._scale)
        at = ((turns - 1) * len(JACKPOTS) + self._row) * len(HI_SCORES) + column
        return _blend(self._openings, at, len(HI_SCORES), self._past_row, past)

    def _extra(self, turns: int, current_share: float, hi_score_share: float) -> float:
        if current_share >= CURRENTS[-1] or hi_score_share >= EXTRA_HI_SCORES[-1]:
            return 0
        sheet, past_sheet = _locate(EXTRA_JACKPOTS, self._jackpot)
        row, past_row = _locate(EXTRA_HI_SCORES, hi_score_share)
        column, past = _locate(CURRENTS, current_share)
        width, area = len(CURRENTS), len(CURRENTS) * len(EXTRA_HI_SCORES)
        at = ((turns - 1) * len(EXTRA_JACKPOTS) + sheet) * area + row * width + column
        low = _blend(self._extras, at, width, past_row, past)
        high = _blend(self._extras, at + area, width, past_row, past)
        low *= chance.break_even(EXTRA_JACKPOTS[sheet])
        high *= chance.break_even(EXTRA_JACKPOTS[sheet + 1])
        return (low + (high - low) * past_sheet) * EXTRA_UNIT


def _locate(axis: Sequence[float], value: float) -> tuple[int, float]:
    """The grid line at or before a value, and how far it is from there to the next (0 to 1)."""
    index = bisect_right(axis, value, 1, len(axis) - 1) - 1
    return index, (value - axis[index]) / (axis[index + 1] - axis[index])


def _blend(cells: Sequence[float], at: int, width: int, down: float, across: float) -> float:
    """Interpolate within the square of four cells whose first is `at`."""
    upper = cells[at] + (cells[at + 1] - cells[at]) * across
    at += width
    lower = cells[at] + (cells[at + 1] - cells[at]) * across
    return upper + (lower - upper) * down


@cache
def _load() -> tuple[Sequence[float], Sequence[int]]:
    data = memoryview((shipped.data() / FILE_NAME).read_bytes())
    openings, extras = array("f"), array("h")
    split = TURNS * len(JACKPOTS) * len(HI_SCORES) * openings.itemsize
    openings.frombytes(data[:split])
    extras.frombytes(data[split:])
    if sys.byteorder == "big":
        openings.byteswap()
        extras.byteswap()
    return openings, extras
