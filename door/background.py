"""Long sums, done without holding up the other callers of a process.

A thread is not enough. Each time that a caller's move touches its socket or the database it gives
up the interpreter, and would wait 5 ms to get it back from a busy thread. So the work calls
`give_way` often, and that lets go of it.
"""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from door.rules.game import between_steps

WORK_SECONDS = 0.0002
REST_SECONDS = 0.0003

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def in_background(work: Callable[[*Arguments], T], *args: *Arguments) -> T:
    rest_at = 0.0

    def rest() -> None:
        nonlocal rest_at
        if time.perf_counter() > rest_at:
            time.sleep(REST_SECONDS)
            rest_at = time.perf_counter() + WORK_SECONDS

    def run() -> T:
        between_steps.set(rest)  # In the thread's own copy of the context.
        return work(*args)

    return await asyncio.to_thread(run)
