"""A headed table: the form of every data screen, and of the bulletins."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from door.term.canvas import Canvas
from door.term.cells import Text, columns, words
from door.text import pad, width
from door.ui.kit import chrome, theme
from door.ui.kit.gallery import Gallery
from door.ui.kit.theme import Role, amber, faint, label, marked

ROWS_A_PAGE = 12
GAP = "  "


class Column(NamedTuple):
    title: str
    width: int
    role: Role = theme.label
    is_number: bool = False

    def fit(self, shown: object) -> str:
        return pad(str(shown), self.width, right=self.is_number)


class Sheet(NamedTuple):
    title: str
    subtitle: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[object]]
    if_empty: str = ""
    own_row: int | None = None

    def widened(self) -> "Sheet":
        """With nothing cut short, for output that has no right margin."""
        return self._replace(
            columns=[
                column._replace(width=max([column.width, *(width(str(r[i])) for r in self.rows)]))
                for i, column in enumerate(self.columns)
            ]
        )

    def header(self) -> Text:
        return amber(GAP + GAP.join(column.fit(column.title) for column in self.columns) + GAP)

    def lines(self) -> Iterator[Text]:
        for index, row in enumerate(self.rows):
            cells = [
                (column, column.fit(shown) + GAP)
                for column, shown in zip(self.columns, row, strict=True)
            ]
            if index == self.own_row:
                yield marked("> " + "".join(fitted for _, fitted in cells))
            else:
                yield sum((column.role(fitted) for column, fitted in cells), label(GAP))

    def draw(self, canvas: Canvas, gallery: Gallery) -> None:
        canvas.put_centred(chrome.HEADING_ROW, gallery.heading(self.title))
        canvas.write_centred(5, label(self.subtitle))
        canvas.write_centred(7, self.header())
        canvas.write_centred(8, faint("─" * columns(self.header())))
        for y, line in enumerate(self.lines(), 9):
            canvas.write_centred(y, line)
        if not self.rows:
            canvas.write_centred(13, label(self.if_empty))

    def as_text(self) -> list[str]:
        table = [words(line).rstrip() for line in (self.header(), *self.lines())]
        return [self.title.upper(), self.subtitle, *(table if self.rows else [self.if_empty])]
