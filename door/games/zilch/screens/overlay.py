"""What is laid over a table, while the game goes on underneath."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from door.games.zilch.screens import words
from door.games.zilch.screens.instructions import scoring_card
from door.games.zilch.screens.transcript import tell_news
from door.term.canvas import Canvas
from door.term.cells import Text, columns
from door.term.keys import Key
from door.term.transcript import Page
from door.ui.kit import chrome
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.theme import label, strong
from door.ui.screen import Screen

if TYPE_CHECKING:
    from door.games.zilch.screens.table import TableScreen


class Overlay(Screen):
    title = ""
    takes_clicks = True

    def __init__(self, table: "TableScreen") -> None:
        super().__init__(table.call)
        self.table_screen = table

    def rows(self) -> Sequence[Text]:
        raise NotImplementedError

    def row_keys(self) -> Sequence[str]:
        return ()

    def draw(self, canvas: Canvas) -> None:
        self.table_screen.draw(canvas)
        rows = self.rows()
        x, y = chrome.draw_panel(canvas, self.title, rows)
        for offset, key in enumerate(self.row_keys()):
            canvas.touchable(key, x, y + offset, columns(rows[offset]))

    def tell(self, page: Page) -> None:
        page.say(self.title.upper())
        for row in self.rows():
            page.say(row)
        scene = self.table_screen.scene()
        tell_news(page, scene)
        if scene.place is not None and scene.has_the_dice(scene.place):
            page.say("It is your turn.", scene.state.turns)


class ScoringCard(Overlay):
    title = "Scoring"
    key = ""  # The one that put it away.

    def hints(self) -> Hints:
        return (Hint(Key.ESCAPE, "Back to the table"),)

    def rows(self) -> Sequence[Text]:
        state = self.table_screen.match.state
        dice = state.turn.dice if state else ()
        on_the_table = [label("On the table: ") + strong(words.faces(dice))] if dice else []
        return [*scoring_card(), *on_the_table]

    async def press(self, key: str) -> None:
        self.key, self.is_done = key, True
