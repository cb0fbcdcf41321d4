"""How often the Master wins at Zilch, how true its chances are, and how long advice takes."""

import gc
import time
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev

from door.rules.zilch import winning
from door.rules.zilch.computers import Policy, stopping_at
from door.rules.zilch.state import Choice, Footing, Position, Race
from door.screens import zilch as coach
from scripts.bench import duels, rivals
from scripts.bench.effort import Effort
from scripts.bench.report import Row, milliseconds
from scripts.bench.zilch_games import STANDARD, by_the_rules, lightly, play_together, seeded_dice

GAMES = 200_000
SELF_PLAY_GAMES = 3_000
TIMED_GAMES = 30
SEED = 1
ODD_RULES = (
    Race(target=500, entry=0),
    Race(target=7_777, entry=333),
    Race(target=100_000, entry=5_000),
)
SLOWEST_MILLISECONDS = 25


def run(effort: Effort) -> Iterator[Row]:
    yield from timings()
    yield from duel("350", stopping_at(350), 64.7)
    yield from duel("best points", rivals.best_points, 50.6)
    yield from self_play()


def duel(name: str, rival: Policy, least: float | None = None) -> Iterator[Row]:
    shares = duels.masters_shares(rival, GAMES, SEED).tolist()
    wins = 100 * shares.count(1) / GAMES
    yield Row(f"Master against {name}, {GAMES:,} games, won outright", wins, "%")
    yield Row("  not won", 100 - wins, "%", least and round(100 - least, 1))
    yield with_error("  its score, a tie counting a half", shares)


def self_play() -> Iterator[Row]:
    dice, fresh = seeded_dice(SEED), Footing(is_on_board=False)
    games = (by_the_rules([winning.best_choice] * 2, dice) for _ in range(SELF_PLAY_GAMES))
    firsts = [share(scores, 0) for scores in play_together(games)]
    yield with_error(f"self-play by the rules, {len(firsts):,} games, first player", firsts)
    gap = abs(fmean(firsts) - winning.chance(Position((), 0, Race(fresh, (fresh,)))))
    yield Row("  from the table's chance, in standard errors", gap / _error(firsts), "", 3)


def share(scores: Sequence[int], place: int) -> float:
    return (scores[place] == max(scores)) / scores.count(max(scores))


def with_error(what: str, shares: Sequence[float]) -> Row:
    return Row(f"{what} (standard error {100 * _error(shares):.2f})", 100 * fmean(shares), "%")


def _error(shares: Sequence[float]) -> float:
    return stdev(shares) / len(shares) ** 0.5


def timings() -> Iterator[Row]:
    """In CPU time, from the first call on. Only a turn's first advice has anything to solve."""
    steady, dice, seconds = stopping_at(350), seeded_dice(SEED), []
    gc.collect()  # Or clearing up after the benchmark itself would be charged to some answer.

    def timed(position: Position) -> Choice:
        began = time.thread_time()
        coach.advice(position)
        if not position.turn_points:
            seconds.append(time.thread_time() - began)
        return steady(position)

    for _ in range(TIMED_GAMES):
        play_together([lightly([timed] * 2, dice)])
    yield milliseconds("Zilch advice, a turn's first", seconds, 50)
    yield milliseconds("Zilch advice, a turn's first", seconds, 100, SLOWEST_MILLISECONDS)
    for rules in (STANDARD, *ODD_RULES):
        play_together(lightly([timed] * players, dice, rules) for players in (2, 3, 12))
    yield milliseconds("with odd rules and tables of twelve", seconds, 100, SLOWEST_MILLISECONDS)
