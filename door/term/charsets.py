"""The character sets that callers use, and plain text in each of them."""

import codecs
import unicodedata
from enum import StrEnum

from door.text import glyphs, width


class Charset(StrEnum):
    CP437 = "cp437"
    UTF8 = "utf-8"
    PETSCII = "petscii"
    ATASCII = "atascii"

    @property
    def is_ansi(self) -> bool:
        """Whether it is built on ASCII, and its terminals take escape codes."""
        return self in (Charset.CP437, Charset.UTF8)

    def bytes_of(self, text: str) -> bytes:
        """The text may hold CR LF, BS, and BEL, each of which becomes the set's own code."""
        if self.is_ansi:
            return text.encode(self, errors=_MISSING)
        text = text.replace("\r\n", "\r").replace("\b \b", "\b")
        return _in_ascii(text).translate(_PETSCII if self is Charset.PETSCII else _ATASCII)


_MISSING = "a question mark a cell"


def _question_marks(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "?" * width(error.object[error.start : error.end]), error.end


codecs.register_error(_MISSING, _question_marks)

_LOOKALIKES = str.maketrans("─═│║·∙•■█▓▒░▀▄", "--||..**######")


def _in_ascii(text: str) -> bytes:
    """Cell for cell, with accents left off."""
    if text.isascii():
        return text.encode()
    fitted = ""
    for glyph in glyphs(text.translate(_LOOKALIKES)):
        letter = unicodedata.normalize("NFD", glyph)[0]
        fitted += (letter if letter.isascii() else "?") * width(glyph)
    return fitted.encode()


_SMALL, _CAPITALS = bytes(range(0x61, 0x7B)), bytes(range(0x41, 0x5B))
# A double quote is avoided: after one, a Commodore prints its control codes and does not obey them.
_PETSCII = bytes.maketrans(
    _SMALL + _CAPITALS + b'\b"`\\_{|}~',
    _CAPITALS + bytes(range(0xC1, 0xDB)) + b"\x14''/\xa4(\xdd)-",
)
# An Atari has clear-screen and backspace where ASCII has } and ~.
_ATASCII = bytes.maketrans(b"\r\b\a`{}~", b"\x9b\x7e\xfd'()-")
