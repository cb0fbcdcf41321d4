"""Screens that are read a page at a time."""

from door.term.canvas import Canvas
from door.term.keys import Key
from door.term.transcript import Page
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.sheet import ROWS_A_PAGE, Sheet
from door.ui.kit.theme import faint
from door.ui.screen import BACK, Screen

FORWARD_KEYS = ("N", " ", Key.RIGHT, Key.DOWN, Key.PAGE_DOWN)
BACKWARD_KEYS = ("P", Key.LEFT, Key.UP, Key.PAGE_UP)


class Paged(Screen):
    page = 0
    pages = 1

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
        await self.enter()

    def hints(self) -> Hints:
        turning = (Hint("N", "Next", "Next page"), Hint("P", "Prev", "Previous page"))
        return (*(turning if self.pages > 1 else ()), *self.own_hints(), BACK)

    def own_hints(self) -> Hints:
        return ()

    @property
    def folio(self) -> str:
        return f"Page {self.page + 1} of {self.pages}" if self.pages > 1 else ""


class PagedSheet(Paged):
    sheet: Sheet

    @property
    def start(self) -> int:
        return self.page * ROWS_A_PAGE

    def count_pages(self, rows: int) -> None:
        self.pages = max(1, -(-rows // ROWS_A_PAGE))

    def draw(self, canvas: Canvas) -> None:
        self.sheet.draw(canvas, self.gallery)
        canvas.write_centred(21, faint(self.folio))

    def tell(self, page: Page) -> None:
        for line in filter(None, (*self.sheet.as_text(), self.folio)):
            page.say(line, (self.page, self.sheet.subtitle))
