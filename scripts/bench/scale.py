"""Whether a board with a hundred times the players and games keeps anybody waiting longer."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from statistics import median
from typing import NamedTuple

from door.games import BEST_GAMES
from door.matches import entering
from door.matches.match import Match
from door.scores import contests, standings
from door.scores.standings import ScoreTable
from door.store.transaction import Transaction
from door.sysop import check, people
from scripts.bench import community, corrections, doors, groan_player, history, labels, route
from scripts.bench.callers import Caller, Callers
from scripts.bench.effort import Effort
from scripts.bench.report import Row
from scripts.bench.route import Stop
from scripts.bench.site import Account, Site

SMALL, LARGE = 1000, 100_000
GAMES_EACH = 10
VISITORS = 21
QUIET_SECONDS = 0.005  # For the rest of a screen that comes in pieces.
MOST_TIMES_SLOWER = 2


class Board(NamedTuple):
    site: Site
    callers: Callers
    web_port: int
    pages: dict[str, str]
    visitors: list[Account]
    bbs_user: Account


def run(effort: Effort) -> Iterator[Row]:
    waits: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    with ExitStack() as running:
        boards = [running.enter_context(_board(size)) for size in (SMALL, LARGE)]
        for number in range(VISITORS):
            # In turns, so that whatever else the machine is doing slows both alike.
            visits = (_visit(board, board.visitors[number]) for board in boards)
            for (name, small), (_, large) in zip(*visits, strict=True):
                waits[name][0].append(small)
                waits[name][1].append(large)
        corrected = list(corrections.run(boards[1].site))
    del waits[""]
    for name, both in waits.items():
        small, large = (1000 * median(seconds) for seconds in both)
        yield Row(
            f"{name}: {small:.1f} ms, then {large:.1f}", large / small, "x", MOST_TIMES_SLOWER
        )
    yield from corrected


def _visit(board: Board, visitor: Account) -> Iterator[tuple[str, float]]:
    callers = board.callers
    yield "a door's launch", doors.launch_seconds(board.site.data_dir, callers, board.bbs_user)
    for name, address in board.pages.items():
        yield name, _wait_for_page(board.web_port, address)
    (caller,) = callers.dial_many([f"{visitor.handle}\r".encode()], labels.LOGIN, "Password:")
    for stop in route.SCREENS:
        yield stop.name, _wait_for_screen(callers, caller, stop)
    callers.hang_up(caller)


@contextmanager
def _board(size: int) -> Iterator[Board]:
    with Site.temporary() as site:
        accounts = site.make_accounts(size)
        (bbs_user,) = site.make_bbs_users(1)
        site.write(history.make, accounts, GAMES_EACH)
        # Both are made the same way, and the large one is slow to check.
        if size == SMALL and (problems := site.write(check.audit).problems):
            raise SystemExit(f"The made-up history does not pass the check: {problems[0]}")
        visitors = site.write(_middle_ranked, accounts)
        site.write(community.make, sorted(set(accounts) - set(visitors)), visitors)
        site.write(_prepare, visitors)
        site.write(_pass_the_seasons_end)
        with site.serve("--web-port", "0") as server, Callers(server.port) as callers:
            pages = site.read(route.pages)
            yield Board(site, callers, server.read_web_port(), pages, visitors, bbs_user)


def _middle_ranked(tx: Transaction, accounts: list[Account]) -> list[Account]:
    by_id = {account.id: account for account in accounts}
    table, above = (
        ScoreTable(BEST_GAMES.name, contests.this_season(tx)),
        (len(accounts) - VISITORS) // 2,
    )
    return [by_id[row.player_id] for row in standings.page(tx, table, above, VISITORS)]


def _prepare(tx: Transaction, visitors: list[Account]) -> None:
    """As `route.SCREENS` expects."""
    for visitor in visitors:
        people.set_sysop(tx, visitor.id, True)
        _play_to_the_last_turn(tx, entering.enter_today(tx, visitor.id)[1])
    for match in groan_player.begin_games(tx, visitors):
        _play_to_the_last_turn(tx, match)


def _play_to_the_last_turn(tx: Transaction, match: Match) -> None:
    while match.state.turns_left > 1:
        match = groan_player.move(tx, match)


def _wait_for_screen(callers: Callers, caller: Caller, stop: Stop) -> float:
    def has_come() -> bool:
        shown = labels.all_but_the_pot(caller.screen)
        return shown != before and stop.words in shown

    before = labels.all_but_the_pot(caller.screen)
    caller.press(stop.keys.encode())
    callers.wait_for(has_come, f"a screen that says {stop.words!r}")
    callers.wait_for_quiet(QUIET_SECONDS)
    return caller.arrivals[-1] - caller.presses[-1]


def _wait_for_page(port: int, address: str) -> float:
    began = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", f"/{address}")
        reply = connection.getresponse()
        reply.read()
    if reply.status != HTTPStatus.OK:
        raise SystemExit(f"/{address} gave {reply.status}.")
    return time.perf_counter() - began


def _pass_the_seasons_end(tx: Transaction) -> None:
    """Or it would open everybody's first call."""
    tx.run("UPDATE players SET season_told = (SELECT max(closed_serial) FROM contests)")
