"""A brush turns changes of cells into one family of terminal's codes. This has the ANSI one."""

from functools import lru_cache
from typing import Protocol

from door.term import ansi, widths
from door.term.canvas import Area, Layers
from door.term.cells import Style
from door.term.charsets import Charset


class Brush(Protocol):
    def clear(self) -> bytes: ...

    def repaint(self, area: Area, old: Layers, new: Layers) -> bytes: ...

    def finish(self, cursor: tuple[int, int] | None) -> bytes:
        """End a frame, with the cursor there or out of sight."""


@lru_cache(maxsize=8192)
def patch(
    area: Area, old: Layers, new: Layers, charset: Charset, style: Style | None = None
) -> tuple[bytes, Style | None]:
    """Given the style that the terminal is in, the bytes, and the style that they leave it in."""
    pen = ansi.Pen(style, can_dim=charset is Charset.UTF8)
    for y, was, row in widths.changed_rows(area, old, new, charset):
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
        return (ansi.HIDE_CURSOR + ansi.CLEAR_TO_BLACK).encode()

    def repaint(self, area: Area, old: Layers, new: Layers) -> bytes:
        out, self._style = patch(area, old, new, self._charset, self._style)
        if out:
            self._has_moved = True
        return out

    def finish(self, cursor: tuple[int, int] | None) -> bytes:
        codes = (
            ansi.move_to(*cursor) if cursor and (self._has_moved or cursor != self._cursor) else ""
        )
        if bool(cursor) != bool(self._cursor):
            codes += ansi.SHOW_CURSOR if cursor else ansi.HIDE_CURSOR
        # Every frame starts from an unknown style, so that callers share remembered patches.
        self._style, self._cursor, self._has_moved = None, cursor, False
        return codes.encode()
