"""The rules, with this board's own numbers in them."""

from door.games.zilch.screens.scoring_card import scoring_card
from door.settings import Settings
from door.term.canvas import Canvas
from door.term.cells import Text
from door.term.transcript import Page
from door.text import counted
from door.ui.kit import chrome
from door.ui.kit.theme import Role, faint, hotkey, label, loss, value
from door.ui.paged import Paged

Chapter = tuple[str, list[Text]]


def _rule(role: Role, case: str, effect: str) -> Text:
    return role(f"{case:<16}") + label(effect)


def _groan(settings: Settings) -> Chapter:
    turns, seed = counted(settings.groan_turns, "turn"), settings.jackpot_seed
    a_day = settings.groan_games_a_day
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
        label(f"You may begin {counted(a_day, 'game')} a day." if a_day else ""),
    ]


def _zilch(settings: Settings) -> Chapter:
    return "Zilch", [
        label("Two to twelve players take turns with six dice. The race is to ")
        + value(settings.zilch_target)
        + label("."),
        (),
        _rule(hotkey, "Roll", "Select dice that score, and roll those that are left."),
        _rule(hotkey, "Stop", "Bank the turn's points, and pass the dice."),
        _rule(value, "Hot dice", "Keep all six, and you may roll all six again."),
        _rule(value, "First bank", f"It must be {settings.zilch_entry} or more in one turn."),
        _rule(loss, "Zilch", "A roll with nothing to keep loses the turn's points."),
        _rule(loss, "Three Zilches", "Three in a row set your score to zero."),
        _rule(value, "Final round", "At the target, all the others get one more turn."),
        (),
        label("A decision has ")
        + value(counted(settings.zilch_clock_seconds, "second"))
        + label(". Stand up, and your turns are passed"),
        label("until you sit. If your line drops, call back: your seat is kept."),
    ]


class Instructions(Paged):
    async def enter(self) -> None:
        settings = self.call.settings
        chapters = [_groan(settings), _zilch(settings), ("Scoring", scoring_card())]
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
