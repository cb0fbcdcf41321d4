"""A steady load: keys go out on a fixed timetable, whether or not the server has answered."""

import operator
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, Protocol, TypeVar

from scripts.bench.callers import Callers
from scripts.bench.process import Process
from scripts.bench.report import Row, milliseconds

SECONDS_BETWEEN_KEYS = 2
WARM_UP_SECONDS = 2
# The load goes on after the measuring stops, so that the last answers are no easier than the rest.
RUN_ON_SECONDS = 1
DRAIN_SECONDS = 1


class Actor(Protocol):
    presses: list[float]

    def press(self, keys: bytes) -> None: ...


A = TypeVar("A", bound=Actor)


class Spell(NamedTuple):
    """The measured parts of a load."""

    periods: tuple[tuple[float, float], ...] = ()
    keys: int = 0
    server_cpu_seconds: float = 0
    own_cpu_seconds: float = 0
    lateness: tuple[float, ...] = ()  # Of each key, against the timetable.

    def and_then(self, other: "Spell") -> "Spell":
        return Spell._make(map(operator.add, self, other))

    def covers(self, moment: float) -> bool:
        return any(began <= moment < ended for began, ended in self.periods)

    @property
    def cpu_microseconds_a_key(self) -> float:
        return 1e6 * self.server_cpu_seconds / self.keys

    def strain(self) -> Iterator[Row]:
        """Enough to tell whether the load generator has measured itself."""
        seconds = sum(ended - began for began, ended in self.periods)
        yield Row("the game's share of a core", 100 * self.server_cpu_seconds / seconds, "%")
        yield Row("load generator's share of a core", 100 * self.own_cpu_seconds / seconds, "%")
        yield milliseconds("load generator behind its timetable", self.lateness, 99)


def keep_pace(
    servers: Sequence[Process],
    callers: Callers,
    actors: list[A],
    key_for: Callable[[A], bytes],
    seconds: float,
    seconds_between_keys: float = SECONDS_BETWEEN_KEYS,
) -> Spell:
    gap = seconds_between_keys / len(actors)
    start, turns = time.time(), count()

    def act_for(seconds: float) -> list[float]:
        lateness = []
        for _ in range(round(seconds / gap)):
            turn = next(turns)
            due, actor = start + turn * gap, actors[turn % len(actors)]
            callers.listen(due - time.time())
            actor.press(key_for(actor))
            lateness.append(actor.presses[-1] - due)
        return lateness

    def servers_cpu_seconds() -> float:
        return sum(server.cpu_seconds() for server in servers)

    act_for(WARM_UP_SECONDS)
    began, server_cpu, own_cpu = time.time(), servers_cpu_seconds(), time.process_time()
    lateness = act_for(seconds)
    server_cpu, own_cpu = servers_cpu_seconds() - server_cpu, time.process_time() - own_cpu
    spell = Spell(((began, time.time()),), len(lateness), server_cpu, own_cpu, tuple(lateness))
    act_for(RUN_ON_SECONDS)
    callers.listen(DRAIN_SECONDS)
    return spell
