"""What this tree costs beside the last release, and what it stores for a game.

Both trees run at once, under the same interpreter, and take short turns, so that whatever else the
machine is doing slows both alike. A ratio is the median of those of several rounds.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import mean, median

from scripts.bench import doors, stored_games
from scripts.bench.callers import Callers
from scripts.bench.contender import Contender, contenders
from scripts.bench.effort import Effort
from scripts.bench.groan_room import groan_room
from scripts.bench.report import Row
from scripts.bench.site import Account, handle_for
from scripts.bench.trees import RELEASE

MOST_TIMES_WORSE = 1.10
ROUNDS = 5
CALLERS = 1000
LAUNCHES_A_ROUND = 6
LONE_TURNS_A_ROUND, LONE_KEYS_A_TURN = 30, 20
KEYS_A_SECOND, KEYS_A_TURN = 500, 250  # As in `load`: each caller acts every two seconds.
SHARE_OF_EFFORT = 1 / 3  # For each tree.


def run(effort: Effort) -> Iterator[Row]:
    bbs_user, loner, *crowd = (Account(n, handle_for(n)) for n in range(1, CALLERS + 3))
    with contenders([loner, *crowd], bbs_user) as both:
        yield from _launches(both, bbs_user)
        yield from _alone(both, loner)
        yield from _crowded(both, crowd, effort.seconds * SHARE_OF_EFFORT)
    yield from stored_games.run()


def _launches(both: list[Contender], user: Account) -> Iterator[Row]:
    with Callers() as callers:
        turns = [
            partial(doors.launch_seconds, one.data_dir, callers, user, one.root) for one in both
        ]
        rounds = _in_turns(turns, LAUNCHES_A_ROUND, median)
    yield from _compare("launch to the whole first screen", rounds, 1e3, "ms")


def _alone(both: list[Contender], account: Account) -> Iterator[Row]:
    """As on most boards. In a crowd, the Jackpot's updates could hide a dearer roll."""
    with ExitStack() as running:
        rooms = [running.enter_context(groan_room(one, [account])) for one in both]
        turns = [partial(room.cpu_a_key_one_by_one, LONE_KEYS_A_TURN) for room in rooms]
        rounds = _in_turns(turns, LONE_TURNS_A_ROUND, mean)
    yield from _compare("CPU a roll, one caller", rounds, 1e6, "µs")


def _crowded(both: list[Contender], accounts: list[Account], seconds: float) -> Iterator[Row]:
    with ThreadPoolExecutor() as threads:
        list(threads.map(partial(Contender.stagger_games, accounts=accounts), both))
    turns_a_round = max(1, round(seconds * KEYS_A_SECOND / KEYS_A_TURN / ROUNDS))
    with ExitStack() as running:
        rooms = [running.enter_context(groan_room(one, accounts)) for one in both]
        turns = [partial(room.cpu_a_key_by_timetable, KEYS_A_TURN, KEYS_A_SECOND) for room in rooms]
        rounds = _in_turns(turns, turns_a_round, mean)
        memory = [room.bytes_a_caller() for room in rooms]
    yield from _compare(f"CPU a roll, {CALLERS:,} callers", rounds, 1e6, "µs")
    yield from _compare(f"memory a caller, {CALLERS:,} callers", [memory], 1e-3, "KB")


def _in_turns(
    turns: Sequence[Callable[[], float]], count: int, average: Callable[[list[float]], float]
) -> list[list[float]]:
    """For each round, each tree's average over `count` turns."""
    for turn in turns:  # To fill the caches.
        turn()
    rounds, order = [], list(turns)
    for _ in range(ROUNDS):
        figures: dict[Callable[[], float], list[float]] = {turn: [] for turn in turns}
        for _ in range(count):
            order.reverse()  # Neither always goes first.
            for turn in order:
                figures[turn].append(turn())
        rounds.append([average(figures[turn]) for turn in turns])
    return rounds


def _compare(what: str, rounds: list[list[float]], scale: float, unit: str) -> Iterator[Row]:
    for name, figures in zip((RELEASE, "now"), zip(*rounds, strict=True), strict=True):
        yield Row(f"{what}, {name}", scale * median(figures), unit)
    ratios = [now / then for then, now in rounds]
    spread = f" ({min(ratios):.2f} to {max(ratios):.2f})" if len(ratios) > 1 else ""
    yield Row(f"{what}, ratio{spread}", median(ratios), "x", MOST_TIMES_WORSE)
