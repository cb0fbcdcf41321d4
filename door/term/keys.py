"""What a terminal can send us. A key is a string: one printable character, or a member of `Key`."""

from enum import StrEnum
from typing import NamedTuple


class Key(StrEnum):
    ENTER = "Enter"
    ESCAPE = "Esc"
    BACKSPACE = "Backspace"
    TAB = "Tab"
    REDRAW = "Ctrl-L"
    INTERRUPT = "Ctrl-C"
    ERASE_LINE = "Ctrl-U"
    NEXT_DISPLAY = "Ctrl-Y"  # Every keyboard has it, and it means the same in every character set.
    UP = "Up"
    DOWN = "Down"
    LEFT = "Left"
    RIGHT = "Right"
    HOME = "Home"
    END = "End"
    PAGE_UP = "PgUp"
    PAGE_DOWN = "PgDn"
    UNKNOWN = "Unknown"  # Pressed, but with no meaning here: F3, Insert, Alt-R.
    LINE_END = "Line end"  # The Enter that a line-mode client needs in order to send anything.


class CursorReport(NamedTuple):
    column: int


class Click(NamedTuple):
    x: int
    y: int


Input = str | CursorReport | Click
