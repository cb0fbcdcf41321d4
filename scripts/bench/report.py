"""Figures, and how they are printed."""

import math
from collections.abc import Iterable
from typing import NamedTuple

_COLUMNS = "  {:<62}{:>12}{:>12}  {}"
HEADINGS = _COLUMNS.format("", "measured", "at most", "").rstrip()


class Row(NamedTuple):
    what: str
    measured: float
    unit: str
    at_most: float | None = None  # None for a figure that has no target.

    @property
    def is_missed(self) -> bool:
        return self.at_most is not None and self.measured > self.at_most

    def __str__(self) -> str:
        decimals = 0 if self.unit == "B" or self.measured >= 100 else 1 + (self.measured < 10)
        measured = f"{self.measured:,.{decimals}f} {self.unit}"
        target = verdict = ""
        if self.at_most is not None:
            target, verdict = f"{self.at_most:g} {self.unit}", "MISSED" if self.is_missed else "met"
        return _COLUMNS.format(self.what, measured, target, verdict).rstrip()


def percentile(values: Iterable[float], percent: float) -> float:
    """By nearest rank, so always a value that was measured."""
    ranked = sorted(values)
    if not ranked:
        raise SystemExit("Nothing happened that could be measured. Run it for longer.")
    return ranked[math.ceil(len(ranked) * percent / 100) - 1]


def milliseconds(
    what: str, seconds: Iterable[float], percent: float, at_most: float | None = None
) -> Row:
    name = {50: "median", 100: "slowest"}.get(percent, f"p{percent:g}")
    return Row(f"{what}, {name}", 1000 * percentile(seconds, percent), "ms", at_most)
