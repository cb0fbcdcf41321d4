"""Long sums, done without holding up the other callers of a process.

A thread is not enough. Each time that a caller's move touches its socket or the database it gives
up the interpreter, and would wait 5 ms to get it back from a busy thread. So work that is done
`aside` calls `give_way` often, and that lets go of it.
"""

import asyncio
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

WORK_SECONDS = 0.0002
REST_SECONDS = 0.0003

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_rest_at: ContextVar[float | None] = ContextVar("rest_at", default=None)


async def aside(work: Callable[[*Arguments], T], *args: *Arguments) -> T:
    def run() -> T:
        _rest_at.set(0)  # In the thread's own copy of the context.
        return work(*args)

    return await asyncio.to_thread(run)


def give_way() -> None:
    """It does nothing in work that is not done `aside`."""
    if (due := _rest_at.get()) is not None and time.perf_counter() > due:
        time.sleep(REST_SECONDS)
        _rest_at.set(time.perf_counter() + WORK_SECONDS)
