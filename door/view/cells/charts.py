"""Charts, at two pixels to a row."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from door.term.cells import BLACK, BLANK, BRIGHT, BROWN, Cell, Picture, Runs, cell, lettering, style
from door.view.cells.layout import Box, Claim, Part
from door.view.cells.palette import GOLD, label

LEAST_ROWS = 3
_BASELINE = cell("▄", style(BLACK | BRIGHT))
_HALFWAY = cell("·", style(BLACK | BRIGHT))


class LineChart(Part):
    """A line that is stretched or squeezed to fit, with a row of marks beneath it.

    Each of `shares` is a fraction of the height. `scale` labels the top, the middle and the bottom.
    `marks` go by a point's index, and where two collide the later one is shown.
    """

    claim = Claim.MORE

    def __init__(
        self,
        shares: Sequence[float],
        scale: Sequence[str],
        marks: Mapping[int, Runs],
        size: tuple[int, int],
    ) -> None:
        self._shares, self._scale, self._marks, self._size = shares, scale, marks, size

    def fit(self, columns: int, rows: int) -> Box:
        widest, least = self._size
        left, count = 1 + max(map(len, self._scale)), len(self._shares)
        width, height = min(widest, columns - 2) - left, max(least, min(2 * least, rows - 1))
        shown = (self._shares[round(x * (count - 1) / (width - 1))] for x in range(width))
        layers = [(left, 0, _line(tuple(round(2 * height * share) for share in shown), height))]
        for y, name in zip((0, (height - 1) // 2, height - 1), self._scale, strict=True):
            layers.append((left - 1 - len(name), y, lettering(label(name))))
        marks = {round(at * (width - 1) / (count - 1)): mark for at, mark in self._marks.items()}
        layers += [(left + x, height, lettering(mark)) for x, mark in marks.items()]
        return Box(left + width, height + 1, layers)


class BarChart(Part):
    """The latest values that there is room for, each two columns wide."""

    claim = Claim.MORE

    def __init__(self, values: Sequence[float], widest: int, tallest: int) -> None:
        self._values, self._widest, self._tallest = values, widest, tallest

    def fit(self, columns: int, rows: int) -> Box:
        width, height = min(self._widest, columns - 2), max(LEAST_ROWS, min(self._tallest, rows))
        return Box.of(_bars(tuple(self._values[-((width + 1) // 3) :]), width, height))


@lru_cache(maxsize=16)
def _line(tops: tuple[int, ...], height: int) -> Picture:
    """A gold edge on amber, which reaches down to its neighbours so that it has no breaks."""
    columns = []
    for x, top in enumerate(tops):
        body = max(0, min(top - 1, *tops[max(0, x - 1) : x + 2]))
        columns.append(_column([BROWN] * body + [GOLD] * (top - body), height))
        if columns[-1][(height - 1) // 2] == BLANK:
            columns[-1][(height - 1) // 2] = _HALFWAY
    return Picture(zip(*columns, strict=True))


@lru_cache(maxsize=16)
def _bars(values: tuple[float, ...], width: int, height: int) -> Picture:
    scale, gap = 2 * height / max([1, *values]), [BLANK] * height
    bars = (_column([GOLD] * round(one * scale), height) for one in values)
    columns = [*(column for bar in bars for column in (bar, bar, gap)), *[gap] * width]
    return Picture(zip(*columns[:width], strict=True))


def _column(colours: list[int], height: int) -> list[Cell]:
    """A column's cells from the top down, given its pixels from the bottom up."""
    pixels = colours + [BLACK] * (2 * height - len(colours))
    cells = [_pair(pixels[2 * row], pixels[2 * row + 1]) for row in range(height)]
    return [*reversed(cells[1:]), cells[0] if colours else _BASELINE]


def _pair(lower: int, upper: int) -> Cell:
    if lower == upper:
        return BLANK if lower == BLACK else cell("█", style(lower))
    # A bright colour cannot be the paper.
    return cell("▀", style(upper, lower)) if upper == GOLD else cell("▄", style(lower, upper))
