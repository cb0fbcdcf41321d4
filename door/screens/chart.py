"""Bar charts, at two pixels to a row."""

from collections.abc import Sequence

from door.screens.theme import GOLD
from door.term.cells import BLACK, BLANK, BRIGHT, BROWN, Cell, Picture, cell, style

Bar = tuple[float, float]
"""A gold part, and an amber part on top of it."""

WIDEST_BAR = 3
_BASELINE = cell("▄", style(BLACK | BRIGHT))


def bar_chart(bars: Sequence[Bar], width: int, height: int) -> Picture:
    """With more bars than columns, each column shows the last of the bars that it covers."""
    if len(bars) > width:
        bars = [bars[(column + 1) * len(bars) // width - 1] for column in range(width)]
    pitch = min(WIDEST_BAR, width // max(1, len(bars)))
    scale = 2 * height / max([1, *map(sum, bars)])
    columns: list[list[Cell]] = []
    for low, high in bars:
        column = _column(round(low * scale), round((low + high) * scale), height)
        columns += [column] * max(1, pitch - 1) + [[BLANK] * height] * (pitch > 1)
    return Picture([[column[y] for column in columns] for y in range(height)], width)


def _column(gold: int, top: int, height: int) -> list[Cell]:
    pixels = [GOLD] * gold + [BROWN] * (top - gold) + [BLACK] * (2 * height - top)
    cells = [_pair(pixels[2 * row], pixels[2 * row + 1]) for row in range(height)]
    return [*reversed(cells[1:]), cells[0] if top else _BASELINE]


def _pair(lower: int, upper: int) -> Cell:
    if lower == BLACK:
        return BLANK
    return cell("█", style(lower)) if lower == upper else cell("▄", style(lower, upper))
