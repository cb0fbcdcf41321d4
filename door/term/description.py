"""What a BBS says of its caller's terminal, in the words of Synchronet's terminal.ini."""

from collections.abc import Mapping
from typing import NamedTuple

from door.term.charsets import Charset
from door.term.line import Line

_CHARSETS = {
    "CP437": Charset.CP437,
    "UTF-8": Charset.UTF8,
    "UTF8": Charset.UTF8,
    "CBM-ASCII": Charset.PETSCII,
}


class Description(NamedTuple):
    columns: int = 0
    rows: int = 0
    charset: Charset | None = None
    is_plain: bool = False

    @classmethod
    def of(cls, told: Mapping[str, str]) -> "Description":
        columns, rows = (told.get(key, "") for key in ("cols", "rows"))
        chars, kind = (told.get(key, "").upper() for key in ("chars", "type"))
        is_plain = chars == "US-ASCII" or kind == "DUMB"
        return cls(_number(columns), _number(rows), _CHARSETS.get(chars), is_plain)

    def show_on(self, line: Line) -> None:
        """For a line that carries the door's bytes to that terminal as they are."""
        line.is_dumb |= self.is_plain
        if self.charset:
            line.charset, line.is_charset_assumed = self.charset, False
        if self.charset is Charset.PETSCII:
            line.terminal_type = self.charset  # So that a Commodore 128's 80 columns are believed.


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 5 else 0
