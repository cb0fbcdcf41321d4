"""Charts, at two pixels to a row."""

from collections.abc import Sequence

from door.term.cells import BLACK, BLANK, BRIGHT, BROWN, Cell, Picture, cell, style
from door.ui.kit.theme import GOLD

Bar = tuple[float, float]
"""A gold part, and an amber part on top of it."""

_BASELINE = cell("▄", style(BLACK | BRIGHT))


def bar_chart(values: Sequence[int], height: int) -> Picture:
    """Each value as a bar two columns wide."""
    return _chart([column for value in values for column in ((value, 0), (value, 0), None)], height)


def area_chart(bars: Sequence[Bar], width: int, height: int) -> Picture:
    """Stretched or squeezed to the width."""
    return _chart([bars[((x + 1) * len(bars) - 1) // width] for x in range(width)], height)


def _chart(bars: Sequence[Bar | None], height: int) -> Picture:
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
