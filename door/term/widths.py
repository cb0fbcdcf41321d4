"""Glyphs that terminals measure differently: emoji, wide letters, and letters with marks.

We give each such glyph some cells, and a terminal may use fewer or more. So it is written on its
own over blanks, and whatever it could have spilled onto is written again.
"""

import unicodedata
from collections.abc import Iterator

from door.term.canvas import Area, Layers, flatten
from door.term.cells import Cell, cell
from door.term.charsets import Charset
from door.text import SIMPLE, width


def most_cells(glyph: str) -> int:
    """What it takes on a terminal that joins nothing up, and takes every symbol for an emoji."""
    return sum(2 if _may_be_wide(char) else 1 for char in glyph)


def changed_rows(
    area: Area, old: Layers, new: Layers, charset: Charset
) -> Iterator[tuple[int, list[Cell], list[Cell]]]:
    """Each row that differs, as it was and as it should be, in glyphs that are safe to send."""
    is_simple = all(picture.is_simple for _, _, picture in old + new)
    rows = zip(flatten(area, old), flatten(area, new), strict=True)
    for y, (was, row) in enumerate(rows, area[1]):
        if was != row:
            yield (y, was, row) if is_simple else (y, _mended(was, charset), _mended(row, charset))


def _mended(row: list[Cell], charset: Charset) -> list[Cell]:
    mended: list[Cell] = []
    while (x := len(mended)) < len(row):
        glyph, look = row[x]
        if glyph in SIMPLE:
            mended.append(row[x])
            continue
        cells = width(glyph)
        if not glyph or [char for char, _ in row[x + 1 : x + cells]] != [""] * (cells - 1):
            mended.append(cell(" ", look))  # Part of it is covered, or cut off.
        elif charset is Charset.UTF8 and x + most_cells(glyph) <= len(row):
            mended += row[x : x + cells]
        else:  # The terminal lacks it, or might spill it over the edge and scroll.
            mended += [cell(glyph[0] if glyph[0] in SIMPLE else "?", look)] * cells
    return mended


def _may_be_wide(char: str) -> bool:
    if char in SIMPLE:
        return False
    is_symbol = unicodedata.category(char)[0] in "SP" or char > "\uffff"
    return is_symbol or unicodedata.east_asian_width(char) in "WF" or width(char) > 1
