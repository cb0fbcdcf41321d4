"""The yardstick's server, full of callers."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from scripts.bench import echo_server
from scripts.bench.callers import Callers
from scripts.bench.pace import Spell, keep_pace
from scripts.bench.server import Server, running

KEY = b"#"
SECONDS_BETWEEN_TELLINGS = 0.03


class EchoLoad:
    def __init__(self, server: Server, callers: Callers, count: int) -> None:
        self.spell = Spell()
        self._server, self._callers = server, callers
        self._actors = callers.dial_many([KEY] * count, echo_server.GREETING, KEY.decode())

    def play(self, seconds: float) -> None:
        self.spell = self.spell.and_then(
            keep_pace([self._server], self._callers, self._actors, lambda actor: KEY, seconds)
        )
        if any(b"".join(one.chunks).count(KEY) != len(one.presses) for one in self._actors):
            raise SystemExit("The echo server did not echo every key once.")

    def tell_everybody(self, seconds: float) -> Iterator[float]:
        """Again and again, with no other load. Each time, from the first write to the last read."""
        until = time.time() + seconds
        while time.time() < until:
            heard = [len(actor.chunks) for actor in self._actors]
            self._actors[0].press(echo_server.TELL_EVERYBODY.encode())
            for actor, before in zip(self._actors, heard, strict=True):
                self._callers.wait_for(lambda a=actor, n=before: a.chunks[n:], "the time")
            written_at = float(self._actors[0].chunks[-1])
            yield max(actor.arrivals[-1] for actor in self._actors) - written_at
            self._callers.listen(SECONDS_BETWEEN_TELLINGS)


@contextmanager
def echo_load(count: int, *database: str) -> Iterator[EchoLoad]:
    with running(echo_server.__name__, *database) as server, Callers(server.port) as callers:
        yield EchoLoad(server, callers, count)
