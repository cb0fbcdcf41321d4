"""What is laid over a table, while the game goes on underneath."""

from typing import TYPE_CHECKING

from door.games.zilch.screens import words
from door.games.zilch.screens.instructions import scoring_card
from door.games.zilch.screens.transcript import tell_news
from door.term.keys import Key
from door.term.transcript import Page
from door.ui.kit.hints import Hint, Hints
from door.ui.kit.layout import GAP, Part, Stack
from door.ui.kit.parts import Words, panel
from door.ui.kit.theme import label, strong
from door.ui.menu import Menu, MenuRows
from door.ui.screen import Screen

if TYPE_CHECKING:
    from door.games.zilch.screens.table import TableScreen


class Overlay(Screen):
    title = ""

    def __init__(self, table: "TableScreen") -> None:
        super().__init__(table.call)
        self.table_screen = table

    def inside(self) -> Part:
        raise NotImplementedError

    def content(self) -> Part:
        return self.table_screen.content()

    def rows_held_below(self) -> int:
        return self.table_screen.rows_held_below()

    def overlay(self) -> Part:
        return panel(self.title, Stack(GAP, self.inside(), GAP), self.columns)

    def tell(self, page: Page) -> None:
        for line in self.overlay().lines(page.columns):
            page.say(line)
        scene = self.table_screen.scene()
        tell_news(page, scene)
        if scene.place is not None and scene.has_the_dice(scene.place):
            page.say("It is your turn.", scene.state.turns)


class MenuOverlay(Overlay, Menu):
    def inside(self) -> Part:
        return MenuRows(self.items(), self.lit_item.key, 34)


class ScoringCard(Overlay):
    title = "Scoring"
    takes_any_key = True
    key = ""  # The one that put it away.

    def hints(self) -> Hints:
        return (Hint(Key.ESCAPE, "Back to the table"),)

    def inside(self) -> Part:
        match = self.table_screen.match
        dice = match.state.turn.dice if match.state else ()
        on_the_table = label("On the table: ") + strong(words.faces(dice)) if dice else ()
        return Stack(*scoring_card(match.options, self.columns), Words(on_the_table), is_flush=True)

    async def press(self, key: str) -> None:
        self.key, self.is_done = key, True
