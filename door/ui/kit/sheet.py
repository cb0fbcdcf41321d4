"""A headed table: the form of every data screen, and of the bulletins."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from door.term.cells import Text, columns, lettering, words
from door.text import pad, shorten, width
from door.ui.kit import theme
from door.ui.kit.layout import Box, Part
from door.ui.kit.parts import paragraph
from door.ui.kit.theme import Role, amber, faint, label, marked

MARGIN = "  "
ROW_KEY = "row "  # With its number, what a click on a row sends.
_ROOM_FOR_A_HANDLE = 20


class Column(NamedTuple):
    title: str
    width: int
    role: Role = theme.label
    is_number: bool = False
    is_pinned: bool = False  # Always shown, where there is no room for all the columns.

    def fit(self, shown: object) -> str:
        return pad(shorten(str(shown), self.width), self.width, right=self.is_number)


class Sheet(NamedTuple):
    title: str
    subtitle: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[object]]
    if_empty: str = ""
    marked_row: int | None = None
    gap: int = 2

    def widened(self) -> "Sheet":
        """With nothing cut short, for output that has no right margin."""
        return self._with({i: max(c.width, self._needs(i)) for i, c in enumerate(self.columns)})

    def views(self, room: int) -> list["Sheet"]:
        """The sheet in so many columns: as one view if it can be, or else a few columns a view."""
        if columns(self.widened().header()) <= room:
            return [self.widened()]
        room -= len(MARGIN)
        needs = {i: self._needs(i) for i in range(len(self.columns)) if self._needs(i)}
        if widths := self._squeezed(needs, room, self.gap):
            return [self._with(widths)]
        pinned = {i: need for i, need in needs.items() if self.columns[i].is_pinned}
        groups: list[dict[int, int]] = []
        for index in sorted(needs.keys() - pinned.keys()):
            if not (groups and self._squeezed(groups[-1] | {index: needs[index]}, room, 1)):
                groups.append(dict(pinned))
            groups[-1][index] = needs[index]
        return [
            self._with(self._squeezed(group, room, 1, least=4) or group)._replace(gap=1)
            for group in groups or [pinned]
        ]

    def header(self) -> Text:
        return amber(MARGIN + "".join(one.fit(one.title) + " " * self.gap for one in self.columns))

    def lines(self) -> Iterator[Text]:
        for index, row in enumerate(self.rows):
            cells = [
                (column, column.fit(shown) + " " * self.gap)
                for column, shown in zip(self.columns, row, strict=True)
            ]
            if index == self.marked_row:
                yield marked("> " + "".join(fitted for _, fitted in cells))
            else:
                yield sum((column.role(fitted) for column, fitted in cells), label(MARGIN))

    def as_text(self) -> list[str]:
        table = [words(line).rstrip() for line in (self.header(), *self.lines())]
        return [self.title.upper(), self.subtitle, *(table if self.rows else [self.if_empty])]

    def _needs(self, index: int) -> int:
        return max(
            [width(self.columns[index].title), *(width(str(row[index])) for row in self.rows)]
        )

    def _squeezed(
        self, needs: dict[int, int], room: int, gap: int, least: int = _ROOM_FOR_A_HANDLE
    ) -> dict[int, int] | None:
        """Widths that fit, by shortening the longest words. Numbers are never shortened."""
        widths = dict(needs)
        wordy = [index for index in widths if not self.columns[index].is_number]
        for _ in range(sum(widths.values()) + gap * len(widths) - room):
            longest = max(wordy, key=widths.__getitem__, default=None)
            if longest is None or widths[longest] <= least:
                return None
            widths[longest] -= 1
        return widths

    def _with(self, widths: dict[int, int]) -> "Sheet":
        return self._replace(
            columns=[self.columns[index]._replace(width=widths[index]) for index in sorted(widths)],
            rows=[[row[index] for index in sorted(widths)] for row in self.rows],
        )


class Rows(Part):
    """A sheet's table, in one of its views, taking at least so many rows."""

    def __init__(self, sheet: Sheet, view: int = 0, rows: int = 0, *, opens: bool = False) -> None:
        self._sheet, self._view, self._rows, self._opens = sheet, view, rows, opens

    def fit(self, room: int, rows: int) -> Box:
        sheet = self._viewed(room)
        wide = columns(sheet.header())
        lines = [sheet.header(), faint("─" * wide), *sheet.lines()]
        keys = ["", "", *(f"{ROW_KEY}{index}" * self._opens for index in range(len(sheet.rows)))]
        boxes = [
            Box.of(lettering(line)).touching(key) for line, key in zip(lines, keys, strict=True)
        ]
        placed = [(0, y, box) for y, box in enumerate(boxes)]
        if not sheet.rows:
            note = paragraph(label(sheet.if_empty), room)
            wide, placed = note.width, [(0, min(4, self._rows // 2), note)]
        return Box.holding(wide, max(len(lines), 2 + self._rows, placed[-1][2].height), placed)

    def lines(self, columns: int) -> Iterable[str]:
        return self._viewed(columns).as_text()[2:]

    def _viewed(self, room: int) -> Sheet:
        views = self._sheet.views(room)
        return views[self._view % len(views)]
