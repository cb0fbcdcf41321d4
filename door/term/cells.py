"""What a screen is made of: coloured cells, in pictures that never change."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from door.text import SIMPLE, glyphs, is_simple, printable, width

COLUMNS, ROWS = 79, 24  # What can be used of the usual terminal. A canvas knows its own.

BLACK, RED, GREEN, BROWN, BLUE, MAGENTA, CYAN, GREY = range(8)
BRIGHT = 8

Style = int
Cell = tuple[str, Style]
Row = tuple[Cell, ...]
Text = tuple[tuple[str, Style], ...]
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


def words(text: Text) -> str:
    return "".join([run for run, _ in text])


def columns(text: Text) -> int:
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
        # Whether every terminal agrees with us on how wide it is.
        self.is_simple = SIMPLE.issuperset([char for row in ragged for char, _ in row])

    def crop(self, x: int, y: int, width: int, height: int) -> "Picture":
        """Exactly that size: blank where it reaches past the edge."""
        rows = [row[x : x + width] for row in self.rows[y : y + height]]
        return Picture(rows + [()] * (height - len(rows)), width)


@lru_cache(maxsize=4096)
def lettering(text: Text) -> Picture:
    """All text reaches a screen through here, so none of it can carry a control code."""
    row: list[Cell] = []
    for run, look in text:
        if is_simple(shown := printable(run)):
            row += [cell(char, look) for char in shown]
        else:
            for glyph in glyphs(shown):
                row += [cell("" if part else glyph, look) for part in range(width(glyph))]
    return Picture([row])
