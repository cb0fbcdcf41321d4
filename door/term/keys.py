"""Bytes to keys, however the bytes are split across reads.

A key is a string: one printable character, or a member of `Key`. An escape sequence that is not
a key is dropped whole, so that nothing a terminal volunteers is mistaken for typing.
"""

import codecs
import re
from enum import StrEnum
from typing import NamedTuple

from door.term.charsets import Charset


class Key(StrEnum):
    ENTER = "Enter"
    ESCAPE = "Esc"
    BACKSPACE = "Backspace"
    TAB = "Tab"
    REDRAW = "Ctrl-L"
    INTERRUPT = "Ctrl-C"
    ERASE_LINE = "Ctrl-U"
    UP = "Up"
    DOWN = "Down"
    LEFT = "Left"
    RIGHT = "Right"
    HOME = "Home"
    END = "End"
    PAGE_UP = "PgUp"
    PAGE_DOWN = "PgDn"


class CursorReport(NamedTuple):
    column: int


class Click(NamedTuple):
    x: int
    y: int


Input = str | CursorReport | Click

_CONTROLS = {
    "\r": Key.ENTER,
    "\n": Key.ENTER,
    "\b": Key.BACKSPACE,
    "\x7f": Key.BACKSPACE,
    "\t": Key.TAB,
    "\x03": Key.INTERRUPT,
    "\x0c": Key.REDRAW,
    "\x15": Key.ERASE_LINE,
    "\x1b": Key.ESCAPE,
}
_SEQUENCES = {
    ending: key
    for key, endings in {
        Key.UP: "A",
        Key.DOWN: "B",
        Key.RIGHT: "C",
        Key.LEFT: "D",
        Key.HOME: "H 1~ 7~",
        Key.END: "F K 4~ 8~",
        Key.PAGE_UP: "V 5~",
        Key.PAGE_DOWN: "U 6~",
        Key.BACKSPACE: "3~",
    }.items()
    for ending in endings.split()
}
_SEQUENCE = re.compile(r"\x1b(?:\[(M...|(?!M)[ -?]{0,32}[@-~])|O([@-~]))", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[M.{0,2}|\[[ -?]{0,32}|O)?\Z", re.DOTALL)
_LEFT_CLICK = re.compile(r"<0;([0-9]+);([0-9]+)M")
_OLD_LEFT_CLICK = re.compile(r"M ([!-~])([!-~])")
_CURSOR_REPORT = re.compile(r"[0-9]+;([0-9]+)R")


class KeyParser:
    def __init__(self, charset: Charset) -> None:
        self._held = ""
        self._after_return = False
        self._escape_given_up = False
        self.use(charset)

    def use(self, charset: Charset) -> None:
        self._decoder = codecs.getincrementaldecoder(charset)(errors="ignore")

    @property
    def holds_lone_escape(self) -> bool:
        """Only time can tell the Esc key from the start of a sequence: see `give_up_waiting`."""
        return self._held == "\x1b"

    def give_up_waiting(self) -> list[Input]:
        if not self.holds_lone_escape:
            return []
        self._held, self._escape_given_up, self._after_return = "", True, False
        return [Key.ESCAPE]

    def feed(self, data: bytes) -> list[Input]:
        text, self._held = self._held + self._decoder.decode(data), ""
        if self._escape_given_up and text.startswith("["):
            text = "\x1b" + text  # It was a sequence after all, on a slow line.
        self._escape_given_up = False
        found: list[Input] = []
        position = 0
        while position < len(text):
            char = text[position]
            if char == "\x1b" and (sequence := _SEQUENCE.match(text, position)):
                found += _meaning(sequence[1] or sequence[2])
                position = sequence.end()
                continue
            if char == "\x1b" and _UNFINISHED.match(text, position):
                self._held = text[position:]
                break
            ends_enter, self._after_return = self._after_return and char == "\n", char == "\r"
            if not ends_enter and (char in _CONTROLS or char.isprintable()):
                found.append(_CONTROLS.get(char, char))
            position += 1
        return found


def _meaning(sequence: str) -> list[Input]:
    if report := _CURSOR_REPORT.fullmatch(sequence):
        return [CursorReport(int(report[1]))]
    if click := _LEFT_CLICK.fullmatch(sequence):
        return [Click(int(click[1]) - 1, int(click[2]) - 1)]
    if click := _OLD_LEFT_CLICK.fullmatch(sequence):
        return [Click(ord(click[1]) - ord("!"), ord(click[2]) - ord("!"))]
    return [_SEQUENCES[sequence]] if sequence in _SEQUENCES else []
