"""Charts, at two pixels to a row."""

from collections.abc import Sequence
from functools import lru_cache

from door.term.cells import BLACK, BLANK, BRIGHT, BROWN, Cell, Picture, cell, style
from door.ui.kit.layout import Box, Claim, Part
from door.ui.kit.theme import GOLD

Bar = tuple[float, float]
"""A gold part, and an amber part on top of it."""

LEAST_ROWS = 4
_BASELINE = cell("▄", style(BLACK | BRIGHT))


class AreaChart(Part):
    """Stretched or squeezed to its width."""

    claim = Claim.MORE

    def __init__(self, bars: Sequence[Bar], widest: int, tallest: int) -> None:
        self._bars, self._widest, self._tallest = bars, widest, tallest

    def fit(self, columns: int, rows: int) -> Box:
        height = max(LEAST_ROWS, min(self._tallest, rows))
        return Box.of(_chart(tuple(self._columns(min(self._widest, columns - 2))), height))

    def _columns(self, width: int) -> Sequence[Bar | None]:
        return [self._bars[((x + 1) * len(self._bars) - 1) // width] for x in range(width)]


class BarChart(AreaChart):
    """The latest values that there is room for, each two columns wide."""

    def _columns(self, width: int) -> Sequence[Bar | None]:
        shown = [column for bar in self._bars[-((width + 1) // 3) :] for column in (bar, bar, None)]
        return [*shown, *[None] * width][:width]


@lru_cache(maxsize=16)
def _chart(bars: tuple[Bar | None, ...], height: int) -> Picture:
    scale = 2 * height / max([1, *(sum(bar) for bar in bars if bar)])
    columns = [
        _column(round(bar[0] * scale), round(sum(bar) * scale), height) if bar else [BLANK] * height
        for bar in bars
    ]
    return Picture(zip(*columns, strict=True))


def _column(gold: int, top: int, height: int) -> list[Cell]:
    pixels = [GOLD] * gold + [BROWN] * (top - gold) + [BLACK] * (2 * height - top)
    cells = [_pair(pixels[2 * row], pixels[2 * row + 1]) for row in range(height)]
    return [*reversed(cells[1:]), cells[0] if top else _BASELINE]


def _pair(lower: int, upper: int) -> Cell:
    if lower == BLACK:
        return BLANK
    return cell("█", style(lower)) if lower == upper else cell("▄", style(lower, upper))
