"""How long the benchmarks go on. Published figures use the defaults."""

from typing import NamedTuple


class Effort(NamedTuple):
    seconds: float = 30
    connects: int = 50_000
