"""The brush for a Commodore, in its lower-case set.

The whole screen has one background, black, and a cell has one colour, plain or reversed. The
cursor moves only by steps, so the brush remembers where it left it.
"""

from functools import lru_cache
from typing import NamedTuple

from door.term import ansi, display
from door.term.cells import BLACK, Area, Cell, Layers, ink_of, paper_of
from door.term.charsets import Charset

HOME, DOWN, UP, RIGHT, LEFT, RETURN = b"\x13", b"\x11", b"\x91", b"\x1d", b"\x9d", b"\r"
REVERSE_ON, REVERSE_OFF = b"\x12", b"\x92"

# By our colour. Brown is its orange; its own blue and dark grey cannot be read on black.
_COLOURS = bytes.fromhex("90 1c 1e 81 9a 9c 9f 9b  98 96 99 9e 9a 9c 9f 05")
_LIGHTNESS = (0, 2, 4, 3, 3, 3, 5, 6, 4, 4, 7, 7, 3, 3, 5, 8)
_STRONG_CONTRAST = 5
# The block that it has, and whether our glyph inks the other half.
_HALVES = {"▄": (0xA2, False), "▀": (0xA2, True), "▌": (0xA1, False), "▐": (0xA1, True)}
_CHEQUER, _SPACE = 0xA6, 0x20
_GRAPHICS = {
    glyph: code
    for code, glyphs in {
        0xC0: "─═",
        0xDD: "│║",
        0xDB: "┼╬",
        0xB0: "┌╔",
        0xAE: "┐╗",
        0xAD: "└╚",
        0xBD: "┘╝",
        0xAB: "├╠",
        0xB3: "┤╣",
        0xB2: "┬╦",
        0xB1: "┴╩",
        0xAC: "■",
        0xBC: "°",
        0xBA: "√",
        0x5C: "£",
    }.items()
    for glyph in glyphs
}


class _Stamp(NamedTuple):
    code: int
    colour: int | None  # None when any will do.
    is_reversed: bool


def _solid(colour: int) -> _Stamp:
    return _Stamp(_SPACE, _COLOURS[colour], True) if colour else _Stamp(_SPACE, None, False)


@lru_cache(maxsize=4096)
def _stamp(cell: Cell) -> _Stamp:
    glyph, ink, paper = cell[0], ink_of(cell[1]), paper_of(cell[1])
    darker, lighter = sorted((ink, paper), key=_LIGHTNESS.__getitem__)
    if glyph == " " or ink == paper:
        return _solid(paper)
    if glyph in "█▓":
        return _solid(ink)
    if glyph in "▒░":
        return _solid(paper) if ink and paper else _Stamp(_CHEQUER, _COLOURS[lighter], False)
    if glyph in _HALVES:
        # Of two colours one must go: to black if it is a pip on a die, but not if it is shading.
        if darker != BLACK and _LIGHTNESS[lighter] - _LIGHTNESS[darker] < _STRONG_CONTRAST:
            return _solid(lighter)
        code, inks_other_half = _HALVES[glyph]
        return _Stamp(code, _COLOURS[lighter], inks_other_half == (lighter == ink))
    code = _GRAPHICS.get(glyph) or Charset.PETSCII.bytes_of(glyph)[0]
    return _Stamp(code, _COLOURS[paper or ink], paper != BLACK)


def _steps(distance: int, forwards: bytes, backwards: bytes) -> bytes:
    return forwards * distance + backwards * -distance


class PetsciiBrush:
    def __init__(self) -> None:
        self._x = self._y = 0
        self._colour: int | None = None
        self._is_reversed = False

    def clear(self) -> bytes:
        self._x = self._y = 0
        self._colour, self._is_reversed = None, False
        return display.COMMODORE

    def repaint(self, area: Area, old: Layers, new: Layers) -> bytes:
        out = bytearray()
        for y, was, row in ansi.changed_rows(area, old, new, Charset.PETSCII):
            for x, (before, cell) in enumerate(zip(was, row, strict=True), area[0]):
                if before != cell and (stamp := _stamp(cell)) != _stamp(before):
                    out += self._move_to(x, y) + self._write(stamp)
        return bytes(out)

    def finish(self, cursor: tuple[int, int] | None) -> bytes:
        """Its cursor cannot be hidden."""
        return self._move_to(*cursor) if cursor else b""

    def _move_to(self, x: int, y: int) -> bytes:
        across, down = x - self._x, y - self._y
        self._x, self._y = x, y
        route = _steps(down, DOWN, UP) + _steps(across, RIGHT, LEFT)
        route = min(route, HOME + DOWN * y + RIGHT * x, key=len)
        # Return ends reverse video on the machine itself, but not in every terminal program.
        by_return = RETURN + DOWN * (down - 1) + RIGHT * x
        if self._is_reversed:
            by_return = REVERSE_OFF + by_return
        if down > 0 and len(by_return) < len(route):
            self._is_reversed = False
            return by_return
        return route

    def _write(self, stamp: _Stamp) -> bytes:
        out = b""
        if stamp.colour is not None and stamp.colour != self._colour:
            self._colour = stamp.colour
            out += bytes([stamp.colour])
        if stamp.is_reversed != self._is_reversed:
            self._is_reversed = stamp.is_reversed
            out += REVERSE_ON if stamp.is_reversed else REVERSE_OFF
        self._x += 1
        return out + bytes([stamp.code])
