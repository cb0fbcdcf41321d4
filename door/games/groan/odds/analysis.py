"""What Roll, Save and Quit are each worth in Groan, as expected final scores.

A position is the turns left, Current, Hi-Score and the Jackpot, and its value V is the best of

    quit = Hi-Score
    save = V(a turn fewer, 0, Hi-Score + Current)
    roll = the mean of V over the 512 rolls

Hi-Score matters because three GROANs take it: a little past 3,213 plus the Jackpot, a roll risks
more than it brings and Quit is best.

One thing is assumed: **the Jackpot stays at its present value** for the rest of the game, even
after it is won. What other callers will feed it or take from it cannot be known.

`odds` interpolates in a table (see `grid`) that `python -m scripts.tables.groan` builds.
`exact_odds` solves the position afresh (see `solver`).
"""

from typing import NamedTuple

from door.aside import give_way
from door.core.game import RESIGN, Action
from door.games.groan.odds.grid import JACKPOTS, TURNS, Grid
from door.games.groan.odds.solver import solve
from door.games.groan.rules import ROLL, SAVE, GroanState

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


def odds(state: GroanState, jackpot: int) -> Odds | None:
    """The odds in microseconds, or None past `MAX_TURNS` or `MAX_JACKPOT`."""
    if not _covered(state, jackpot, MAX_TURNS):
        return None
    give_way()
    table = Grid(jackpot)
    roll = table.roll(state.turns_left, state.current, state.saved)
    return _choices(state, roll, table.fresh(state.turns_left - 1, state.saved + state.current))


def exact_odds(state: GroanState, jackpot: int) -> Odds | None:
    """Closer odds in seconds, or None past `MAX_EXACT_TURNS` or `MAX_JACKPOT`."""
    if not _covered(state, jackpot, MAX_EXACT_TURNS):
        return None
    return _choices(state, *solve(state, jackpot))


def tolerance(jackpot: int) -> float:
    """How far out `odds` can be, in one value or in the gap between two. Closer is a toss-up.

    This is a measured bound. The grid stretches with the Jackpot, and its errors with it.
    """
    return 0.08 + jackpot / 12_000


def _covered(state: GroanState, jackpot: int, max_turns: int) -> bool:
    return 1 <= state.turns_left <= max_turns and 0 <= jackpot <= MAX_JACKPOT


def _choices(state: GroanState, roll: float, save: float) -> Odds:
    return Odds(roll, float(save) if state.current else None, float(state.saved))
