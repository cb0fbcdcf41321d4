"""The full-screen view: sends a terminal the difference between two frames.

Frames are compared as lists of pictures, not as grids of cells. Only where a picture came or
went are cells looked at, and the bytes for each such patch are remembered. So the change from
one die face to another is worked out once, whichever caller rolls it.
"""

from functools import lru_cache
from itertools import filterfalse

from door.term import ansi
from door.term.canvas import Area, Canvas, Layer
from door.term.cells import BLANK, COLUMNS, ROWS, Cell, Picture, Style
from door.term.charsets import Charset

WHOLE_SCREEN: Area = (0, 0, COLUMNS, ROWS)
# Past this many changed places, one pass over the screen is less work than a patch for each.
MOST_PATCHES = 24


def flatten(area: Area, layers: tuple[Layer, ...]) -> list[list[Cell]]:
    left, top, right, bottom = area
    grid = [[BLANK] * (right - left) for _ in range(top, bottom)]
    for x, y, picture in layers:
        start, end = max(x, left), min(x + picture.width, right)
        if start < end:
            for row in range(max(y, top), min(y + picture.height, bottom)):
                cells = picture.rows[row - y][start - x : end - x]
                grid[row - top][start - left : end - left] = cells
    return grid


@lru_cache(maxsize=8192)
def patch(
    area: Area,
    old: tuple[Layer, ...],
    new: tuple[Layer, ...],
    charset: Charset,
    style: Style | None = None,
) -> tuple[bytes, Style | None]:
    """Given the style that the terminal is in, the bytes, and the style that they leave it in."""
    left, top, _, _ = area
    pen = ansi.Pen(style, can_dim=charset is Charset.UTF8)
    for y, (was, row) in enumerate(zip(flatten(area, old), flatten(area, new), strict=True), top):
        if was != row:
            pen.overwrite(left, y, was, row)
    return charset.bytes_of(str(pen)), pen.style


def within(area: Area, layers: list[Layer]) -> tuple[Layer, ...]:
    left, top, right, bottom = area
    return tuple(
        [
            (x, y, picture)
            for x, y, picture in layers
            if y < bottom and y + picture.height > top and x < right and x + picture.width > left
        ]
    )


def changed_areas(old: list[Layer], new: list[Layer]) -> list[Area]:
    """Where the frames may differ. Changes that start on one row and overlap become one area."""
    areas: list[Area] = []
    changed = set(old).symmetric_difference(new)
    if list(filterfalse(changed.__contains__, old)) != list(filterfalse(changed.__contains__, new)):
        return [WHOLE_SCREEN]  # The same pictures, stacked in another order.
    for y, x, width, height in sorted([(y, x, p.width, p.height) for x, y, p in changed]):
        right, bottom = min(x + width, COLUMNS), min(y + height, ROWS)
        if areas and areas[-1][1] == y and areas[-1][2] > x:
            x, _, last_right, last_bottom = areas.pop()
            right, bottom = max(right, last_right), max(bottom, last_bottom)
        areas.append((x, y, right, bottom))
    return areas if len(areas) <= MOST_PATCHES else [WHOLE_SCREEN]


@lru_cache(maxsize=256)
def _banner_patch(old: Picture | None, new: Picture, charset: Charset) -> bytes:
    was = ((0, 0, old),) if old else ()
    return patch((0, 0, new.width, 1), was, ((0, 0, new),), charset)[0]


class Painter:
    """Knows what one terminal is showing. The banner has the top left corner to itself."""

    has_more = False  # Whether the last frame was only partly sent.

    def __init__(self, charset: Charset) -> None:
        self._charset = charset
        self._layers: list[Layer] = []
        self._banner: Picture | None = None
        self._cursor: tuple[int, int] | None = None
        self._back_to_cursor = b""

    def clear(self) -> bytes:
        self._layers, self._banner = [], None
        self._cursor, self._back_to_cursor = None, b""
        return (ansi.HIDE_CURSOR + ansi.CLEAR_TO_BLACK).encode()

    def paint(self, banner: Picture, canvas: Canvas) -> bytes:
        out = self._paint_banner(banner) + self._paint_layers(canvas.layers)
        if canvas.cursor == self._cursor:
            return out and out + self._back_to_cursor
        self._back_to_cursor = ansi.move_to(*canvas.cursor).encode() if canvas.cursor else b""
        out += self._back_to_cursor
        if not (canvas.cursor and self._cursor):
            out += (ansi.SHOW_CURSOR if canvas.cursor else ansi.HIDE_CURSOR).encode()
        self._cursor = canvas.cursor
        return out

    def paint_banner(self, banner: Picture) -> bytes:
        out = self._paint_banner(banner)
        return out and out + self._back_to_cursor

    def _paint_banner(self, banner: Picture) -> bytes:
        old, self._banner = self._banner, banner
        return b"" if old is banner else _banner_patch(old, banner, self._charset)

    def _paint_layers(self, new: list[Layer]) -> bytes:
        old, self._layers = self._layers, new
        out, style = b"", None
        for area in changed_areas(old, new) if old else [WHOLE_SCREEN]:
            piece, style = patch(area, within(area, old), within(area, new), self._charset, style)
            out += piece
        return out


class SlowPainter(Painter):
    """For a slow line: a few rows at a time, the cheapest first.

    So words arrive before art, and a new frame takes over at once from one half drawn.
    """

    def __init__(self, charset: Charset, bytes_at_a_time: int) -> None:
        super().__init__(charset)
        self._budget = bytes_at_a_time
        self._rows: dict[int, tuple[Layer, ...]] = {}

    def clear(self) -> bytes:
        self._rows = {}
        return super().clear()

    def _paint_layers(self, new: list[Layer]) -> bytes:
        waiting = []
        for y in range(ROWS):
            area = (0, y, COLUMNS, y + 1)
            layers = within(area, new)
            row, _ = patch(area, self._rows.get(y, ()), layers, self._charset)
            waiting.append((row, y, layers))
        waiting.sort(key=lambda row: len(row[0]), reverse=True)
        out = b""
        while waiting and len(out) < self._budget:
            row, y, self._rows[y] = waiting.pop()
            out += row
        self.has_more = bool(waiting)
        return out
