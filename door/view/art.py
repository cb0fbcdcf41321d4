"""The art in ansi/, or the sysop's own in its place, cut up and ready to draw."""

import json
import logging
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from door import shipped
from door.log import UNLESS_RECENT
from door.system import owners
from door.term import art
from door.term.art import ArtError
from door.term.cells import BLANK, Picture

FONT_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?'&-."
FONT_ROWS, WORD_SPACE = 3, 2
log = logging.getLogger(__name__)


class Piece(NamedTuple):
    """An .ans file: one picture of this size, or a sheet of them with so many across."""

    file: str
    width: int
    height: int
    across: int = 0
    first_frame: int = 0


@cache
def pieces() -> dict[str, Piece]:
    """By name, from ansi/pieces.json. A smaller form of one is NAME-narrow."""
    listed = json.loads((shipped.art() / "pieces.json").read_bytes())

    def piece(name: str) -> Piece:
        entry = listed[name]
        if "same_as" in entry:
            return piece(entry["same_as"])._replace(first_frame=entry.get("frame", 0))
        return Piece(name, entry["size"][0], entry["size"][1], entry.get("across", 0))

    return {name: piece(name) for name in listed}


def read_own(path: Path) -> tuple[Picture, str]:
    """A sysop's file, and any remark on it. Raises `ArtError` if it will not do."""
    sheet = pieces().get(path.stem.lower())
    return _read_checked(path, (sheet.width, sheet.height) if sheet and sheet.across else None)


class Gallery:
    """Files are read when first drawn, so that a door starts quickly."""

    def __init__(self, data_dir: Path) -> None:
        self._overrides = data_dir / "ansi"
        self.sheet = cache(self._read)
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
        return original(name)

    def _cut(self, name: str, frame: int = 0) -> Picture:
        piece = pieces()[name]
        row, column = divmod(piece.first_frame + frame, piece.across or 1)
        x, y = column * piece.width, row * piece.height
        return self.sheet(piece.file).crop(x, y, piece.width, piece.height)

    def _spell(self, text: str, font: str = "font") -> Picture:
        glyphs = [self._glyph(char, font) for char in text.upper()]
        rows = [chain(*(glyph.rows[y] for glyph in glyphs)) for y in range(FONT_ROWS)]
        return Picture([list(row)[:-1] for row in rows])

    def _glyph(self, char: str, font: str) -> Picture:
        """The letter, trimmed to one blank column after it."""
        if char not in FONT_CHARACTERS:
            return Picture([()] * FONT_ROWS, WORD_SPACE)
        glyph = self.picture(font, FONT_CHARACTERS.index(char))
        inked = [x for row in glyph.rows for x, cell in enumerate(row) if cell != BLANK]
        return glyph.crop(0, 0, max(inked, default=0) + 2, FONT_ROWS)


# Whether a sysop's .ans file can stand in for the one that ships.


FEWEST_CELLS = 4
ENCODING_HINT = "If you did not draw it so, save it as CP437 (IBM PC, DOS)"


def original(name: str) -> Picture:
    return art.parse((shipped.art() / f"{name}.ans").read_bytes())


def _read_checked(path: Path, frame: tuple[int, int] | None) -> tuple[Picture, str]:
    """The picture, and a remark if some of it will not be shown. `frame` is a sheet's grid."""
    if not (shipped.art() / path.name.lower()).is_file():
        raise ArtError(f"give it one of the names in {shipped.art()}")
    try:
        with path.open("rb") as file:
            theirs = art.parse(file.read(art.LARGEST_BYTES + 1))
    except PermissionError as error:
        raise ArtError(f"{error.strerror}; open it to {owners.current_user()}") from error
    except OSError as error:
        raise ArtError(error.strerror) from error
    ours = original(path.stem.lower())
    drawn = _drawn(theirs)
    width, height = max(x for x, _ in drawn) + 1, max(y for _, y in drawn) + 1
    sizes = f"it is {width} by {height}, and the original is {ours.width} by {ours.height}"
    if frame:
        across, down = frame
        grid = f"{sizes}, in frames of {across} by {down}"
        if empty := _frames(_drawn(ours), frame) - _frames(drawn, frame):
            row, column = min(empty)
            raise ArtError(f"frame {column + 1} of row {row + 1} is empty: {grid}")
        if width > ours.width and height >= ours.height + down:
            raise ArtError(f"it is on a larger grid: {grid}. {ENCODING_HINT}")
    elif sum(x < ours.width and y < ours.height for x, y in drawn) < FEWEST_CELLS:
        raise ArtError(f"next to nothing of it would show: {sizes}. {ENCODING_HINT}")
    is_cropped = width > ours.width or height > ours.height
    return theirs, f"{path} is cropped: {sizes}. {ENCODING_HINT}." if is_cropped else ""


def _drawn(picture: Picture) -> list[tuple[int, int]]:
    rows = enumerate(picture.rows)
    return [(x, y) for y, row in rows for x, cell in enumerate(row) if cell != BLANK]


def _frames(drawn: list[tuple[int, int]], frame: tuple[int, int]) -> set[tuple[int, int]]:
    """The row and column of each that has something in it."""
    return {(y // frame[1], x // frame[0]) for x, y in drawn}
