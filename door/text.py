"""Making other people's text safe to show, and fitting it into columns."""

import unicodedata

# Each of these fills exactly one cell, as does every printable character before the accents.
_ART_CHARACTERS = frozenset(bytes(range(128, 256)).decode("cp437"))
_FIRST_COMBINING = "\u0300"


def cells_of(char: str) -> int:
    if char < _FIRST_COMBINING or char in _ART_CHARACTERS:
        return 1
    from wcwidth import wcwidth  # Slow to import, and most calls never get here.

    return wcwidth(char)


def printable(text: str) -> str:
    """The text without anything that a terminal would act on rather than show."""
    if text.isascii() and text.isprintable():
        return text
    spaced = (" " if char.isspace() else char for char in unicodedata.normalize("NFC", text))
    return "".join(char for char in spaced if char.isprintable() and cells_of(char) > 0)


def tidy(text: str) -> str:
    """Printable, with single spaces between words and none around them."""
    return " ".join(printable(text).split())


def folded(name: str) -> str:
    """The form in which two names are compared."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(cells_of, text))


def clip(text: str, columns: int) -> str:
    text = text[:columns]
    while width(text) > columns:
        text = text[:-1]
    return text


def pad(text: str, columns: int, *, right: bool = False) -> str:
    """The text in exactly this many columns."""
    text = clip(text, columns)
    filler = " " * (columns - width(text))
    return filler + text if right else text + filler


def wrap(text: str, columns: int) -> list[str]:
    """Broken between words where it can be. `textwrap` would not count wide characters."""
    lines = []
    while width(text) > columns:
        line = clip(text, columns + 1).rpartition(" ")[0]
        line = line if line.strip() else clip(text, columns)
        lines.append(line)
        text = text[len(line) :].removeprefix(" ")
    return [*lines, text]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
