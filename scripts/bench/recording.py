"""Making sense of what a caller recorded, by playing it back."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from scripts.bench import labels
from scripts.bench.callers import Caller
from scripts.bench.screen import Screen

T = TypeVar("T")


class Sighting(NamedTuple, Generic[T]):
    at: float
    seen: T
    size: int  # Of the chunk that brought it.


def playback(caller: Caller) -> Iterator[Sighting[Screen]]:
    """One screen, as it stands after each chunk."""
    screen = Screen(caller.encoding)
    for at, chunk in zip(caller.arrivals, caller.chunks, strict=True):
        screen.feed(chunk)
        yield Sighting(at, screen, len(chunk))


def changes(caller: Caller, look: Callable[[Screen], T]) -> Iterator[Sighting[T]]:
    """Each time that `look` found something new on the screen."""
    last = None
    for at, screen, size in playback(caller):
        if (seen := look(screen)) and seen != last:
            last = seen
            yield Sighting(at, seen, size)


def waits_for_results(caller: Caller) -> Iterator[tuple[float, float]]:
    """When each Groan key after the login was pressed, and how long its result took, if ever."""
    if not (presses := caller.presses[1:]):
        return
    results = [result.at for result in changes(caller, labels.groan_scores)]
    unclaimed = 0
    for pressed in presses:
        index = bisect_left(results, pressed, lo=unclaimed)
        yield pressed, results[index] - pressed if index < len(results) else math.inf
        unclaimed = index + 1
