"""Sheets drawn as files for a BBS to display, in the game's own look."""

from collections.abc import Sequence
from typing import NamedTuple

from door.term import ansi
from door.term.canvas import Canvas, flatten
from door.term.cells import COLUMNS, Text, columns, words
from door.term.charsets import Charset
from door.text import clip, printable
from door.ui.kit import gallery
from door.ui.kit.gallery import Gallery
from door.ui.kit.sheet import Sheet
from door.ui.kit.theme import amber, faint, label, marked, marked_value

# Hosts run the codes that start with these when they display a file, and names can hold them.
_DEFUSED = str.maketrans({"@": "a", "|": "!", "%": "/"})


class Poster(NamedTuple):
    title: str
    sheets: Sequence[Sheet]
    jackpot: int
    board_name: str

    def as_ansi(self, art: Gallery) -> bytes:
        canvas, body = Canvas(), self._body("─")
        heading = art.heading(self.title)
        canvas.put_centred(1, heading)
        pitch = gallery.SIX_SIDED_DICE.width + 1
        for place in range((COLUMNS - heading.width - 8) // 2 // pitch):
            x, right = 3 + place * pitch, COLUMNS - 2 - (place + 1) * pitch
            canvas.put(x, 0, art.picture(gallery.SIX_SIDED_DICE, place))
            canvas.put(right, 0, art.picture(gallery.SIX_SIDED_DICE, 5 - place))
        for y, line in enumerate(body, 4):
            canvas.write_centred(y, line)
        pen = ansi.Pen()
        for row in flatten((0, 0, COLUMNS, 4 + len(body)), tuple(canvas.layers)):
            pen.write(ansi.without_trailing_blanks(row))
            pen.end_line()
        return _safe(str(pen))

    def as_ascii(self) -> bytes:
        lines = [label(" ".join(self.title.upper())), *self._body("-")]
        centred = (" " * ((COLUMNS - columns(line)) // 2) + words(line) for line in lines)
        return _safe(
            "".join(clip(printable(line), COLUMNS).rstrip() + ansi.NEWLINE for line in centred)
        )

    def _body(self, rule: str) -> list[Text]:
        lines: list[Text] = []
        for sheet in self.sheets:
            table = [sheet.header(), faint(rule * columns(sheet.header())), *sheet.lines()]
            shown = table if sheet.rows else [label(sheet.if_empty)]
            lines += [label(sheet.subtitle), *shown, ()]
        credit = " at ".join(filter(None, ("Groan & Zilch", self.board_name)))
        jackpot = marked(" Jackpot ") + marked_value(f"{self.jackpot} ")
        return [*lines, jackpot + amber(f"  {credit}")]


def _safe(text: str) -> bytes:
    return Charset.CP437.bytes_of(text.translate(_DEFUSED))
