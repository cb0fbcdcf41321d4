"""The rules, with this board's own numbers in them."""

from door.term.canvas import Canvas
from door.term.transcript import Page
from door.ui.kit import chrome
from door.ui.kit.theme import faint, label
from door.ui.paged import Paged


class Instructions(Paged):
    async def enter(self) -> None:
        games, settings = self.store.games.values(), self.call.settings
        chapters = [chapter for game in games for chapter in game.screens.instructions(settings)]
        self.pages = len(chapters)
        self._title, self._lines = chapters[self.page]

    def draw(self, canvas: Canvas) -> None:
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading(self._title))
        for y, line in enumerate(self._lines, 6):
            canvas.write(5, y, line)
        canvas.write_centred(21, faint(self.folio))

    def tell(self, page: Page) -> None:
        for line in (label(self._title.upper()), *self._lines, label(self.folio)):
            page.say(line, self.page)
