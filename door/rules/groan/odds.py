"""What Roll, Save and Quit are each worth in Groan, as expected final scores.

A position is the turns left, Current, Hi-Score and the Jackpot, and its value V is the best of

    quit = Hi-Score
    save = V(a turn fewer, 0, Hi-Score + Current)
    roll = the mean of V over the 512 rolls

Hi-Score matters because three GROANs take it: a little past 3,213 plus the Jackpot, a roll risks
more than it brings and Quit is best.

One thing is assumed: **the Jackpot stays at its present value** for the rest of the game, even
after it is won. What other callers will feed it or take from it cannot be known.

`of` interpolates in a table that `python -m scripts.tables.groan` builds.
`exact_odds` solves the position afresh (see `solver`).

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
from typing import NamedTuple

from door import shipped
from door.rules.game import RESIGN, Action
from door.rules.groan import solver
from door.rules.groan.solver import solve
from door.rules.groan.turns import ROLL, SAVE, GroanState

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
        solver.SCORING * fresh(turns - 1, total + solver.MEAN_POINTS)
        + solver.WIN * fresh(turns - 1, total + jackpot)
        + solver.ONE_GROAN * (fresh(turns - 2, total) if turns > 1 else saved)
        + solver.TWO_GROANS * fresh(turns - 1, saved)
        + solver.THREE_GROANS * fresh(turns - 1, 0)
    )


class Grid:
    """The table as seen at one Jackpot. Every value is an expected final score."""

    def __init__(self, jackpot: int) -> None:
        self._openings, self._extras = _load()
        self._jackpot = jackpot
        self._scale = solver.break_even(jackpot)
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
        low *= solver.break_even(EXTRA_JACKPOTS[sheet])
        high *= solver.break_even(EXTRA_JACKPOTS[sheet + 1])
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


MAX_TURNS = TURNS
MAX_EXACT_TURNS = 99
MAX_JACKPOT = int(JACKPOTS[-1])


class Odds(NamedTuple):
    """The expected final score of each choice, with best play afterwards."""

    roll: float
    save: float | None  # None when Current is 0, as Save is then refused.
    quit: float

    @property
    def best(self) -> float:
        return max(self.worths().values())

    def worths(self) -> dict[Action, float]:
        """Of the legal actions."""
        saving = {} if self.save is None else {SAVE: self.save}
        return {ROLL: self.roll, **saving, RESIGN: self.quit}

    def ranked(self) -> list[tuple[Action, float]]:
        return sorted(self.worths().items(), key=lambda pair: -pair[1])


def of(state: GroanState, jackpot: int) -> Odds | None:
    """The odds in microseconds, or None past `MAX_TURNS` or `MAX_JACKPOT`."""
    if not _covered(state, jackpot, MAX_TURNS):
        return None
    table = Grid(jackpot)
    roll = table.roll(state.turns_left, state.current, state.saved)
    return _choices(state, roll, table.fresh(state.turns_left - 1, state.saved + state.current))


def exact_odds(state: GroanState, jackpot: int) -> Odds | None:
    """Closer odds in seconds, or None past `MAX_EXACT_TURNS` or `MAX_JACKPOT`."""
    if not _covered(state, jackpot, MAX_EXACT_TURNS):
        return None
    return _choices(state, *solve(state, jackpot))


def tolerance(jackpot: int) -> float:
    """How far out `of` can be, in one value or in the gap between two. Closer is a toss-up.

    This is a measured bound. The grid stretches with the Jackpot, and its errors with it.
    """
    return 0.08 + jackpot / 12_000


def _covered(state: GroanState, jackpot: int, max_turns: int) -> bool:
    return 1 <= state.turns_left <= max_turns and 0 <= jackpot <= MAX_JACKPOT


def _choices(state: GroanState, roll: float, save: float) -> Odds:
    return Odds(roll, float(save) if state.current else None, float(state.saved))
