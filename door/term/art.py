"""Reading an .ans file, as art editors save it, into a picture. Its bytes are always CP437."""

import re
from typing import NamedTuple

from door.term.cells import BLACK, BLANK, BRIGHT, GREY, Cell, Picture, cell, style

LARGEST_BYTES = 256 * 1024
MOST_ROWS = 200
WIDEST = 255
USUAL_WIDTH = 80
SAUCE_BYTES = 128
END_OF_FILE = b"\x1a"

_PIECE = re.compile(r"\x1b\[([0-?]*)[ -/]*([@-~])|([\r\n\t\x1b])|([^\r\n\t\x1b]+)")
# What an IBM PC shows for the bytes that Python reads as controls, and for FF.
_AS_DRAWN = {**dict(enumerate(" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼")), 0x7F: "⌂", 0xA0: " "}
_HAS_ICE_COLOURS = 1  # Among SAUCE's flags.


class ArtError(ValueError):
    pass


class _Sauce(NamedTuple):
    """What an art editor noted at the end of the file."""

    width: int  # At which it wrapped rows.
    has_ice_colours: bool  # Then blinking means a bright background.


def parse(data: bytes) -> Picture:
    if len(data) > LARGEST_BYTES:
        raise ArtError(f"it is over {LARGEST_BYTES // 1024} KB")
    drawing, sauce = _without_sauce(data)
    if b"\n" not in drawing:
        drawing = drawing.replace(b"\r", b"\n")  # As an old Mac saves it.
    easel = _Easel(sauce)
    for parameters, command, control, run in _PIECE.findall(drawing.decode("cp437")):
        if run:
            easel.write(run.translate(_AS_DRAWN))
        elif control:
            easel.control(control)
        elif re.fullmatch(r"[0-9]{0,4}(;[0-9]{0,4})*", parameters):
            easel.obey(command, [int(number or 0) for number in parameters.split(";")])
    if all(drawn == BLANK for row in easel.rows for drawn in row):
        raise ArtError("there is nothing drawn in it")
    return Picture(easel.rows)


def _without_sauce(data: bytes) -> tuple[bytes, _Sauce | None]:
    record, sauce = data[-SAUCE_BYTES:], None
    if len(record) == SAUCE_BYTES and record.startswith(b"SAUCE"):
        width, flags = int.from_bytes(record[96:98], "little"), record[105]
        sauce = _Sauce(
            width if 0 < width <= WIDEST else USUAL_WIDTH, bool(flags & _HAS_ICE_COLOURS)
        )
        comment_bytes = record[104] and len(b"COMNT") + 64 * record[104]
        data = data[: -SAUCE_BYTES - comment_bytes]
    return data.partition(END_OF_FILE)[0], sauce


class _Easel:
    def __init__(self, sauce: _Sauce | None) -> None:
        self.rows: list[list[Cell]] = []
        self._sauce, self._width = sauce, sauce.width if sauce else USUAL_WIDTH
        self._x = self._y = 0
        self._saved = (0, 0)
        self._reset_colours()

    def _reset_colours(self) -> None:
        self._ink, self._paper, self._is_inverse = GREY, BLACK, False
        self._bright = self._bright_paper = 0

    def _wrap(self) -> None:
        if self._x >= self._width:
            self._x, self._y = 0, self._y + 1

    def write(self, run: str) -> None:
        ink, paper = (self._paper, self._ink) if self._is_inverse else (self._ink, self._paper)
        look = style(ink | self._bright, paper | self._bright_paper)
        while run:
            self._wrap()
            if self._y >= MOST_ROWS:
                raise ArtError(f"it is over {MOST_ROWS} rows tall")
            part, run = run[: self._width - self._x], run[self._width - self._x :]
            self.rows += [[] for _ in range(len(self.rows), self._y + 1)]
            row = self.rows[self._y]
            row += [BLANK] * (self._x - len(row))
            row[self._x : self._x + len(part)] = [cell(char, look) for char in part]
            self._x += len(part)

    def control(self, char: str) -> None:
        # An art editor ends a full row with no line end, but a text editor does write one.
        if self._sauce or char == "\t":
            self._wrap()
        if char == "\t":
            self._x = min(self._width, self._x // 8 * 8 + 8)
        elif char != "\x1b":
            self._x, self._y = 0, self._y + (char == "\n")

    def obey(self, command: str, numbers: list[int]) -> None:
        count = numbers[0] or 1
        if command != "m":
            self._wrap()
        match command:
            case "m":
                self._set_colours(numbers)
            case "A":
                self._y = max(0, self._y - count)
            case "B":
                self._y += count
            case "C":
                self._x = min(self._width, self._x + count)
            case "D":
                self._x = max(0, self._x - count)
            case "H" | "f":
                self._x, self._y = min(self._width, max(1, [*numbers, 1][1])) - 1, count - 1
            case "J" if count == 2:
                self.rows, self._x, self._y = [], 0, 0
            case "K" if self._y < len(self.rows):
                del self.rows[self._y][self._x :]
            case "s":
                self._saved = (self._x, self._y)
            case "u":
                self._x, self._y = self._saved

    def _set_colours(self, codes: list[int]) -> None:
        for code in codes:
            if code == 0:
                self._reset_colours()
            elif code in (5, 25) and self._sauce and self._sauce.has_ice_colours:
                self._bright_paper = BRIGHT if code == 5 else 0
            elif code in (1, 22):
                self._bright = BRIGHT if code == 1 else 0
            elif code in (7, 27):
                self._is_inverse = code == 7
            elif code in (38, 48):
                raise ArtError("it uses more than the 16 standard colours")
            elif code // 10 in (3, 9):
                self._ink = min(code % 10, GREY)
                self._bright = BRIGHT if code >= 90 else self._bright
            elif code // 10 in (4, 10):
                self._paper = BLACK if code == 49 else min(code % 10, GREY)
                if code >= 100 or not (self._sauce and self._sauce.has_ice_colours):
                    self._bright_paper = BRIGHT if code >= 100 else 0
