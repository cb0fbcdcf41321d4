"""Screens that are read a page at a time."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from door.term.keys import Key
from door.ui import frame
from door.ui.kit import hints
from door.ui.kit.hints import BACK, HELP, Hint, Hints
from door.ui.kit.layout import (
    GAP,
    MARGIN,
    NARROW,
    WIDE,
    Claim,
    Gap,
    Last,
    Limited,
    Part,
    Stack,
    paginate,
)
from door.ui.kit.parts import Heading, Words
from door.ui.kit.theme import label
from door.ui.screen import Screen

FORWARD_KEYS = ("N", " ", Key.RIGHT, Key.DOWN, Key.PAGE_DOWN)
BACKWARD_KEYS = ("P", Key.LEFT, Key.UP, Key.PAGE_UP)
_HEADING_AND_FOLIO_ROWS = 6
TURNING = (Hint("N", "Next", "Next page"), Hint("P", "Prev", "Previous page"))


class Paged(Screen):
    page = 0
    view_attributes: tuple[str, ...] = ("page",)

    @property
    def pages(self) -> int:
        raise NotImplementedError

    async def press(self, key: str) -> None:
        if key in FORWARD_KEYS:
            await self.turn_to(self.page + 1)
        elif key in BACKWARD_KEYS:
            await self.turn_to(self.page - 1)
        elif key in (Key.HOME, Key.END):
            await self.turn_to(0 if key == Key.HOME else self.pages - 1)
        else:
            await super().press(key)

    async def turn_to(self, page: int) -> None:
        self.page = page % self.pages

    def hints(self) -> Hints:
        return (*(TURNING if self.pages > 1 else ()), *self.own_hints(), BACK)

    def own_hints(self) -> Hints:
        return ()

    def folio(self) -> Part:
        page = min(self.page + 1, self.pages)
        return Words(label(f"Page {page} of {self.pages}" * (self.pages > 1)))


class Chapter(NamedTuple):
    title: str
    parts: Sequence[Part]
    is_flush: bool = False


class Document(Paged):
    """Chapters, each on as many pages as this caller's screen needs."""

    def chapters(self) -> list[Chapter]:
        raise NotImplementedError

    @property
    def pages(self) -> int:
        return len(self._leaves())

    def occasion(self) -> Hashable:
        return self.page

    def content(self) -> Part:
        leaves = self._leaves()
        title, parts, is_flush = leaves[min(self.page, len(leaves) - 1)]
        body = Last(Limited(self._width, Stack(*parts, is_flush=is_flush)))
        filler = Gap(frame.USUAL_ROWS, Claim.MORE) if len(leaves) > 1 else GAP
        return Stack(MARGIN, Heading(self.gallery, title), Gap(least=1), body, filler, self.folio())

    @property
    def _width(self) -> int:
        return self.columns if self.columns < NARROW else min(self.columns, WIDE) - 2

    def _leaves(self) -> list[Chapter]:
        """One for each page: a chapter, with only the parts that go on that page."""
        _, is_plain, columns, rows = self.call.terminal.display
        if is_plain:
            return self.chapters()
        rows -= frame.TOP + _HEADING_AND_FOLIO_ROWS
        rows -= hints.footer((*TURNING, *self.own_hints(), BACK, HELP), columns).height
        rows -= frame.message_rows(columns)
        return [
            chapter._replace(parts=page)
            for chapter in self.chapters()
            for page in paginate(chapter.parts, self._width, rows)
        ]
