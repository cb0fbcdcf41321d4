"""Reading an .ans file, as art editors save it, into a picture. Its bytes are always CP437."""

import re

from door.term.cells import BLACK, BLANK, BRIGHT, GREY, Cell, Picture, cell, style

LARGEST_BYTES = 256 * 1024
MOST_ROWS = 200
WIDEST = 255
USUAL_WIDTH = 80
SAUCE_BYTES = 128
END_OF_FILE = b"\x1a"

_PIECE = re.compile(r"\x1b\[([0-?]*)[ -/]*([@-~])|([\r\n\t\x1b])|([^\r\n\t\x1b]+)")
# Glyphs that a terminal would act on, or (FF) that telnet would.
_UNSENDABLE = dict.fromkeys([*range(0x20), 0x7F, 0xA0], " ")


class ArtError(ValueError):
    pass


def parse(data: bytes) -> Picture:
    if len(data) > LARGEST_BYTES:
        raise ArtError(f"it is over {LARGEST_BYTES // 1024} KB")
    drawing, width = _without_sauce(data)
    if b"\n" not in drawing:
        drawing = drawing.replace(b"\r", b"\n")  # As an old Mac saves it.
    easel = _Easel(width)
    for parameters, command, control, run in _PIECE.findall(drawing.decode("cp437")):
        if run:
            easel.write(run.translate(_UNSENDABLE))
        elif control:
            easel.control(control)
        elif re.fullmatch(r"[0-9]{0,4}(;[0-9]{0,4})*", parameters):
            easel.obey(command, [int(number or 0) for number in parameters.split(";")])
    if all(drawn == BLANK for row in easel.rows for drawn in row):
        raise ArtError("there is nothing drawn in it")
    return Picture(easel.rows)


def _without_sauce(data: bytes) -> tuple[bytes, int]:
    """The drawing, and the width at which its editor wrapped it."""
    record, width = data[-SAUCE_BYTES:], 0
    if len(record) == SAUCE_BYTES and record.startswith(b"SAUCE"):
        width = int.from_bytes(record[96:98], "little")
        comment_bytes = record[104] and len(b"COMNT") + 64 * record[104]
        data = data[: -SAUCE_BYTES - comment_bytes]
    return data.partition(END_OF_FILE)[0], width if 0 < width <= WIDEST else USUAL_WIDTH


class _Easel:
    def __init__(self, width: int) -> None:
        self.rows: list[list[Cell]] = []
        self._width = width
        self._x = self._y = 0
        self._saved = (0, 0)
        self._ink, self._paper, self._bright, self._is_inverse = GREY, BLACK, 0, False

    def write(self, run: str) -> None:
        ink, paper = (self._paper, self._ink) if self._is_inverse else (self._ink, self._paper)
        look = style(ink | self._bright, paper)
        while run:
            if self._x >= self._width:
                self._x, self._y = 0, self._y + 1
            if self._y >= MOST_ROWS:
                raise ArtError(f"it is over {MOST_ROWS} rows tall")
            part, run = run[: self._width - self._x], run[self._width - self._x :]
            self.rows += [[] for _ in range(len(self.rows), self._y + 1)]
            row = self.rows[self._y]
            row += [BLANK] * (self._x - len(row))
            row[self._x : self._x + len(part)] = [cell(char, look) for char in part]
            self._x += len(part)

    def control(self, char: str) -> None:
        if char == "\t":
            self._x = min(self._width, self._x // 8 * 8 + 8)
        elif char != "\x1b":
            self._x, self._y = 0, self._y + (char == "\n")

    def obey(self, command: str, numbers: list[int]) -> None:
        count = numbers[0] or 1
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
                self._ink, self._paper, self._bright, self._is_inverse = GREY, BLACK, 0, False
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
