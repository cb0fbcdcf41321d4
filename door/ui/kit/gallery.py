"""The art in ansi/, or the sysop's own in its place, cut up and ready to draw."""

import logging
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from door.log import UNLESS_RECENT
from door.term.art import ArtError
from door.term.cells import BLANK, Picture
from door.ui.kit import own_art

FONT_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?'&-."
WORD_SPACE = 2

log = logging.getLogger(__name__)


class Piece(NamedTuple):
    """An .ans file: one picture of this size, or a sheet of them with so many across."""

    name: str
    width: int
    height: int
    across: int = 1


TITLE = Piece("title", 79, 17)
NARROW_TITLE = Piece("title-narrow", 37, 13)
LOGO = Piece("logo", 79, 7)
NARROW_LOGO = Piece("logo-narrow", 37, 6)
POT = Piece("menu", 32, 12)
TROPHY = Piece("trophy", 21, 10)
NARROW_TROPHY = Piece("trophy-narrow", 13, 6)
FONT = Piece("font", 6, 3, across=13)
NARROW_FONT = Piece("font-narrow", 6, 3, across=13)
EIGHT_SIDED_DICE = Piece("groan-dice", 23, 11, across=3)
NARROW_EIGHT_SIDED_DICE = Piece("groan-dice-narrow", 11, 6, across=3)
SAD_FACE = 6  # On those two sheets.
SIX_SIDED_DICE = Piece("zilch-dice", 8, 4, across=6)
SLOW_DICE = Piece("groan-dice-slow", 11, 6, across=3)  # Its faces differ in few cells.
LARGE_DICE = Piece("zilch-dice-large", 12, 6, across=6)
NARROW_DICE = Piece("zilch-dice-narrow", 5, 3, across=6)
FIGURES = Piece("poses", 7, 3, across=11)
TEA = Piece("tea", 5, 3, across=3)

# Every sheet is listed, so that a sysop's own can be held to its grid.
SHEETS = (
    *(FONT, NARROW_FONT, FIGURES, TEA),
    *(EIGHT_SIDED_DICE, NARROW_EIGHT_SIDED_DICE, SLOW_DICE),
    *(SIX_SIDED_DICE, LARGE_DICE, NARROW_DICE),
)


def read_own(path: Path) -> tuple[Picture, str]:
    """A sysop's file, and any remark on it. Raises `ArtError` if it will not do."""
    frames = {sheet.name: (sheet.width, sheet.height) for sheet in SHEETS}
    return own_art.read(path, frames.get(path.stem.lower()))


class Gallery:
    """Files are read when first drawn, so that a door starts quickly."""

    def __init__(self, data_dir: Path) -> None:
        self._overrides = data_dir / "ansi"
        self._sheet = cache(self._read)
        self.picture = cache(self._cut)
        self.heading = lru_cache(256)(self._spell)

    def _read(self, name: str) -> Picture:
        try:
            for path in self._overrides.glob("*"):
                if path.name.lower() == f"{name}.ans":
                    picture, remark = read_own(path)
                    if remark:
                        log.warning("%s", remark, extra=UNLESS_RECENT)
                    return picture
        except (OSError, ArtError) as error:
            words = "Not using %s.ans from %s: %s"
            log.error(words, name, self._overrides, error, extra=UNLESS_RECENT)
        return own_art.original(name)

    def _cut(self, piece: Piece, index: int = 0) -> Picture:
        row, column = divmod(index, piece.across)
        x, y = column * piece.width, row * piece.height
        return self._sheet(piece.name).crop(x, y, piece.width, piece.height)

    def _spell(self, text: str, font: Piece = FONT) -> Picture:
        glyphs = [self._glyph(char, font) for char in text.upper()]
        rows = [chain(*(glyph.rows[y] for glyph in glyphs)) for y in range(FONT.height)]
        return Picture([list(row)[:-1] for row in rows])

    def _glyph(self, char: str, font: Piece) -> Picture:
        """The letter, trimmed to one blank column after it."""
        if char not in FONT_CHARACTERS:
            return Picture([()] * FONT.height, WORD_SPACE)
        glyph = self.picture(font, FONT_CHARACTERS.index(char))
        inked = [x for row in glyph.rows for x, cell in enumerate(row) if cell != BLANK]
        return glyph.crop(0, 0, max(inked, default=0) + 2, FONT.height)
