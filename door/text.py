"""Making other people's text safe to show, and fitting it into columns.

A glyph is a character with any marks that go on it. wcwidth finds and measures them, but is slow
to import, so text that is all `SIMPLE` never reaches it.
"""

import re
import unicodedata
from collections.abc import Iterable

# Every terminal gives each of these one cell: Latin, Greek, Cyrillic, and what art is made of.
SIMPLE = frozenset(bytes(range(128, 256)).decode("cp437")).union(
    *(
        map(chr, range(first, last + 1))
        for first, last in ((0x20, 0x2FF), (0x370, 0x482), (0x48A, 0x52F), (0x2500, 0x259F))
    )
)
MOST_MARKS = 4  # On one character. Scripts need no more, and a tall stack hides the row above.
# Variation selectors and their like: with these, two names could differ and look the same.
_INVISIBLE_MARK = "[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
# ANSI, Synchronet's Ctrl-A and WWIV's Ctrl-C. Then the pipe and @X codes, which are all printable.
_CONTROL_COLOUR = r"\x1b\[[0-?]*[ -/]*[@-~]|\x01[!-~]|\x03[0-9]"
_PRINTABLE_COLOUR = r"\|[0-3][0-9]|\|#[0-9]|@X[0-9A-F]{2}"


def is_simple(text: str) -> bool:
    return text.isascii() or SIMPLE.issuperset(text)


def is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def printable(text: str) -> str:
    """The text without anything that a terminal would act on, or that would not show."""
    if text.isascii() and text.isprintable():
        return text
    if SIMPLE.issuperset(text) and text.isprintable():
        return unicodedata.normalize("NFC", text)
    kept = []
    room_for_marks = 0
    for char in unicodedata.normalize("NFC", text):
        if char.isspace():
            kept.append(" ")
            room_for_marks = 0
        elif is_mark(char):
            if room_for_marks and not re.match(_INVISIBLE_MARK, char):
                kept.append(char)
                room_for_marks -= 1
        elif char.isprintable() and width(char):
            kept.append(char)
            room_for_marks = MOST_MARKS
    return unicodedata.normalize("NFC", "".join(kept))


def tidy(text: str) -> str:
    """Printable, with single spaces between words and none around them."""
    return " ".join(printable(text).split())


def without_colours(text: str, *, typed_too: bool = True) -> str:
    """Remove a BBS's colour codes. `typed_too` includes those that a user could type in a name."""
    if text.isprintable() and "|" not in text and "@" not in text:
        return text
    codes = f"{_CONTROL_COLOUR}|{_PRINTABLE_COLOUR}" if typed_too else _CONTROL_COLOUR
    return re.sub(codes, "", text)


def defused(text: str) -> str:
    """Replace the characters that begin a BBS's display codes, so that it runs none of them."""
    return text.translate({ord("@"): "a", ord("|"): "!", ord("%"): "/"})


def folded(name: str) -> str:
    """The form in which two names are compared."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def glyphs(text: str) -> Iterable[str]:
    if is_simple(text):
        return text
    import wcwidth

    return wcwidth.iter_graphemes(text)


def width(text: str) -> int:
    """Glyph by glyph, as a screen's cells are filled."""
    if is_simple(text):
        return len(text)
    import wcwidth

    return sum(wcwidth.width(glyph, control_codes="ignore") for glyph in glyphs(text))


def clip(text: str, columns: int) -> str:
    columns = max(0, columns)
    if is_simple(text):
        return text[:columns]
    import wcwidth

    return wcwidth.clip(text, 0, columns, fillchar="", control_codes="ignore")


def shorten(text: str, columns: int) -> str:
    """Fit the text into so many columns, ending it with ".." if some has to go."""
    if width(text) <= columns:
        return text
    return clip(text, columns - 2).rstrip() + clip("..", columns)


def pad(text: str, columns: int, *, right: bool = False) -> str:
    """The text in exactly this many columns."""
    text = clip(text, columns)
    filler = " " * (columns - width(text))
    return filler + text if right else text + filler


def wrap(text: str, columns: int) -> list[str]:
    """Broken between words where it can be. `wcwidth.wrap` would drop a prompt's last space."""
    lines = []
    while width(text) > columns:
        line = clip(text, columns + 1).rpartition(" ")[0]
        if not line.strip():
            line = clip(text, columns) or text[0]
        lines.append(line)
        text = text[len(line) :].removeprefix(" ")
    return [*lines, text]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
