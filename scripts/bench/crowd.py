"""5,000 callers with one in five acting, and what each costs beside a crowd a tenth the size."""

from collections.abc import Iterator

from scripts.bench import groan_load
from scripts.bench.effort import Effort
from scripts.bench.report import Row

LEVEL = 1.25


def run(effort: Effort) -> Iterator[Row]:
    large = groan_load.measure(held=5000, acting=1000, seconds=effort.seconds)
    yield from large.waits(key_target=100, jackpot_target=300)
    yield from large.spell.strain()
    small = groan_load.measure(held=500, acting=100, seconds=effort.seconds)
    yield from _compare(
        "CPU an action",
        small.spell.cpu_microseconds_a_key,
        large.spell.cpu_microseconds_a_key,
        "µs",
    )
    yield from _compare("memory a caller", small.kilobytes_a_caller, large.kilobytes_a_caller, "KB")


def _compare(what: str, small: float, large: float, unit: str) -> Iterator[Row]:
    yield Row(f"{what}, 500 callers", small, unit)
    yield Row(f"{what}, 5,000 callers", large, unit)
    yield Row(f"{what}, 5,000 against 500", large / small, "x", LEVEL)
