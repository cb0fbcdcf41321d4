"""What the main menu and its news cost on a big board, and what they add to a door's launch.

All in CPU time and in turns, so that whatever else the machine is doing matters little.
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from door.matches import overview
from scripts.bench import busy_day, history, host, labels, trees
from scripts.bench.callers import Caller, Callers
from scripts.bench.effort import Effort
from scripts.bench.process import Process
from scripts.bench.report import Row
from scripts.bench.scale import GAMES_EACH, LARGE, SMALL
from scripts.bench.site import Account, Site

BEFORE_THE_NEWS = "d54ae5d"
CALLS, RETURNS_A_CALL = 41, 5
QUIET_SECONDS = 0.03  # For whatever a door does once its screen is sent.
MOST_TIMES_SLOWER, MOST_TIMES_A_LAUNCH = 2, 1.05
NEWS = "challenges"
AWAY, AWAY_WORDS = b"o", "Animation"


class Board(NamedTuple):
    site: Site
    users: list[Account]


def run(effort: Effort) -> Iterator[Row]:
    costs: dict[tuple[str, int], list[float]] = defaultdict(list)
    old_launches = []
    with ExitStack() as running:
        directory = Path(running.enter_context(tempfile.TemporaryDirectory()))
        old = trees.install_commit(directory / "old", BEFORE_THE_NEWS)
        new = trees.install_present(directory / "new")
        boards = {size: running.enter_context(_board(size)) for size in (SMALL, LARGE)}
        callers = running.enter_context(Callers())
        for number in range(CALLS):
            with host.launch(directory, callers, boards[SMALL].users[0], root=old) as node:
                old_launches.append(_cpu_at(labels.MENU, callers, *node))
            for size, (site, users) in boards.items():
                with host.launch(site.data_dir, callers, users[number], root=new) as node:
                    costs["launch", size].append(_cpu_at(NEWS, callers, *node))
                    costs["main menu", size] += _returns_to_the_menu(callers, *node)
                costs["its queries alone", size].append(_queries(site, users[number]))
    for what, most in (("main menu", MOST_TIMES_SLOWER), ("its queries alone", MOST_TIMES_SLOWER)):
        yield from _against_the_small(what, costs[what, SMALL], costs[what, LARGE], most)
    yield from _against_the_small("launch", costs["launch", SMALL], costs["launch", LARGE], None)
    yield Row(f"launch at {BEFORE_THE_NEWS}, before the news", 1e3 * median(old_launches), "ms")
    ratio = median(costs["launch", LARGE]) / median(old_launches)
    yield Row(f"launch, {LARGE:,} players, against that", ratio, "x", MOST_TIMES_A_LAUNCH)


def _against_the_small(
    what: str, small: list[float], large: list[float], most: float | None
) -> Iterator[Row]:
    for size, seconds in ((SMALL, small), (LARGE, large)):
        yield Row(f"{what}, {size:,} players, median CPU", 1e3 * median(seconds), "ms")
    yield Row(f"{what}, {LARGE:,} against {SMALL:,}", median(large) / median(small), "x", most)


@contextmanager
def _board(size: int) -> Iterator[Board]:
    with Site.temporary() as site:
        accounts = site.make_bbs_users(size)
        users = accounts[1 :: size // CALLS][:CALLS]  # The first has a Daily to finish.
        site.write(history.make, accounts, GAMES_EACH)
        site.write(busy_day.make, accounts, users)
        yield Board(site, users)


def _cpu_at(words: str, callers: Callers, door: Process, caller: Caller) -> float:
    callers.wait_for(lambda: words in caller.screen.words, f"a screen that says {words!r}")
    callers.listen(QUIET_SECONDS)
    return door.cpu_seconds()


def _returns_to_the_menu(callers: Callers, door: Process, caller: Caller) -> Iterator[float]:
    """Each reads the news afresh, and draws it."""
    for _ in range(RETURNS_A_CALL):
        caller.press(AWAY)
        before = _cpu_at(AWAY_WORDS, callers, door, caller)
        caller.press(b"q")
        yield _cpu_at(NEWS, callers, door, caller) - before


def _queries(site: Site, user: Account) -> float:
    """The cost of drawing would hide their growth."""
    began = time.thread_time()
    site.read(overview.of_player, user.id, 0)
    return time.thread_time() - began
