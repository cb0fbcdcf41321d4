"""A server of any release with callers playing Groan, known only by what their screens say."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice

from scripts.bench import groan_player, labels
from scripts.bench.callers import Callers
from scripts.bench.contender import Contender
from scripts.bench.server import Server
from scripts.bench.site import Account


class GroanRoom:
    """CPU is counted as in `echo`: all of the server's, over every key of ordinary play."""

    def __init__(self, server: Server, callers: Callers, accounts: list[Account]) -> None:
        self._server = server
        self._callers = callers
        self._empty_rss = server.rss_bytes()
        self._players = groan_player.log_in(callers, accounts)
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
        self._callers.wait_for_quiet(groan_player.QUIET_SECONDS)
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
