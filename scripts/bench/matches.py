"""How often the Master wins at Zilch, and how long advice takes. No server, and seeded dice.

The games skip the rules' state, for speed. tests/games/zilch/test_master.py shows that they come
out the same as games played through it.
"""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from door.core.dice import Dice
from door.games.zilch import ENTRY, TARGET
from door.games.zilch.computers import Policy, stopping_at
from door.games.zilch.odds import master
from door.games.zilch.odds.analysis import advise
from door.games.zilch.odds.goals import MostPoints, PassTheLeader
from door.games.zilch.odds.lookahead import ranked
from door.games.zilch.rules.position import Choice, Position
from door.games.zilch.rules.scoring import DICE, SIDES, keeps
from door.games.zilch.rules.state import ZILCHES_TO_RESET
from scripts.bench.effort import Effort
from scripts.bench.report import Row, milliseconds

GAMES = 200_000
TIMED_GAMES = 100
SEED = 1


class Rules(NamedTuple):
    target: int = TARGET
    entry: int = ENTRY


STANDARD = Rules()
ODD_RULES = (Rules(500, 0), Rules(7_777, 333), Rules(100_000, 5_000))
SLOWEST_MILLISECONDS = 5


def run(effort: Effort) -> Iterator[Row]:
    yield from _timings("Zilch advice", advise)
    yield from _timings("Master's move", master.choose)
    for name, rival, least in [("350", stopping_at(350), 63.3), ("best points", best_points, 50.6)]:
        wins = 100 * share_won(master.choose, rival, GAMES)
        yield Row(f"Master against {name}, {GAMES:,} games, won", wins, "%")
        yield Row(f"Master against {name}, not won", 100 - wins, "%", 100 - least)


def best_points(position: Position) -> Choice:
    """Play for the best expected turn total, but on a last turn for the lead."""
    if position.is_last_turn:
        return ranked(PassTheLeader.at(position), position)[0].choice
    return _for_points(position._replace(score=0, zilches=0, rivals=()))


@lru_cache(maxsize=65536)
def _for_points(position: Position) -> Choice:
    return ranked(MostPoints.at(position), position)[0].choice


def share_won(policy: Policy, rival: Policy, games: int) -> float:
    """Going first in every other game. A shared win does not count."""
    dice, wins = seeded_dice(SEED), 0
    for game in range(games):
        place = game % 2
        scores = play((rival, policy) if place else (policy, rival), dice)
        wins += scores[place] > scores[1 - place]
    return wins / games


def seeded_dice(seed: int) -> Dice:
    pick = Random(seed).choice
    faces = range(1, SIDES + 1)
    rolls = [[tuple(sorted(roll)) for roll in product(faces, repeat=n)] for n in range(DICE + 1)]
    return lambda count, sides: pick(rolls[count])


def play(policies: Sequence[Policy], dice: Dice, rules: Rules = STANDARD) -> list[int]:
    """The final scores of one game, in the order of play."""
    players = len(policies)
    scores, zilches, is_on_board = [0] * players, [0] * players, [False] * players
    place, turns_left = 0, None
    while turns_left != 0:
        if turns_left is not None:
            turns_left -= 1
        rivals = (*scores[place + 1 :], *scores[:place])
        standing = (scores[place], is_on_board[place], zilches[place], rivals, turns_left)
        if banked := _take_turn(policies[place], dice, (*standing, rules.target, rules.entry)):
            scores[place], is_on_board[place], zilches[place] = scores[place] + banked, True, 0
        elif zilches[place] + 1 < ZILCHES_TO_RESET:
            zilches[place] += 1
        else:
            scores[place] = zilches[place] = 0
        if turns_left is None and scores[place] >= rules.target:
            turns_left = players - 1
        place = (place + 1) % players
    return scores


def _take_turn(policy: Policy, dice: Dice, rest_of_position: tuple) -> int:
    total, dice_count = 0, DICE
    while allowed := keeps(roll := dice(dice_count, SIDES)):
        position = Position(roll, total, *rest_of_position)
        keep, rolls_on = policy(position)
        total += dict(allowed)[keep]
        if not rolls_on:
            assert position.may_stop(total)
            return total
        dice_count = position.dice_left(keep)
    return 0


def _timings(what: str, think: Callable[[Position], object]) -> Iterator[Row]:
    """In CPU time, from the first call on, at tables of three."""
    steady, dice, seconds = stopping_at(350), seeded_dice(SEED), []
    gc.collect()  # Or clearing up after the benchmark itself would be charged to some answer.

    def timed(position: Position) -> Choice:
        began = time.thread_time()
        think(position)
        seconds.append(time.thread_time() - began)
        return steady(position)

    for _ in range(TIMED_GAMES):
        play([timed] * 3, dice)
    yield milliseconds(what, seconds, 50)
    for rules in ODD_RULES:
        play([timed] * 3, dice, rules)
    yield milliseconds(f"{what}, odd rules included", seconds, 100, SLOWEST_MILLISECONDS)
