"""Three things that a Zilch player can be after, each solved exactly. All count in steps.

None of them is quite the same as winning a match.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Self

from door.games.zilch.odds import tables
from door.games.zilch.odds.tables import CHANCES, ENTRIES, ENTRY, POINTS, STEP, TARGET, TURNS
from door.games.zilch.rules.position import Position
from door.games.zilch.rules.state import ZILCHES_TO_RESET


@dataclass(frozen=True)
class MostPoints:
    """The best expected total for this turn."""

    entry: int = 0

    @classmethod
    def at(cls, position: Position) -> Self:
        return cls(_entry_to_make(position))

    def stop(self, total: int) -> float:
        return total if total >= self.entry else -inf

    def zilch(self) -> float:
        return 0

    def roll_six(self, total: int) -> float:
        if total < self.entry:
            return ENTRIES.value(tables.entry_record(self.entry, total))
        # Past the table only free rolls are taken, and they add the same to any total.
        tabled = min(total, POINTS.size() - 1)
        return POINTS.value(tabled) + total - tabled


@dataclass(frozen=True)
class PassTheLeader:
    """The best chance of banking enough to lead."""

    needed: int
    leads_after_zilch: bool  # As can happen once the leader has resigned.

    @classmethod
    def at(cls, position: Position) -> Self:
        behind = (max(position.rivals, default=0) - position.score) // STEP
        faces_reset = position.zilches + 1 == ZILCHES_TO_RESET
        return cls(max(behind + 1, _entry_to_make(position)), behind < 0 and not faces_reset)

    def stop(self, total: int) -> float:
        return float(total >= self.needed)

    def zilch(self) -> float:
        return float(self.leads_after_zilch)

    def roll_six(self, total: int) -> float:
        return chance_of_making(self.needed - total)


@dataclass(frozen=True)
class FewestTurns:
    """The fewest expected turns after this one, as a negative. Only for the standard rules."""

    score: int
    is_on_board: bool
    zilches: int

    def turns_to_go(self) -> float:
        return 0.0 if self.score >= TARGET else 1 - self.roll_six(0)

    def stop(self, total: int) -> float:
        if total < ENTRY and not self.is_on_board:
            return -inf
        return -FewestTurns(self.score + total, True, 0).turns_to_go()

    def zilch(self) -> float:
        if self.zilches + 1 == ZILCHES_TO_RESET:
            return -FewestTurns(0, self.is_on_board, 0).turns_to_go()
        return -FewestTurns(self.score, self.is_on_board, self.zilches + 1).turns_to_go()

    def roll_six(self, total: int) -> float:
        if self.score + total >= TARGET:
            return 0
        return -TURNS.value(tables.turns_record(self.score, self.is_on_board, self.zilches, total))


@lru_cache(maxsize=1024)
def chance_of_making(steps: int) -> float:
    """For a player with six dice, who wants nothing else."""
    last = CHANCES.size() - 1
    if steps <= last:
        return CHANCES.value(max(steps, 0))
    # By now it is under one in a billion, and each step shrinks it by a near-fixed factor.
    return CHANCES.value(last) * (CHANCES.value(last) / CHANCES.value(last - 1)) ** (steps - last)


def _entry_to_make(position: Position) -> int:
    return 0 if position.is_on_board else tables.steps_to_reach(position.entry)
