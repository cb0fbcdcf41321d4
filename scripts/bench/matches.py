"""How often the Master wins at Zilch, how true its chances are, and how long advice takes."""

import gc
import time
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev

from door.games.zilch import coach
from door.games.zilch.computers import Policy, stopping_at
from door.games.zilch.odds import winning
from door.games.zilch.rules.position import Choice, Footing, Position, Race
from scripts.bench import rivals
from scripts.bench.effort import Effort
from scripts.bench.report import Row, milliseconds
from scripts.bench.zilch_games import STANDARD, by_the_rules, lightly, play_together, seeded_dice

GAMES = 200_000
SELF_PLAY_GAMES = 40_000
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
    with rivals.first_master() as first_master:
        yield from duels(first_master)


def duels(first_master: Policy) -> Iterator[Row]:
    """The Master goes first in every other game."""
    master, dice = winning.best_choice, seeded_dice(SEED)
    others = {"350": stopping_at(350), "best points": rivals.best_points, "1.0's": first_master}
    games = [
        lightly((rival, master) if game % 2 else (master, rival), dice)
        for rival in others.values()
        for game in range(GAMES)
    ]
    games += [by_the_rules((master, master), dice) for _ in range(SELF_PLAY_GAMES)]
    results = play_together(games)
    for number, (name, least) in enumerate(zip(others, (64.7, 50.6, None), strict=True)):
        theirs = results[number * GAMES :][:GAMES]
        shares = [share(scores, game % 2) for game, scores in enumerate(theirs)]
        wins = 100 * shares.count(1) / GAMES
        yield Row(f"Master against {name}, {GAMES:,} games, won outright", wins, "%")
        yield Row("  not won", 100 - wins, "%", least and round(100 - least, 1))
        yield with_error("  its score, a tie counting a half", shares)
    firsts = [share(scores, 0) for scores in results[-SELF_PLAY_GAMES:]]
    yield with_error(f"self-play by the rules, {len(firsts):,} games, first player", firsts)
    fresh = Footing(is_on_board=False)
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
        coach.advise(position)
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
