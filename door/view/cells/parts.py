"""The parts that hold words, and the frames that go round them."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from door.term import cells
from door.term.cells import Picture, Runs, lettering, words
from door.text import printable, shorten, width, wrap
from door.view.art import FONT_ROWS, Gallery
from door.view.cells.layout import NARROW, Box, Claim, Part
from door.view.cells.palette import amber, faint, hotkey, label, marked, strong, value


@lru_cache(maxsize=1024)
def wrapped(text: Runs, columns: int) -> tuple[Runs, ...]:
    if cells.columns(text) <= columns:
        return (text,)
    styled = [(char, look) for run, look in text for char in printable(run)]
    whole, start, lines = "".join(char for char, _ in styled), 0, []
    for line in _split_into_lines(whole, columns):
        start = whole.index(line, start)
        runs = groupby(styled[start : start + len(line)], key=lambda one: one[1])
        lines.append(tuple(("".join(char for char, _ in run), look) for look, run in runs))
        start += len(line)
    return tuple(lines)


def quoted(text: Runs, columns: int) -> list[Runs]:
    """Every line is marked, so that nothing a player says can pass for the door's own words."""
    return [amber("> ") + line for line in wrapped(text, columns - 2)]


def _split_into_lines(text: str, columns: int) -> list[str]:
    """Break between clauses if that takes no more lines, and otherwise between words."""
    by_words = list(filter(None, (line.strip() for line in wrap(text, columns))))
    first, *rest = re.split("( - |  +)", text.strip())
    lines = [first]
    for joint, clause in zip(rest[::2], rest[1::2], strict=True):
        if width(lines[-1] + joint + clause) <= columns:
            lines[-1] += joint + clause
        else:
            lines.append(clause)
    is_neat = len(lines) <= len(by_words) and max(map(width, lines)) <= columns
    return lines if is_neat else by_words


