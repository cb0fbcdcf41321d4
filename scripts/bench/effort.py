"""How long the benchmarks go on. Published figures use the defaults."""

from typing import NamedTuple

TURNS = 3


class Effort(NamedTuple):
    seconds: float = 30
    connects: int = 50_000

    def turns(self) -> list[float]:
        """Loads that are compared take turns, so that a change in the machine slows both alike."""
        return [self.seconds / TURNS] * TURNS
