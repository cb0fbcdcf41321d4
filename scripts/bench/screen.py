"""What a terminal shows, without its colours.

A load leaves a million chunks to play back, too many for pyte. But thousands of screens get the
same patches, so here each is worked out once.
"""

import re
from functools import lru_cache
from typing import NamedTuple

COLUMNS, ROWS = 80, 25

_BLANK_ROW = " " * COLUMNS
_CODE_OR_TEXT = re.compile(r"\x1b\[([\d;?]*)([@-~])|([\r\n\b])|([^\x00-\x1f]+)")
_UNFINISHED = {
    "cp437": re.compile(rb"\x1b(\[[\d;?]*)?\Z"),
    "utf-8": re.compile(rb"(\x1b(\[[\d;?]*)?|[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?)\Z"),
}
_STEPS = {"A": (0, -1), "B": (0, 1), "C": (1, 0), "D": (-1, 0), "\n": (0, 1), "\b": (-1, 0)}
_CHANGE_NO_TEXT = "mhln"

Strokes = tuple[tuple[int, str], ...]
"""Pieces of text for one row, each with its column."""


class Cursor(NamedTuple):
    x: int = 0
    y: int = 0
    unfinished: bytes = b""  # A code or a character that the last chunk cut in two.


class Screen:
    def __init__(self, encoding: str) -> None:
        self.rows = [_BLANK_ROW] * ROWS
        self._encoding = encoding
        self._cursor = Cursor()

    def feed(self, chunk: bytes) -> None:
        strokes_by_row, self._cursor = _read(chunk, self._encoding, self._cursor)
        for y, strokes in strokes_by_row.items():
            self.rows[y] = _overwritten(self.rows[y], strokes)

    @property
    def words(self) -> str:
        """With one space between each, however they are laid out."""
        return " ".join(" ".join(self.rows).split())


@lru_cache(maxsize=65536)
def _read(chunk: bytes, encoding: str, cursor: Cursor) -> tuple[dict[int, Strokes], Cursor]:
    x, y, chunk = cursor.x, cursor.y, cursor.unfinished + chunk
    cut = _UNFINISHED[encoding].search(chunk)
    end = cut.start() if cut else len(chunk)
    strokes: dict[int, list[tuple[int, str]]] = {}
    for numbers, code, control, text in _CODE_OR_TEXT.findall(
        chunk[:end].decode(encoding, "replace")
    ):
        if text:
            strokes.setdefault(y, []).append((x, text))
            x += len(text)
        elif step := _STEPS.get(code or control):
            x, y = x + step[0] * int(numbers or 1), y + step[1] * int(numbers or 1)
        elif control == "\r":
            x = 0
        elif code == "H":
            row, _, column = numbers.partition(";")
            x, y = int(column or 1) - 1, int(row or 1) - 1
        elif (code, numbers) == ("J", "2"):
            strokes = {row: [(0, _BLANK_ROW)] for row in range(ROWS)}
        elif (code, numbers) == ("K", ""):
            strokes.setdefault(y, []).append((x, _BLANK_ROW))
        elif code not in _CHANGE_NO_TEXT:
            raise SystemExit(f"scripts/bench/screen.py does not know the code ESC[{numbers}{code}.")
        x, y = min(max(x, 0), COLUMNS), min(max(y, 0), ROWS - 1)
    return {row: tuple(pieces) for row, pieces in strokes.items()}, Cursor(x, y, chunk[end:])


@lru_cache(maxsize=65536)
def _overwritten(row: str, strokes: Strokes) -> str:
    for x, text in strokes:
        row = row[:x] + text + row[x + len(text) :]
    return row[:COLUMNS]
