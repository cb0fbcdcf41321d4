"""1,000 callers, each acting every two seconds."""

from collections.abc import Iterator

from scripts.bench import groan_load
from scripts.bench.effort import Effort
from scripts.bench.report import Row


def run(effort: Effort) -> Iterator[Row]:
    figures = groan_load.measure(held=1000, acting=1000, seconds=effort.seconds)
    yield from figures.waits(key_target=50, jackpot_target=150)
    yield Row(
        "memory a caller, over that of an empty server", figures.kilobytes_a_caller, "KB", 100
    )
    yield from figures.spell.strain()
