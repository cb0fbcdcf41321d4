"""Standard two-player games of Zilch by the hundred thousand, all a turn at a time.

The door's Master would take half an hour over so many. Here its turns are solved in batches by the
code that builds its table, and a test shows that they choose alike. A rival plays as it is.
"""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

from door.rules.zilch import tables
from door.rules.zilch.computers import Policy
from door.rules.zilch.scoring import DICE, SIDES, STANDARD, STEP
from door.rules.zilch.state import Footing, Race
from door.rules.zilch.tables import FOOTINGS, OFF_THE_BOARD, TARGET
from scripts.bench.zilch_games import seeded_dice, take_turn
from scripts.tables import zilch as builder
from scripts.tables.zilch import RUNS, SCORES, ZILCHED

BATCH = 400
FOOTING_AT = [
    Footing(STEP * int(SCORES[at]), at != OFF_THE_BOARD, int(RUNS[at])) for at in range(FOOTINGS)
]

Throw = Callable[[np.ndarray], np.ndarray]
"""Given how many dice each of some games rolls, their rolls as rows of `every_keep`."""


def masters_shares(rival: Policy | None, games: int, seed: int) -> np.ndarray:
    """It goes first in the even games. With no rival it plays itself."""
    chance, dice = np.random.default_rng(seed), seeded_dice(seed)
    footings, scores = np.full((2, games), OFF_THE_BOARD), np.zeros((2, games), int)
    playing, seat = np.arange(games), 0

    def throw(counts: np.ndarray) -> np.ndarray:
        return (SIDES**counts - SIDES) // (SIDES - 1) + chance.integers(SIDES**counts)

    while len(playing):
        own, other, theirs = (
            footings[seat, playing],
            footings[1 - seat, playing],
            scores[1 - seat, playing],
        )
        is_last = theirs >= TARGET
        is_masters = (playing % 2 == seat) | (rival is None)
        banked = np.zeros(len(playing), int)
        banked[is_masters] = masters_turns(
            own[is_masters], other[is_masters], theirs[is_masters], throw
        )
        for at in np.flatnonzero(~is_masters).tolist():
            against = Footing(STEP * int(theirs[at])) if is_last[at] else FOOTING_AT[other[at]]
            race = Race(FOOTING_AT[own[at]], (against,), 0 if is_last[at] else None)
            banked[at] = take_turn(rival, dice, race) // STEP
        scores[seat, playing] = np.where(banked, SCORES[own] + banked, SCORES[ZILCHED[own]])
        footings[seat, playing] = np.where(banked, scores[seat, playing] % TARGET, ZILCHED[own])
        playing, seat = playing[~is_last], 1 - seat
    firsts = (1 + np.sign(scores[0] - scores[1])) / 2
    return np.where(np.arange(games) % 2, 1 - firsts, firsts)


def masters_turns(
    own: np.ndarray, other: np.ndarray, theirs: np.ndarray, throw: Throw
) -> np.ndarray:
    """What each banks. `theirs` is the rival's score, which may be past any footing."""
    behind = theirs - SCORES[own]
    turns, which = np.unique([behind, own, other, theirs], axis=1, return_inverse=True)
    banked = np.zeros(len(own), int)
    for first in range(0, turns.shape[1], BATCH):
        games = np.flatnonzero((which >= first) & (which < first + BATCH))
        stop, best = _solve(*turns[:, first : first + BATCH])
        totals, counts = np.zeros(len(games), int), np.full(len(games), DICE)
        while len(games):
            steps, left = every_keep()[throw(counts)].transpose(2, 0, 1)
            turn, after = which[games] - first, totals[:, None] + steps
            rows = np.minimum(after, len(best) - 1)
            worths = np.where(steps, best[rows, left - 1, turn[:, None]], -1)
            kept = np.arange(len(games)), worths.argmax(1)
            stops = worths[kept] <= stop[rows[kept], turn]
            has_scored = steps[kept] > 0
            banked[games] = after[kept] * (has_scored & stops)
            goes_on = has_scored & ~stops
            games, totals, counts = games[goes_on], after[kept][goes_on], left[kept][goes_on]
    return banked


@cache
def every_keep() -> np.ndarray:
    """As [roll, keep], the steps and the dice left, the most first. Rolls of one die come first."""
    faces = range(1, SIDES + 1)
    rolls = [roll for count in range(1, DICE + 1) for roll in product(faces, repeat=count)]
    most_keeps = max(len(STANDARD.keeps(roll)) for roll in rolls)
    found = np.zeros((len(rolls), most_keeps, 2), int)
    for row, roll in zip(found, rolls, strict=True):
        for at, (keep, points) in enumerate(STANDARD.keeps(roll)):
            row[at] = points // STEP, len(roll) - len(keep) or DICE
    return found


def _solve(
    behind: np.ndarray, own: np.ndarray, other: np.ndarray, theirs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    wins = np.frombuffer(tables.chances(tables.WINS), np.float32).reshape(FOOTINGS, FOOTINGS)
    last_turns = np.frombuffer(tables.chances(tables.LAST_TURNS), np.float32)
    stop, zilch = builder.endings(
        wins, last_turns, own, other, builder.HORIZON + max(0, behind.max())
    )
    is_last, lead = theirs >= TARGET, np.arange(len(stop))[:, None] - behind
    stop = np.where(is_last, (1 + np.sign(lead)) / 2, stop).astype(np.float32)
    return stop, builder.solve_turns(stop, zilch * ~is_last)[1]
