"""Whether a board with a hundred times the players and games keeps its callers waiting longer."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median
from typing import NamedTuple

from door.games.groan import BEST_GAMES
from door.games.groan.rules import ROLL
from door.matches import play
from door.scores import seasons, standings
from door.scores.standings import ScoreTable
from door.store.transaction import Transaction
from door.sysop import audit
from scripts.bench import groan_player, history, labels
from scripts.bench.callers import Caller, Callers
from scripts.bench.effort import Effort
from scripts.bench.report import Row, milliseconds
from scripts.bench.site import Account, Site

SMALL, LARGE = 1000, 100_000
GAMES_EACH = 10
MEASURED_PLAYERS = 101
QUIET_SECONDS = 0.005  # For the rest of a screen that comes in pieces.
MOST_TIMES_SLOWER = 3
SAFE_ROLL = (1, 2, 3)
# From a game with one move left: a key, some words of the screen that it leads to, and what is
# being timed. A key with no name only leads to the next.
ROUTE = (
    (b"m", "High scores", ""),
    (b"h", "Rank", "high-score screen"),
    (b"m", "Rank", "turning to one's own rank"),
    (b"q", labels.MENU, ""),
    (b"g", labels.GROAN, ""),
    (groan_player.SAVE, labels.FINAL_SCORE, "end of a game"),
)


class Board(NamedTuple):
    callers: Callers
    players: list[Caller]
    rank_query_seconds: list[float]


def run(effort: Effort) -> Iterator[Row]:
    waits: dict[tuple[str, int], list[float]] = {}
    with ExitStack() as running:
        boards = {size: running.enter_context(_board(size)) for size in (SMALL, LARGE)}
        for number in range(MEASURED_PLAYERS):
            # In turns, so that whatever else the machine is doing slows both alike.
            for size, (callers, players, _) in boards.items():
                for key, words, what in ROUTE:
                    wait = _wait_for_screen(callers, players[number], key, words)
                    waits.setdefault((what, size), []).append(wait)
    for what in (what for *_, what in ROUTE if what):
        for size in (SMALL, LARGE):
            yield milliseconds(f"{what}, {size:,} players", waits[what, size], 50)
        ratio = median(waits[what, LARGE]) / median(waits[what, SMALL])
        yield Row(f"{what}, {LARGE:,} against {SMALL:,}", ratio, "x", MOST_TIMES_SLOWER)
    # Nobody waits for this alone, but it shows growth that the cost of drawing would hide.
    for size, board in boards.items():
        query = 1e6 * median(board.rank_query_seconds)
        yield Row(f"the rank's SQL alone, {size:,} players, median", query, "µs")


@contextmanager
def _board(size: int) -> Iterator[Board]:
    with Site.temporary() as site:
        accounts = site.make_accounts(size)
        site.write(history.make, accounts, GAMES_EACH)
        middling = site.write(_middle_ranked, accounts)
        queries = site.write(_time_rank_queries, middling)
        site.write(_play_to_the_last_move, middling)
        with site.serve() as server, Callers(server.port) as callers:
            yield Board(callers, list(groan_player.log_in(callers, middling)), queries)
        if site.rows("SELECT 1 FROM matches WHERE ended_at IS NULL"):
            raise SystemExit("The keys that were timed did not end every game.")
        # Both are made the same way, and the large one is slow to check.
        if size == SMALL and (problems := site.write(audit.audit).problems):
            raise SystemExit(f"The made-up history does not pass the check: {problems[0]}")


def _middle_ranked(tx: Transaction, accounts: list[Account]) -> list[Account]:
    by_id = {account.id: account for account in accounts}
    file, above = (
        ScoreTable(BEST_GAMES.name, seasons.latest(tx)),
        (len(accounts) - MEASURED_PLAYERS) // 2,
    )
    return [by_id[row.player_id] for row in standings.page(tx, file, above, MEASURED_PLAYERS)]


def _time_rank_queries(tx: Transaction, accounts: list[Account]) -> list[float]:
    file, seconds = ScoreTable(BEST_GAMES.name, seasons.latest(tx)), []
    for account in accounts:
        began = time.perf_counter()
        standings.of_player(tx, file, account.id)
        seconds.append(time.perf_counter() - began)
    return seconds


def _play_to_the_last_move(tx: Transaction, accounts: list[Account]) -> None:
    """Leave each with one turn and some points, so that a Save is sure to end the game."""
    matches = groan_player.begin_games(tx, accounts)
    for number, match in enumerate(matches):
        while match.state.turns_left > 1:
            match = matches[number] = groan_player.move(tx, match)
    tx.dice = lambda count, sides: SAFE_ROLL
    for match in matches:
        play.apply(tx, match, 0, ROLL)


def _wait_for_screen(callers: Callers, caller: Caller, key: bytes, words: str) -> float:
    def has_come() -> bool:
        shown = labels.all_but_the_pot(caller.screen)
        return shown != before and words in shown

    before = labels.all_but_the_pot(caller.screen)
    caller.press(key)
    callers.wait_for(has_come, f"a screen that says {words!r}")
    callers.listen(QUIET_SECONDS)
    return caller.arrivals[-1] - caller.presses[-1]
