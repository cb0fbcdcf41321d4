"""A server of any release with callers playing Groan, known only by what their screens say."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice

from scripts.bench import groan_player, labels
from scripts.bench.callers import DIALLED_AT_ONCE, Caller, Callers
from scripts.bench.contender import Contender
from scripts.bench.server import Server
from scripts.bench.site import Account

OPEN_GROAN = b"g"
QUIET_SECONDS = 0.15  # Longer than the wait between two rounds of Jackpot updates.


class GroanRoom:
    """CPU is counted as in `echo`: all of the server's, over every key of ordinary play."""

    def __init__(self, server: Server, callers: Callers, accounts: list[Account]) -> None:
        self._server = server
        self._callers = callers
        self._empty_rss = server.rss_bytes()
        self._players = _log_in(callers, accounts)
        self._actors = cycle(self._players)

    def cpu_a_key_one_by_one(self, keys: int) -> float:
        before = self._server.cpu_seconds()
        for actor in islice(self._actors, keys):
            groan_player.press_for_result(self._callers, actor, groan_player.key_for_screen(actor))
        self._callers.listen(0.003)  # For whatever follows the last result.
        return (self._server.cpu_seconds() - before) / keys

    def cpu_a_key_by_timetable(self, keys: int, keys_a_second: float) -> float:
        """No more keys than there are callers."""
        began, before, shown = time.time(), self._server.cpu_seconds(), {}
        for number, actor in enumerate(islice(self._actors, keys)):
            self._callers.listen(began + number / keys_a_second - time.time())
            shown[actor] = labels.groan_scores(actor.screen)
            actor.press(groan_player.key_for_screen(actor))
        self._callers.wait_for_quiet(QUIET_SECONDS)
        self._callers.wait_for(
            lambda: all(labels.groan_scores(actor.screen) != was for actor, was in shown.items()),
            "every key's result",
        )
        return (self._server.cpu_seconds() - before) / keys

    def bytes_a_caller(self) -> float:
        return (self._server.rss_bytes() - self._empty_rss) / len(self._players)


@contextmanager
def groan_room(contender: Contender, accounts: list[Account]) -> Iterator[GroanRoom]:
    with contender.serve() as server, Callers(server.port) as callers:
        yield GroanRoom(server, callers, accounts)


def stagger_games(contender: Contender, accounts: list[Account]) -> None:
    """Roll each game part of the way, or none would end in the time that a load lasts.

    On a server of its own, because the burst of keys leaves a larger heap behind.
    """
    chance = random.Random(0)
    with contender.serve() as server:
        for first in range(0, len(accounts), DIALLED_AT_ONCE):
            with Callers(server.port) as callers:
                for player in _log_in(callers, accounts[first : first + DIALLED_AT_ONCE]):
                    player.press(groan_player.ROLL * chance.randrange(groan_player.MOVES_IN_A_GAME))
                callers.wait_for_quiet(QUIET_SECONDS)


def _log_in(callers: Callers, accounts: list[Account]) -> list[Caller]:
    openings = [account.login_keys + OPEN_GROAN for account in accounts]
    return callers.dial_many(openings, labels.LOGIN, labels.GROAN)
