"""Long sums, such as odds and reviews, done without holding up a process's callers.

A thread will do for a few callers. But it shares the interpreter with them, so a server with a
crowd hands its sums to a worker process. So the work and its arguments must pickle.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Runner(Protocol):
    async def __call__(self, work: Callable[..., T], /, *args: object) -> T: ...


_runners: list[Runner] = [asyncio.to_thread]


async def in_background(work: Callable[[*Arguments], T], *args: *Arguments) -> T:
    return await _runners[-1](work, *args)


@contextmanager
def run_by(runner: Runner) -> Iterator[None]:
    _runners.append(runner)
    try:
        yield
    finally:
        _runners.pop()
