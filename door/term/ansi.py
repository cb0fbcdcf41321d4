"""Cells to escape codes, using only those that every BBS terminal knows."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Protocol

from door.term.cells import (
    BLANK,
    BRIGHT,
    Area,
    Cell,
    Layers,
    Style,
    cell,
    flatten,
    ink_of,
    paper_of,
    style,
)
from door.term.charsets import Charset
from door.text import SIMPLE, width

PLAIN_PEN = "\x1b[0m"
CLEAR = PLAIN_PEN + "\x1b[2J\x1b[H"
CLEAR_TO_BLACK = "\x1b[0;37;40m\x1b[2J\x1b[H"
SHOW_CURSOR = "\x1b[?25h"
HIDE_CURSOR = "\x1b[?25l"
MOUSE_ON = "\x1b[?1000h\x1b[?1006h"
MOUSE_OFF = "\x1b[?1006l\x1b[?1000l"
BELL = "\a"
NEWLINE = "\r\n"
# Up to this many unchanged cells are cheaper to write again than to step over.
SHORT_GAP = 3


def move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


@cache
def change_pen(old: Style | None, new: Style, can_dim: bool) -> str:
    """Names every colour, as a terminal's own defaults may be black on white."""
    is_bright = bool(new & BRIGHT)
    codes = []
    if old is None or is_bright != bool(old & BRIGHT):
        codes.append(1 if is_bright else 22 if can_dim else 0)
    if codes == [0]:
        old = None
    if old is None or ink_of(new) % BRIGHT != ink_of(old) % BRIGHT:
        codes.append(30 + ink_of(new) % BRIGHT)
    if old is None or paper_of(new) != paper_of(old):
        codes.append((100 if paper_of(new) & BRIGHT else 40) + paper_of(new) % BRIGHT)
    return f"\x1b[{';'.join(map(str, codes))}m" if codes else ""


class Pen:
    """Writes cells, changing colour only when it must. A style of None is not known."""

    def __init__(self, style: Style | None = None, *, can_dim: bool = False) -> None:
        self.style = style
        self._can_dim = can_dim  # Old terminals can leave bright only by a full reset.
        self._out: list[str] = []

    def __str__(self) -> str:
        return "".join(self._out)

    def send(self, codes: str) -> None:
        self._out.append(codes)

    def write(self, cells: Sequence[Cell]) -> None:
        for one in cells:
            char, look = one
            if not self._suits(one):
                self._out.append(change_pen(self.style, look, self._can_dim))
                self.style = look
            self._out.append(char)

    def end_line(self) -> None:
        """In plain colours, or a terminal that scrolls would fill the new row with the paper."""
        self._out.append(PLAIN_PEN + NEWLINE)
        self.style = None

    def overwrite(self, x: int, y: int, old: Sequence[Cell], new: Sequence[Cell]) -> None:
        """Turn one stretch of a row into another, sending only what differs."""
        written = None  # Where the cursor is, if that is known.
        disturbed_to = 0
        for index, (was, one) in enumerate(zip(old, new, strict=True)):
            if (was == one and index >= disturbed_to) or not one[0]:
                continue
            if written is None:
                self.send(move_to(x + index, y))
            elif index > written:
                gap = new[written:index]
                if len(gap) <= SHORT_GAP and all(map(self._can_write_again, gap)):
                    self.write(gap)
                else:
                    self.send(f"\x1b[{len(gap)}C")
            if one[0] in SIMPLE:
                self.write((one,))
                written = index + 1
            else:
                self.write([(" ", one[1])] * width(one[0]))
                self.send(move_to(x + index, y))
                self.write((one,))
                written, disturbed_to = None, max(disturbed_to, index + most_cells(one[0]))

    def _can_write_again(self, one: Cell) -> bool:
        return one[0] in SIMPLE and self._suits(one)

    def _suits(self, one: Cell) -> bool:
        char, look = one
        if char == " " and self.style is not None:
            return paper_of(look) == paper_of(self.style)
        return look == self.style


