"""The full-screen view: sends a terminal the difference between two frames.

Frames are compared as lists of pictures, not as grids of cells. Only where a picture came or
went are cells looked at, and the bytes for each such patch are remembered. So the change from
one die face to another is worked out once, whichever caller rolls it.
"""

from itertools import filterfalse

from door.term.ansi import AnsiBrush, Brush, patch
from door.term.cells import COLUMNS, ROWS, Area, Canvas, Layer, Layers, Picture
from door.term.charsets import Charset

# Past this many changed places, one pass over the screen is less work than a patch for each.
MOST_PATCHES = 24


def within(area: Area, layers: list[Layer]) -> Layers:
    left, top, right, bottom = area
    return tuple(
        [
            (x, y, picture)
            for x, y, picture in layers
            if y < bottom and y + picture.height > top and x < right and x + picture.width > left
        ]
    )


def changed_areas(old: list[Layer], new: list[Layer], columns: int, rows: int) -> list[Area]:
    """Where the frames may differ. Changes that start on one row and overlap become one area."""
    areas: list[Area] = []
    changed = set(old).symmetric_difference(new)
    if list(filterfalse(changed.__contains__, old)) != list(filterfalse(changed.__contains__, new)):
        return [(0, 0, columns, rows)]  # The same pictures, stacked in another order.
    unsure = [(y, y + p.height) for _, y, p in old + new if not p.is_simple]
    for y, x, across, down in sorted([(y, x, p.width, p.height) for x, y, p in changed]):
        right, bottom = min(x + across, columns), min(y + down, rows)
        if x < 0 or y < 0:
            x, y = max(x, 0), max(y, 0)
        if areas and areas[-1][1] == y and areas[-1][2] > x >= areas[-1][0]:
            x, _, last_right, last_bottom = areas.pop()
            right, bottom = max(right, last_right), max(bottom, last_bottom)
        if unsure and any(top < bottom and y < end for top, end in unsure):
            x, right = 0, columns  # A glyph of doubtful width can disturb the rest of its row.
        areas.append((x, y, right, bottom))
    return areas if len(areas) <= MOST_PATCHES else [(0, 0, columns, rows)]


def _brush_for(charset: Charset) -> Brush:
    if charset.is_ansi:
        return AnsiBrush(charset)
    from door.term.petscii import PetsciiBrush

    return PetsciiBrush()


class Painter:
    """Knows what one terminal is showing. The banner has the top left corner to itself."""

    has_more = False  # Whether the last frame was only partly sent.

    def __init__(self, charset: Charset, columns: int = COLUMNS, rows: int = ROWS) -> None:
        self._brush = _brush_for(charset)
        self._columns, self._rows = columns, rows
        self._layers: list[Layer] = []
        self._banner: Picture | None = None
        self._cursor: tuple[int, int] | None = None

    def clear(self) -> bytes:
        self._layers, self._banner, self._cursor = [], None, None
        return self._brush.clear()

    def paint(self, banner: Picture, canvas: Canvas) -> bytes:
        out = self._paint_banner(banner) + self._paint_layers(canvas.layers)
        self._cursor = canvas.cursor and (
            min(canvas.cursor[0], self._columns),
            min(canvas.cursor[1], self._rows - 1),
        )
        return out + self._brush.finish(self._cursor)

    def paint_banner(self, banner: Picture) -> bytes:
        return self._paint_banner(banner) + self._brush.finish(self._cursor)

    def _paint_banner(self, new: Picture) -> bytes:
        old, self._banner = self._banner, new
        if old is new:
            return b""
        area = (0, 0, max(new.width, old.width if old else 0), 1)
        return self._brush.repaint(area, ((0, 0, old),) if old else (), ((0, 0, new),))

    def _paint_layers(self, new: list[Layer]) -> bytes:
        old, self._layers = self._layers, new
        columns, rows = self._columns, self._rows
        out = b""
        for area in changed_areas(old, new, columns, rows) if old else [(0, 0, columns, rows)]:
            out += self._brush.repaint(area, within(area, old), within(area, new))
        return out


class SlowPainter(Painter):
    """For a slow line: a few rows at a time, the cheapest first.

    So words arrive before art, and a new frame takes over at once from one half drawn.
    """

    def __init__(self, charset: Charset, columns: int, rows: int, bytes_at_a_time: int) -> None:
        super().__init__(charset, columns, rows)
        self._budget = bytes_at_a_time
        self._shown: dict[int, Layers] = {}

    def clear(self) -> bytes:
        self._shown = {}
        return super().clear()

    def _paint_layers(self, new: list[Layer]) -> bytes:
        waiting = []
        for y in range(self._rows):
            area = (0, y, self._columns, y + 1)
            was, layers = self._shown.get(y, ()), within(area, new)
            if was != layers:
                # What a row costs in ANSI ranks it well enough for any brush.
                waiting.append((len(patch(area, was, layers, Charset.CP437)[0]), y, was, layers))
        waiting.sort(key=lambda row: row[:2], reverse=True)
        out = b""
        while waiting and len(out) < self._budget:
            _, y, was, layers = waiting.pop()
            out += self._brush.repaint((0, y, self._columns, y + 1), was, layers)
            self._shown[y] = layers
        self.has_more = bool(waiting)
        return out
