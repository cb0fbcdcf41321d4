"""What scores in Zilch, one key away from the table."""

from door.rules.zilch.scoring import NOTHING, SINGLES, STRAIGHT, THREE_ONES, THREE_PAIRS
from door.screens import chrome
from door.screens.chrome import Hint, Hints
from door.screens.screen import Screen
from door.screens.theme import label, loss, strong, value
from door.term.canvas import Canvas
from door.term.cells import Text
from door.term.keys import Key
from door.term.transcript import Page

_KEEPS = (
    ("A 1", SINGLES[1]),
    ("A 5", SINGLES[5]),
    ("Three 1s", THREE_ONES),
    ("Three of another number", "100 x the number"),
    ("Four, five or six alike", "2, 4 or 8 x three alike"),
    ("Straight, 1 to 6", STRAIGHT),
    ("Three different pairs", THREE_PAIRS),
    ("Six dice with none of these", f"{NOTHING}, for all six"),
)


def scoring_card() -> list[Text]:
    return [
        *(strong(f"{keep:<31}") + value(points) for keep, points in _KEEPS),
        (),
        label("Patterns come from one roll, and every kept die must score."),
        label("At a seat, ")
        + value("*")
        + label(" is on the board and ")
        + loss("Z")
        + label(" is a Zilch in a row."),
    ]


class ScoringCard(Screen):
    def __init__(self, table: Screen) -> None:
        super().__init__(table.call)
        self._table = table

    def hints(self) -> Hints:
        return (Hint(Key.ESCAPE, "Back to the table"),)

    async def press(self, key: str) -> None:
        self.is_done = True

    def draw(self, canvas: Canvas) -> None:
        self._table.draw(canvas)
        chrome.draw_panel(canvas, "Scoring", scoring_card())

    def tell(self, page: Page) -> None:
        page.say("SCORING")
        for line in scoring_card():
            page.say(line)
