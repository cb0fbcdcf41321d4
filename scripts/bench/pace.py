"""A steady load: keys go out on a fixed timetable, whether or not the server has answered."""

import time
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from scripts.bench.callers import Caller, Callers
from scripts.bench.server import Server

SECONDS_BETWEEN_KEYS = 2
WARM_UP_SECONDS = 2
# The load goes on after the measuring stops, so that the last answers are no easier than the rest.
RUN_ON_SECONDS = 1
DRAIN_SECONDS = 1


class Spell(NamedTuple):
    """The measured part of a load."""

    began: float
    ended: float
    keys: int
    server_cpu_seconds: float
    own_cpu_seconds: float
    lateness: list[float]  # Of each key, against the timetable.

    def covers(self, moment: float) -> bool:
        return self.began <= moment < self.ended

    @property
    def cpu_microseconds_a_key(self) -> float:
        return 1e6 * self.server_cpu_seconds / self.keys


def keep_pace(
    server: Server,
    callers: Callers,
    actors: list[Caller],
    key_for: Callable[[Caller], bytes],
    seconds: float,
) -> Spell:
    gap = SECONDS_BETWEEN_KEYS / len(actors)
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

    act_for(WARM_UP_SECONDS)
    began, server_cpu, own_cpu = time.time(), server.cpu_seconds(), time.process_time()
    lateness = act_for(seconds)
    server_cpu, own_cpu = server.cpu_seconds() - server_cpu, time.process_time() - own_cpu
    spell = Spell(began, time.time(), len(lateness), server_cpu, own_cpu, lateness)
    act_for(RUN_ON_SECONDS)
    callers.listen(DRAIN_SECONDS)
    return spell
