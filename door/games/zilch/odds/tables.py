"""The layout of the Zilch tables in data/, which `python -m scripts.tables.zilch` builds.

Every score in Zilch is a multiple of 50, so the tables count in *steps* of 50 points. All but the
Master's hold only what it is worth to be about to roll six dice: `lookahead` works out the
rest. A file is read when first needed, and only the records that are asked for are decoded.
"""

from bisect import bisect_left
from functools import cache
from importlib import resources
from struct import Struct
from typing import Any, NamedTuple

from door.games import zilch
from door.games.zilch.rules.scoring import DICE
from door.games.zilch.rules.state import ZILCHES_TO_RESET

STEP = 50
TARGET = zilch.TARGET // STEP
ENTRY = zilch.ENTRY // STEP
HIGHEST_ENTRY = 100

# Where the Master's plans are tabled: most closely where the game is about to end.
PLAN_SCORES = (0, 10, *range(20, 120, 20), *range(120, 160, 10), 160, 165, 170, 175)
PLAN_SCORES += tuple(range(180, TARGET, 2))
PLAN_RIVALS = (0, 30, 60, 80, 100, 120, 140, 150, 160, 170, 180, 186, 192, 198)
PLAN_TOTALS = (*range(1, 13), 14, 16, 18, 20, 24, 28, 32, 40, 48, 60, 76, 100, 140, 200)

# Found now, as the first search for any package's files takes longer than advice may.
_DATA = resources.files("door.data")


class TableFile(NamedTuple):
    name: str
    record: Struct

    def read(self, number: int) -> tuple[Any, ...]:
        return self.record.unpack_from(_contents(self.name), number * self.record.size)

    def value(self, number: int) -> float:
        return float(self.read(number)[0])

    def size(self) -> int:
        return len(_contents(self.name)) // self.record.size


ROLLS = TableFile("zilch_rolls.bin", Struct(f"<BH{DICE}B"))
"""Each kind of scoring roll of up to five dice: the number of dice, the ways to roll it, and the
most steps (0 for no such keep) that it offers while leaving 1 to 6 dice."""

POINTS = TableFile("zilch_points.bin", Struct("<d"))
"""The expected final turn total in steps, by the total so far."""

ENTRIES = TableFile("zilch_entries.bin", Struct("<f"))
"""The same for a player short of the entry, by `entry_record`."""

CHANCES = TableFile("zilch_chances.bin", Struct("<f"))
"""The chance of making so many more steps."""

TURNS = TableFile("zilch_turns.bin", Struct("<f"))
"""The expected number of turns after this one, by `turns_record`."""

PLANS = TableFile("zilch_plans.bin", Struct(f"<{(1 + DICE) * len(PLAN_TOTALS)}H"))
"""By `plan_record`: the worth, at each of PLAN_TOTALS, of stopping and of rolling 1 to 6 dice."""


def steps_to_reach(points: int) -> int:
    return -(-points // STEP)


def entry_record(entry: int, total: int) -> int:
    """Each entry has a row, of the totals below it."""
    return _triangle(entry - 1) + total


def turns_record(score: int, is_on_board: bool, zilches: int, total: int) -> int:
    """Each score has a row, of the totals short of the target. Off the board comes last."""
    per_zilch = _triangle(TARGET)
    if not is_on_board:
        return ZILCHES_TO_RESET * per_zilch + total
    return (zilches + 1) * per_zilch - _triangle(TARGET - score) + total


def plan_record(score: int, rival: int, zilches: int) -> int:
    """The plan for the nearest tabled scores."""
    pair = _nearest(PLAN_SCORES, score) * len(PLAN_RIVALS) + _nearest(PLAN_RIVALS, rival)
    return pair * ZILCHES_TO_RESET + zilches


def _nearest(tabled: tuple[int, ...], score: int) -> int:
    above = bisect_left(tabled, score, 1, len(tabled) - 1)
    return above - (score - tabled[above - 1] <= tabled[above] - score)


def _triangle(side: int) -> int:
    return side * (side + 1) // 2


@cache
def _contents(name: str) -> bytes:
    return _DATA.joinpath(name).read_bytes()
