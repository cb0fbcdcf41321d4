"""One frame of a full-screen view: pictures laid over one another in order."""

from functools import lru_cache

from door.term.cells import BLANK, COLUMNS, ROWS, Cell, Picture, Text, lettering

Layer = tuple[int, int, Picture]
Layers = tuple[Layer, ...]
Area = tuple[int, int, int, int]
"""Left, top, right and bottom, the last two just outside it."""
Target = tuple[Area, str]
"""Where a click is as good as a key. It hides earlier targets, even when its own key is ""."""


@lru_cache(maxsize=64)
def blank(width: int, height: int) -> Picture:
    return Picture([()] * height, width)


class Canvas:
    """Whatever is put outside its columns and rows is cut off."""

    def __init__(self, columns: int = COLUMNS, rows: int = ROWS) -> None:
        self.columns, self.rows = columns, rows
        self.layers: list[Layer] = []
        self.cursor: tuple[int, int] | None = None
        self.targets: list[Target] = []

    def touchable(self, key: str, x: int, y: int, width: int, height: int = 1) -> None:
        area = (x, y, min(x + width, self.columns), min(y + height, self.rows))
        self.targets.append((area, key))

    def put(self, x: int, y: int, picture: Picture) -> None:
        self.layers.append((x, y, picture))

    def put_centred(self, y: int, picture: Picture, middle: int | None = None) -> None:
        middle = self.columns // 2 if middle is None else middle
        self.put(max(0, middle - picture.width // 2), y, picture)

    def write(self, x: int, y: int, text: Text) -> int:
        """Returns the column after the text."""
        picture = lettering(text)
        self.layers.append((x, y, picture))
        return x + picture.width

    def write_centred(self, y: int, text: Text, middle: int | None = None) -> None:
        self.put_centred(y, lettering(text), middle)

    def write_right(self, end: int, y: int, text: Text) -> None:
        picture = lettering(text)
        self.put(max(0, end - picture.width), y, picture)

    def erase(self, x: int, y: int, width: int, height: int) -> None:
        """What was there can no longer be seen, or clicked."""
        self.put(x, y, blank(width, height))
        if self.targets:
            self.touchable("", x, y, width, height)


def flatten(area: Area, layers: Layers) -> list[list[Cell]]:
    left, top, right, bottom = area
    grid = [[BLANK] * (right - left) for _ in range(top, bottom)]
    for x, y, picture in layers:
        start, end = max(x, left), min(x + picture.width, right)
        if start < end:
            for row in range(max(y, top), min(y + picture.height, bottom)):
                cells = picture.rows[row - y][start - x : end - x]
                grid[row - top][start - left : end - left] = cells
    return grid
