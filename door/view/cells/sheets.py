"""A sheet in columns of characters: on a screen, in a bulletin, and in the sysop's shell."""

from collections.abc import Iterator

from door.term.cells import Runs, columns, lettering, words
from door.text import pad, shorten, width
from door.view.cells.layout import Box, Part
from door.view.cells.palette import INKS, amber, faint, label, marked
from door.view.cells.parts import paragraph
from door.view.nodes import Column, Sheet

INDENT = "  "


class Ruled:
    """A sheet as lines of text, with each column as wide as its `size`."""

    def __init__(self, sheet: Sheet, gap: int = 2) -> None:
        self.sheet, self._gap = sheet, gap

    def widened(self) -> "Ruled":
        """The same sheet with nothing cut short, for output that has no right margin."""
        sizes = enumerate(column.size for column in self.sheet.columns)
        return self._with_widths({at: max(size, self._needs(at)) for at, size in sizes})

    def views(self, room: int) -> list["Ruled"]:
        """Fit it into `room`: as one view if possible, or else as views of a few columns each."""
        if columns((widened := self.widened()).header()) <= room:
            return [widened]
        room, every = room - len(INDENT), self.sheet.columns
        needs = {at: self._needs(at) for at in range(len(every)) if self._needs(at)}
        if widths := self._squeezed(needs, room, self._gap):
            return [self._with_widths(widths)]
        pinned = {at: need for at, need in needs.items() if every[at].is_pinned}
        groups: list[dict[int, int]] = []
        for at in sorted(needs.keys() - pinned.keys()):
            if not (groups and self._squeezed(groups[-1] | {at: needs[at]}, room, 1)):
                groups.append(dict(pinned))
            groups[-1][at] = needs[at]
        return [self._view_of(group, room) for group in groups or [pinned]]

    def _view_of(self, needs: dict[int, int], room: int) -> "Ruled":
        if widths := self._squeezed(needs, room, self._gap):
            return self._with_widths(widths)
        return self._with_widths(self._squeezed(needs, room, 1, is_forced=True) or needs, gap=1)

    def header(self) -> Runs:
        return amber(INDENT + "".join(self._fitted(one, one.title) for one in self.sheet.columns))

    def lines(self) -> Iterator[Runs]:
        for index, row in enumerate(self.sheet.rows):
            cells = [
                (column, self._fitted(column, shown))
                for column, shown in zip(self.sheet.columns, row, strict=True)
            ]
            if index == self.sheet.marked_row:
                yield marked("> " + "".join(fitted for _, fitted in cells))
            else:
                yield sum((INKS[column.role](fitted) for column, fitted in cells), label(INDENT))

    def as_text(self) -> list[str]:
        table = [words(line).rstrip() for line in (self.header(), *self.lines())]
        return table if self.sheet.rows else [self.sheet.if_empty]

    def _fitted(self, column: Column, shown: object) -> str:
        fitted = pad(shorten(str(shown), column.size), column.size, right=column.is_number)
        return fitted + " " * self._gap

    def _needs(self, at: int) -> int:
        sheet = self.sheet
        return max([width(sheet.columns[at].title), *(width(str(row[at])) for row in sheet.rows)])

    def _squeezed(
        self, needs: dict[int, int], room: int, gap: int, *, is_forced: bool = False
    ) -> dict[int, int] | None:
        """Widths that fit, by shortening the longest words. Numbers are never shortened."""
        widths, every = dict(needs), self.sheet.columns
        wordy = [at for at in widths if not every[at].is_number]
        for _ in range(sum(widths.values()) + gap * len(widths) - room):
            spare = [at for at in wordy if is_forced or widths[at] > every[at].least]
            if not spare:
                return None
            widths[max(spare, key=widths.__getitem__)] -= 1
        return widths

    def _with_widths(self, widths: dict[int, int], gap: int = 2) -> "Ruled":
        sheet = self.sheet._replace(
            columns=[self.sheet.columns[at]._replace(size=widths[at]) for at in sorted(widths)],
            rows=[[row[at] for at in sorted(widths)] for row in self.sheet.rows],
        )
        return Ruled(sheet, gap)


def as_text(sheet: Sheet) -> list[str]:
    """The sheet's lines under its subtitle, with nothing cut short."""
    return [sheet.subtitle, *Ruled(sheet).widened().as_text()]


def viewed(sheet: Sheet, room: int, view: int) -> Ruled:
    views = Ruled(sheet).views(room)
    return views[view % len(views)]


class Rows(Part):
    """A sheet's rows, in one of its views, taking at least so many lines."""

    def __init__(self, sheet: Sheet, view: int = 0, rows: int = 0) -> None:
        self._sheet, self._view, self._rows = sheet, view, rows

    def fit(self, room: int, rows: int) -> Box:
        sheet, ruled = self._sheet, viewed(self._sheet, room, self._view)
        wide = columns(ruled.header())
        lines = [ruled.header(), faint("─" * wide), *ruled.lines()]
        keys = dict(enumerate(sheet.keys, 2))
        placed = [
            (0, y, Box.of(lettering(line)).touching(keys.get(y, "")))
            for y, line in enumerate(lines)
        ]
        if not sheet.rows:
            note = paragraph(label(sheet.if_empty), room)
            wide, placed = note.width, [(0, min(4, self._rows // 2), note)]
        return Box.holding(wide, max(len(lines), 2 + self._rows, placed[-1][2].height), placed)
