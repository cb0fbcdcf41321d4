"""How to draw on a terminal: what it has told us, what we found out, and what its caller chose."""

from typing import NamedTuple

from door.term import charsets
from door.term.cells import COLUMNS, ROWS
from door.term.charsets import Charset
from door.term.line import Line

NARROWEST_PLAIN = 20


class Display(NamedTuple):
    charset: Charset
    is_plain: bool


class Preference(NamedTuple):
    """What a caller has asked for. None leaves it to the door."""

    charset: Charset | None = None
    is_plain: bool | None = None


def decide(line: Line, probed: Charset | None, preference: Preference) -> Display:
    terminal_type = line.terminal_type or ""
    charset = (
        preference.charset or line.charset or probed or charsets.by_terminal_type(terminal_type)
    )
    if preference.is_plain is not None:
        return Display(charset, preference.is_plain or is_too_small(line))
    return Display(charset, line.is_dumb or charsets.is_dumb(terminal_type) or is_too_small(line))


def is_too_small(line: Line) -> bool:
    columns, rows = line.size
    return 0 < columns < COLUMNS or 0 < rows < ROWS


def plain_columns(line: Line) -> int:
    columns, _ = line.size
    return max(NARROWEST_PLAIN, min(COLUMNS, columns - 1)) if columns else COLUMNS
