"""The rules, with this board's own numbers in them."""

from door.screens import chrome
from door.screens.paged import Paged
from door.screens.theme import Role, faint, hotkey, label, loss, value
from door.settings import Settings
from door.term.canvas import Canvas
from door.term.cells import Text
from door.term.transcript import Page
from door.text import counted

Chapter = tuple[str, list[Text]]


def _rule(role: Role, case: str, effect: str) -> Text:
    return role(f"{case:<16}") + label(effect)


def _groan(settings: Settings) -> Chapter:
    turns, seed = counted(settings.groan_turns, "turn"), settings.jackpot_seed
    return "Groan", [
        label("Roll three dice as often as you dare, and save before they groan."),
        label("You have ") + value(turns) + label(". Your score is what you have saved."),
        (),
        _rule(value, "Numbers", "Added to Current Points. A JACKPOT face counts 0."),
        _rule(value, "Three alike", "Their sum, tripled: 6 6 6 is 54."),
        _rule(value, "Three JACKPOTs", "The whole pot goes into Current, still at risk."),
        _rule(loss, "One GROAN", "Uses a turn. You keep Current, unless it was the last."),
        _rule(loss, "Two GROANs", "Uses a turn, and Current feeds the pot."),
        _rule(loss, "Three GROANs", "Uses a turn, and Current and Hi-Score feed the pot."),
        (),
        _rule(hotkey, "Save", "Uses a turn, and moves Current to Hi-Score Points."),
        _rule(hotkey, "Quit", "Ends the game. Current is lost; Hi-Score stands."),
        (),
        label(f"Every node feeds one pot. After a win the house starts it at {seed}."),
    ]


class Instructions(Paged):
    async def enter(self) -> None:
        chapters = [_groan(self.call.settings)]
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