@lru_cache(maxsize=1024)
def paragraph(text: Runs, columns: int, is_flush: bool = False) -> Box:
    """A paragraph that has to be wrapped keeps clear of the edges."""
    is_short = cells.columns(text) <= columns
    pictures = [lettering(line) for line in wrapped(text, columns if is_short else columns - 2)]
    widest = max([0, *(picture.width for picture in pictures)])
    layers = [
        (0 if is_flush else widest // 2 - picture.width // 2, y, picture)
        for y, picture in enumerate(pictures)
    ]
    return Box(widest, len(pictures), layers)


class Words(Part):
    """`rows` holds room for wording that changes, so that what is below it keeps still."""

    def __init__(self, text: Runs, *, is_flush: bool = False, rows: int = 0) -> None:
        self._text, self._is_flush, self._rows = text, is_flush, rows
        self.claim = Claim.MARGIN if rows else Claim.NONE

    def fit(self, columns: int, rows: int) -> Box:
        box = paragraph(self._text, columns, self._is_flush) if words(self._text) else Box()
        return box._replace(height=max(box.height, min(self._rows, rows)))


class Definition(Part):
    """A term with its meaning beside it; or, with little room, running on after it."""

    _LEAST_FOR_A_MEANING = 26

    def __init__(self, term: Runs, meaning: Runs, indent: int) -> None:
        self._term, self._meaning, self._indent = term, meaning, indent

    def fit(self, columns: int, rows: int) -> Box:
        if columns - self._indent < self._LEAST_FOR_A_MEANING:
            return paragraph(self._term + label(": ") + self._meaning, columns, is_flush=True)
        meaning = paragraph(self._meaning, columns - self._indent, is_flush=True)
        placed = [(0, 0, Box.of(lettering(self._term))), (self._indent, 0, meaning)]
        return Box.holding(self._indent + meaning.width, meaning.height, placed)


class FigureList(Part):
    """Names down the left, their values down the right, and any title ruled above them."""

    def __init__(self, figures: Sequence[tuple[str, object]], width: int, title: str = "") -> None:
        self._figures, self._width, self._title = figures, width, title

    def fit(self, columns: int, rows: int) -> Box:
        width = min(self._width, columns)
        lines = [ruled(self._title, width)] if self._title else []
        for name, shown in self._figures:
            room = width - cells.columns(value(shown)) - 1
            name = shorten(name, room)
            lines.append(label(name + " " * (room + 1 - cells.columns(label(name)))) + value(shown))
        return Box.of_lines(width, lines)


class Quoted(Part):
    """A player's words."""

    def __init__(self, text: Runs) -> None:
        self._text = text

    def fit(self, columns: int, rows: int) -> Box:
        lines = [lettering(line) for line in quoted(self._text, columns - 2)]
        layers = [(0, y, line) for y, line in enumerate(lines)]
        return Box(max(line.width for line in lines), len(lines), layers)


class Latest(Part):
    """As many of the newest remarks as there are rows for, and always the very newest."""

    claim = Claim.MORE

    def __init__(self, texts: Sequence[Runs], width: int) -> None:
        self._texts, self._width = texts, width

    def fit(self, columns: int, rows: int) -> Box:
        width, shown = min(self._width, columns - 2), list[Runs]()
        for text in reversed(self._texts):
            lines = quoted(text, width)
            if shown and len(shown) + len(lines) > rows:
                break
            shown[:0] = lines
        return Box.of_lines(width, shown)


class Heading(Part):
    """In block letters if they fit, and otherwise on a plaque."""

    claim = Claim.ART

    def __init__(self, art: Gallery, title: str) -> None:
        self._art, self._title = art, title

    def fit(self, columns: int, rows: int) -> Box:
        fonts = ("font-narrow",) if columns < NARROW else ("font", "font-narrow")
        for font in fonts if rows >= FONT_ROWS else ():
            if (picture := self._art.heading(self._title, font)).width <= columns - 2:
                return Box.of(picture)
        title = shorten(self._title.upper(), columns - 6)
        spaced = " ".join(title) if 2 * len(title) + 5 <= columns else title
        return Box.of(lettering(amber("▐") + marked(f" {spaced} ") + amber("▌")))


class Framed(Part):
    """A part inside a border, which may carry a plaque at the top and one at the bottom."""

    def __init__(
        self,
        inner: Part,
        border: Callable[[int, int], Picture],
        inset: int,
        plaques: tuple[Runs, Runs],
        width: int = 0,
    ) -> None:
        self._inner, self._border, self._inset = inner, border, inset
        self._plaques, self._width, self.claim = plaques, width, inner.claim

    def fit(self, columns: int, rows: int) -> Box:
        columns = min(columns, self._width or columns)
        inner = self._inner.fit(columns - 2 * self._inset, max(0, rows - 2))
        top, bottom = (Box.of(lettering(plaque)) for plaque in self._plaques)
        snug = max(inner.width + 2 * self._inset, top.width + 2, bottom.width + 2)
        width = max(snug, columns) if self._width else snug
        height = inner.height + 2
        contents = ((0, top), (1, inner), (height - 1, bottom))
        placed = [(width // 2 - box.width // 2, y, box) for y, box in contents]
        return Box.holding(width, height, [(0, 0, Box.of(self._border(width, height))), *placed])


class Bullets(Part):
    """As many bulleted lines as there are rows for. They get rows before any art does."""

    claim = Claim.MARGIN

    def __init__(self, lines: Sequence[Runs], keys: Sequence[str], least_rows: int = 0) -> None:
        self._lines, self._keys, self._least_rows = lines, keys, least_rows

    def fit(self, columns: int, rows: int) -> Box:
        y, placed = 0, list[tuple[int, int, Box]]()
        for line, key in zip_longest(self._lines, self._keys, fillvalue=""):
            box = paragraph(line, columns - 3, is_flush=True).touching(str(key))
            if placed and y + box.height > max(rows, self._least_rows):
                break
            placed += [
                (1, y, paragraph(hotkey(key) if len(key) == 1 else amber("■"), 1)),
                (3, y, box),
            ]
            y += box.height
        return Box.holding(columns if placed else 0, y, placed)


def panel(title: str, inner: Part, columns: int) -> Part:
    return Framed(inner, _border, panel_inset(columns), (strong(f" {title} "), ()))


def panel_inset(columns: int) -> int:
    return 2 if columns < NARROW else 4


def ruled(title: str, width: int) -> Runs:
    title = shorten(title, width - 2)
    return amber(f"{title} ") + faint("─" * (width - 1 - cells.columns(amber(title))))


@lru_cache(maxsize=32)
def _border(width: int, height: int) -> Picture:
    rows = ["▄" * width, *["█" + " " * (width - 2) + "█"] * (height - 2), "▀" * width]
    return Picture(lettering(amber(row)).rows[0] for row in rows)
