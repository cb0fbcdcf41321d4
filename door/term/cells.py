"""What a screen is made of: coloured cells, in pictures that never change."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from door.text import SIMPLE, glyphs, is_simple, printable, width

COLUMNS, ROWS = 79, 24  # What can be used of the usual terminal. A canvas knows its own.

BLACK, RED, GREEN, BROWN, BLUE, MAGENTA, CYAN, GREY = range(8)
BRIGHT = 8

Style = int
Cell = tuple[str, Style]
Row = tuple[Cell, ...]
Runs = tuple[tuple[str, Style], ...]
"""Runs of text, each in one style. Join them with `+`."""


def style(ink: int, paper: int = BLACK) -> Style:
    return ink | paper << 4


def ink_of(look: Style) -> int:
    return look & 15


def paper_of(look: Style) -> int:
    return look >> 4


@lru_cache(maxsize=4096)
def cell(char: str, look: Style) -> Cell:
    """Spaces on one background are all alike. "" is the right half of a wide glyph."""
    return (char, style(GREY, paper_of(look)) if char == " " else look)


BLANK = cell(" ", style(GREY))


def is_for_any_terminal(one: Cell) -> bool:
    return one[0] in SIMPLE and one[1] < style(BLACK, BRIGHT)


def words(text: Runs) -> str:
    return "".join([run for run, _ in text])


def columns(text: Runs) -> int:
    return width(words(text))


class Picture:
    """A rectangle of cells. Compared by identity, which is what makes redrawing cheap."""

    __slots__ = ("height", "is_simple", "rows", "width")

    def __init__(self, rows: Iterable[Sequence[Cell]], least_width: int = 0) -> None:
        ragged = [tuple(row) for row in rows]
        self.width = max([least_width, *map(len, ragged)])
        self.height = len(ragged)
        self.rows: tuple[Row, ...] = tuple(
            row + (BLANK,) * (self.width - len(row)) for row in ragged
        )
        # Whether every terminal can show it, and agrees with us on how wide it is.
        self.is_simple = all(map(is_for_any_terminal, set().union(*ragged)))

    def crop(self, x: int, y: int, width: int, height: int) -> "Picture":
        """Exactly that size: blank where it reaches past the edge."""
        rows = [row[x : x + width] for row in self.rows[y : y + height]]
        return Picture(rows + [()] * (height - len(rows)), width)


@lru_cache(maxsize=4096)
def lettering(text: Runs) -> Picture:
    """All text reaches a screen through here, so none of it can carry a control code."""
    row: list[Cell] = []
    for run, look in text:
        if is_simple(shown := printable(run)):
            row += [cell(char, look) for char in shown]
        else:
            for glyph in glyphs(shown):
                row += [cell("" if part else glyph, look) for part in range(width(glyph))]
    return Picture([row])


# One frame of a full-screen view: pictures laid over one another in order.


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

    def write(self, x: int, y: int, text: Runs) -> int:
        """Returns the column after the text."""
        picture = lettering(text)
        self.layers.append((x, y, picture))
        return x + picture.width

    def write_centred(self, y: int, text: Runs, middle: int | None = None) -> None:
        self.put_centred(y, lettering(text), middle)

    def write_right(self, end: int, y: int, text: Runs) -> None:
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


class TopLine:
    """The first line of every screen. It is drawn once for all the callers of one width."""

    def __init__(self, words: str, draw: Callable[[int], Picture]) -> None:
        self.words = words
        self._draw = draw
        self._pictures: dict[int, Picture] = {}

    def picture(self, columns: int) -> Picture:
        """For a canvas of this width. Views must leave the cells that it covers empty."""
        if columns not in self._pictures:
            drawn = self._draw(columns)
            self._pictures[columns] = drawn.crop(0, 0, min(columns, drawn.width), 1)
        return self._pictures[columns]
