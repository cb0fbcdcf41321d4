"""What long work is doing, for the sysop's progress line. Any thread may name a stage.

All work in the database is a stage already. Name another to say more, or to give a share done:

    with progress.stage("Counting calls", total=len(days)) as counting:
        for day in counting.each(days): ...

Print nothing inside a stage. Stopping needs no help from the work: see `system.stopping`.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class Stage:
    def __init__(self, words: str, total: int) -> None:
        self.words, self.total, self.done = words, total, 0
        self.began_at = time.monotonic()

    def each(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            yield item
            self.done += 1


stages: list[Stage] = []  # Those under way, the outermost first.
when_idle: list[Callable[[], None]] = []  # Called as the last one ends, before anything is printed.


@contextmanager
def stage(words: str, total: int = 0) -> Iterator[Stage]:
    stages.append(begun := Stage(words, total))
    try:
        yield begun
    finally:
        stages.remove(begun)
        if not stages:
            for action in when_idle:
                action()
