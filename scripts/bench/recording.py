"""Making sense of what a caller recorded. The banner is on row 1; a result is on any other."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from scripts.bench.callers import UTF8, Caller

_MOVE_BELOW_BANNER = re.compile(rb"\x1b\[(?!1;)\d+;\d+H")
_CLEAR = b"\x1b[2J"
_BANNER_WRITE = re.compile(rb"\x1b\[1;(\d+)H((?:[^\x1b]|\x1b\[[\d;]*[mC])*)")
_STEP_OR_TEXT = re.compile(rb"\x1b\[(\d+)C|\x1b\[[\d;]*m|([^\x1b]+)")
_POT_AND_NEWS = re.compile(rb" Jackpot (\d+) *(.*)")
_BLANK_ROW = b" " * 80
_CODE_OR_TEXT = re.compile(r"\x1b\[([\d;?]*)([A-Za-z])|([^\x00-\x1f]+)")


class Sighting(NamedTuple):
    at: float
    pot: int
    news: bytes
    size: int  # Of the chunk that brought it.


def is_result(chunk: bytes) -> bool:
    return _MOVE_BELOW_BANNER.search(chunk) is not None


def waits_for_results(caller: Caller) -> Iterator[tuple[float, float]]:
    """When each key after the login was pressed, and how long its result took, if ever."""
    arrived = zip(caller.arrivals, caller.chunks, strict=True)
    results = [at for at, chunk in arrived if is_result(chunk)]
    unclaimed = 0
    for pressed in caller.presses[1:]:
        index = bisect_left(results, pressed, lo=unclaimed)
        yield pressed, results[index] - pressed if index < len(results) else math.inf
        unclaimed = index + 1


def banners(caller: Caller) -> Iterator[Sighting]:
    """Each change to the top row. Loopback delivers writes whole, so each chunk stands alone."""
    row = _BLANK_ROW
    for at, chunk in zip(caller.arrivals, caller.chunks, strict=True):
        before, row = row, _top_row_after(row, chunk)
        if row != before and (shown := _POT_AND_NEWS.match(row)):
            yield Sighting(at, int(shown[1]), shown[2], len(chunk))


@lru_cache(maxsize=65536)  # Thousands of screens get the same patches.
def _top_row_after(row: bytes, chunk: bytes) -> bytes:
    _, cleared, chunk = chunk.rpartition(_CLEAR)
    cells = bytearray(_BLANK_ROW if cleared else row)
    for column, written in _BANNER_WRITE.findall(chunk):
        x = int(column) - 1
        for step, text in _STEP_OR_TEXT.findall(written):
            x += int(step or 0)
            cells[x : x + len(text)] = text
            x += len(text)
    return bytes(cells)


def rows(caller: Caller, wanted: Iterable[int]) -> Iterator[tuple[float, str]]:
    """The text of some rows, counted from 0, after each chunk that changed it."""
    encoding = "utf-8" if caller.replies is UTF8 else "cp437"
    cells = {row: [" "] * 80 for row in wanted}
    x, y, shown = 0, 0, ""
    for at, chunk in zip(caller.arrivals, caller.chunks, strict=True):
        for numbers, code, text in _CODE_OR_TEXT.findall(chunk.decode(encoding, "replace")):
            if code == "H":
                y, x = (int(number) - 1 for number in (numbers or "1;1").split(";"))
            elif code == "C":
                x += int(numbers or 1)
            elif code == "J":
                cells = {row: [" "] * 80 for row in cells}
            elif y in cells:
                cells[y][x : x + len(text)] = text
                x += len(text)
        before, shown = shown, "\n".join(map("".join, cells.values()))
        if shown != before:
            yield at, shown
