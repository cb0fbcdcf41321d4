"""Moving about a screen by keyboard: its pages, its menus, and the rows of its sheet.

A screen knows nothing of this. Where a terminal shows a part of it at a time, these keys are added
to its bindings.
"""

import sys
from collections.abc import Callable, Sequence
from math import ceil

from door.term.display import Display
from door.term.keys import Key
from door.view import nodes
from door.view.cells import keys, page, sheets
from door.view.cells.drawing import Drawing
from door.view.frame import Binding, Frame, Listed
from door.view.nodes import Chapter, Nodes, Sheet

ROWS = "rows"  # With a number, it asks the screen for a sheet's rows from that one on.
PLAIN_ROWS = 12
_STEPS = {Key.DOWN: 1, "+": 1, Key.UP: -1, "-": -1}
_MOST_HINTS = (("N", "Next"), ("P", "Prev"), ("V", "Card"), ("?", "Help"))


class Paging:
    """Of one frame. Each of its bindings' actions gives the key, if any, to pass to the screen."""

    def __init__(self, frame: Frame, display: Display, drawing: Drawing) -> None:
        self._frame, self._cursor, self._display = frame, frame.cursor, display
        self.items = [one for one in frame.bindings if one.menu]
        self.nodes, self.pages, self.page = frame.nodes, 1, 0
        self.chapter: Chapter | None = None
        self.rows_a_page = 0
        if frame.nodes and isinstance(frame.nodes[0], nodes.Chapters):
            self._open_chapter(frame.nodes[0].chapters, drawing)
        self._sheet = next((node for node in self.nodes if isinstance(node, Sheet)), None)
        if self._sheet:
            self._window(self._sheet, drawing)
        if self.chapter:  # Only the items on this page.
            menus = _menus(self.nodes)
            self.items = (
                self.items if frame.panel else [one for one in self.items if one.menu in menus]
            )

    @property
    def folio(self) -> str:
        return f"Page {self.page + 1} of {self.pages}" if self.pages > 1 else ""

    @property
    def lit(self) -> int:
        lit = self._cursor.lit_in_panel if self._frame.panel else self._cursor.lit
        return min(lit, len(self.items) - 1)

    def _rows_for_a_body(self) -> int:
        columns, rows = self._display.columns, self._display.rows
        own = tuple((one.key, one.name) for one in self._frame.bindings if is_in_footer(one))
        footer = keys.footer((*own, *_MOST_HINTS), columns).height
        return rows - page.TOP - page.HEADING_AND_FOLIO_ROWS - footer - page.message_rows(columns)

    def _open_chapter(self, chapters: Sequence[Chapter], drawing: Drawing) -> None:
        if not self._display.is_plain:
            chapters = page.leaves(drawing, chapters, self._rows_for_a_body())
        else:  # It scrolls; but a long one is told a section at a time.
            chapters = [leaf for chapter in chapters for leaf in _by_section(chapter)]
        self.pages, self.page = len(chapters), min(self._cursor.page, len(chapters) - 1)
        self.chapter = chapters[self.page]
        self.nodes = self.chapter.nodes

    def _window(self, whole: Sheet, drawing: Drawing) -> None:
        sheet = whole
        if whole.total is not None:
            others = [node for node in self.nodes if not isinstance(node, (nodes.Title, Sheet))]
            words = [*others, nodes.Paragraph(whole.subtitle)]
            used = drawing.stack(words).fit(self._display.columns, 0).height + 2
            most = PLAIN_ROWS if self._display.is_plain else max(1, self._rows_for_a_body() - used)
            self.rows_a_page, self.page = most, ceil(whole.start / most)
            self.pages = max(1, self.page + ceil((whole.total - whole.start) / most))
            sheet = whole._replace(rows=whole.rows[:most], keys=whole.keys[:most])
        if (row := self._row(sheet)) is not None:
            sheet = sheet._replace(marked_row=row)
        self.nodes = [sheet if node is whole else node for node in self.nodes]
        self._sheet = sheet
        self.chapter = self.chapter and self.chapter._replace(nodes=self.nodes)

    def _row(self, sheet: Sheet) -> int | None:
        row = self._cursor.row if sheet.opens else self._cursor.row or 0
        return None if row is None or not any(sheet.keys) else min(row, len(sheet.rows) - 1)

    def row_number(self) -> str:
        """From the key of the row that is picked."""
        row = self._row(self._sheet) if self._sheet else None
        return self._sheet.keys[row].rpartition(" ")[2] if self._sheet and row is not None else ""

    def bindings(self) -> list[Binding]:
        found = self._moving(self._step_item, self._choose, "Choose") if self.items else []
        if self._frame.panel:
            return found
        if self._sheet:
            found += self._of_the_sheet(self._sheet)
        if self.pages > 1:
            found[:0] = [
                Binding("N", "Next", lambda _: self._turn_to(self.page + 1), "Next page"),
                Binding("P", "Prev", lambda _: self._turn_to(self.page - 1), "Previous page"),
            ]
            for these, to in (
                ((" ", Key.RIGHT, Key.DOWN, Key.PAGE_DOWN), self.page + 1),
                ((Key.LEFT, Key.UP, Key.PAGE_UP), self.page - 1),
                ((Key.HOME,), 0),
                ((Key.END,), -1),
            ):
                turn = lambda _, to=to: self._turn_to(to)  # noqa: E731
                found.append(Binding("", "", turn, also=these, listed=Listed.NEVER))
        return found

    def _moving(
        self, step: Callable[[str], str], choose: Callable[[str], str], name: str
    ) -> list[Binding]:
        move = Binding(keys.ARROWS, "Move", step, "Move up and down; so do - and +", also=[*_STEPS])
        if not self._display.is_plain:
            return [move, Binding(Key.ENTER, name, choose)]
        if self.items:  # Each has its own key, and nothing is lit.
            return [Binding(Key.ENTER, name, choose, listed=Listed.NEVER)]
        down, up = (
            Binding("+", "Down", step, also=[Key.DOWN]),
            Binding("-", "Up", step, also=[Key.UP]),
        )
        return [down, up, Binding(Key.ENTER, name, choose)]

    def _of_the_sheet(self, sheet: Sheet) -> list[Binding]:
        found, row = [], self._row(sheet)
        if row is not None:
            found += self._moving(self._step_row, lambda _: sheet.keys[row], "Open")
        if sheet.opens and any(sheet.keys):
            listed = Listed.ALWAYS if row is None else Listed.NEVER
            words = f"Pick a row, to see its {sheet.opens.lower()}"
            found.append(Binding("V", sheet.opens, self._pick, words, listed=listed))
        if sheet.own_row is not None and self.pages > 1:
            own_page = sheet.own_row // self.rows_a_page
            found.append(
                Binding("M", "Me", lambda _: self._turn_to(own_page), "Turn to your own row")
            )
        if len(sheets.Ruled(sheet).views(self._display.columns)) > 1:
            found.append(
                Binding("X", "More", self._show_more, "The columns that there is no room for")
            )
        return found

    def _turn_to(self, number: int) -> str:
        number %= self.pages
        self._cursor.row = None if self._cursor.row is None else 0
        if self.chapter:
            self._cursor.page = number
            return ""
        return f"{ROWS} {number * self.rows_a_page}"

    def _step_item(self, key: str) -> str:
        lit = (self.lit + _STEPS[key]) % len(self.items)
        if self._frame.panel:
            self._cursor.lit_in_panel = lit
        else:
            self._cursor.lit = lit
        return ""

    def _choose(self, _: str) -> str:
        return self.items[self.lit].key

    def light(self, key: str) -> None:
        """An item that is chosen by its key is lit when the caller comes back."""
        at = next((at for at, item in enumerate(self.items) if item.key == key), None)
        if at is not None and self._frame.panel:
            self._cursor.lit_in_panel = at
        elif at is not None:
            self._cursor.lit = at
        elif self._sheet and not self._sheet.opens and key in self._sheet.keys:
            self._cursor.row = self._sheet.keys.index(key)

    def _step_row(self, key: str) -> str:
        assert self._sheet
        row = (self._row(self._sheet) or 0) + _STEPS[key]
        if 0 <= row < len(self._sheet.rows):
            self._cursor.row = row
            return ""
        turned = self._turn_to(self.page + _STEPS[key])
        self._cursor.row = 0 if row > 0 else sys.maxsize
        return turned

    def _pick(self, _: str) -> str:
        self._cursor.row = 0 if self._cursor.row is None else None
        return ""

    def _show_more(self, _: str) -> str:
        self._cursor.columns += 1
        return ""


def is_in_footer(binding: Binding) -> bool:
    return binding.listed is Listed.ALWAYS and not binding.menu


def _menus(shown: Nodes) -> set[str]:
    inner = (_menus(node.nodes) for node in shown if isinstance(node, nodes.Section))
    return {node.name for node in shown if isinstance(node, nodes.Menu)}.union(*inner)


def _by_section(chapter: Chapter) -> list[Chapter]:
    sections = [node for node in chapter.nodes if isinstance(node, nodes.Section)]
    if len(sections) < 2:
        return [chapter]
    others = [node for node in chapter.nodes if not isinstance(node, nodes.Section)]
    first = chapter._replace(nodes=[*others, sections[0]])
    return [first, *(chapter._replace(nodes=[section]) for section in sections[1:])]