def without_trailing_blanks(row: Sequence[Cell]) -> Sequence[Cell]:
    end = len(row)
    while end and row[end - 1] == BLANK:
        end -= 1
    return row[:end]


class Brush(Protocol):
    """A brush turns changes of cells into one family of terminal's codes."""

    def clear(self) -> bytes: ...

    def repaint(self, area: Area, old: Layers, new: Layers) -> bytes: ...

    def finish(self, cursor: tuple[int, int] | None) -> bytes:
        """End a frame, with the cursor there or out of sight."""


@lru_cache(maxsize=8192)
def patch(
    area: Area, old: Layers, new: Layers, charset: Charset, style: Style | None = None
) -> tuple[bytes, Style | None]:
    """Given the style that the terminal is in, the bytes, and the style that they leave it in."""
    pen = Pen(style, can_dim=charset is Charset.UTF8)
    for y, was, row in changed_rows(area, old, new, charset):
        pen.overwrite(area[0], y, was, row)
    return charset.bytes_of(str(pen)), pen.style


class AnsiBrush:
    def __init__(self, charset: Charset) -> None:
        self._charset = charset
        self._style: Style | None = None
        self._cursor: tuple[int, int] | None = None
        self._has_moved = False

    def clear(self) -> bytes:
        self._style = self._cursor = None
        return (HIDE_CURSOR + CLEAR_TO_BLACK).encode()

    def repaint(self, area: Area, old: Layers, new: Layers) -> bytes:
        out, self._style = patch(area, old, new, self._charset, self._style)
        if out:
            self._has_moved = True
        return out

    def finish(self, cursor: tuple[int, int] | None) -> bytes:
        codes = move_to(*cursor) if cursor and (self._has_moved or cursor != self._cursor) else ""
        if bool(cursor) != bool(self._cursor):
            codes += SHOW_CURSOR if cursor else HIDE_CURSOR
        # Every frame starts from an unknown style, so that callers share remembered patches.
        self._style, self._cursor, self._has_moved = None, cursor, False
        return codes.encode()


# Terminals measure emoji, wide letters and letters with marks differently. So each is written on
# its own over blanks, and whatever it could have spilled onto is written again.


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
            lacks_paper = charset is Charset.CP437 and paper_of(look) & BRIGHT
            mended.append(_on_dark_paper(glyph, look) if lacks_paper else row[x])
            continue
        cells = width(glyph)
        if not glyph or [char for char, _ in row[x + 1 : x + cells]] != [""] * (cells - 1):
            mended.append(cell(" ", look))  # Part of it is covered, or cut off.
        elif charset is Charset.UTF8 and x + most_cells(glyph) <= len(row):
            mended += row[x : x + cells]
        else:  # The terminal lacks it, or might spill it over the edge and scroll.
            nearest = glyph[0] if glyph[0] in SIMPLE else _NEAREST_GLYPH.get(glyph, "?")
            row[x : x + cells] = [cell(nearest, look)] * cells
    return mended


# For the pictures that an IBM PC has among its control codes, which are not safe to send.
_NEAREST_GLYPH = dict(
    zip("☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼▬↨↑↓→←∟↔▲▼⌂", "oO■■■■∙■oOo+dd*><|!■|^v><L-^v^", strict=True)
)
_OTHER_PART = dict(zip(" ░▒▓▀▄▌▐", "█▓▒░▄▀▐▌", strict=True))


def _on_dark_paper(glyph: str, look: Style) -> Cell:
    """For a terminal with no bright backgrounds. Where it can, it inks the other part instead."""
    ink, paper = ink_of(look), paper_of(look)
    if glyph in _OTHER_PART and (glyph in " ░" or not ink & BRIGHT):
        return cell(_OTHER_PART[glyph], style(paper, ink % BRIGHT))
    dark = paper % BRIGHT
    return cell(glyph, style(paper if ink == dark and glyph != "█" else ink, dark))


def _may_be_wide(char: str) -> bool:
    if char in SIMPLE:
        return False
    is_symbol = unicodedata.category(char)[0] in "SP" or char > "\uffff"
    return is_symbol or unicodedata.east_asian_width(char) in "WF" or width(char) > 1
