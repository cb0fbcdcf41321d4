"""What a terminal can send us. A key is a string: one printable character, or a member of `Key`."""

import unicodedata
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


# Hotkeys on keyboards that are not typing Latin letters: a key acts as the one in its place.


_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# In the same order. A dot is a key that types some ASCII sign, which must stay what it is.
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "йцукенгшщзфівапролдячсмить",  # Ukrainian
    ".ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "..קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
)
_LATIN = {
    letter: latin
    for layout in _LAYOUTS
    for letter, latin in zip(layout, _QWERTY, strict=True)
    if letter != "."
}


def hotkey(key: str) -> str:
    """The key as screens take it outside a text field: Latin, and in upper case."""
    if len(key) != 1:
        return key
    if not key.isascii():
        if key.isdecimal():
            return str(unicodedata.decimal(key))
        is_full_width = unicodedata.east_asian_width(key) == "F"
        key = unicodedata.normalize("NFKC", key) if is_full_width else _LATIN.get(key.lower(), key)
    return key.upper()
