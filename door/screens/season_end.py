"""The end of a season, shown once to everybody. Any key passes it."""

from collections.abc import Sequence

from door.call.call import Call
from door.scores import season_end
from door.scores.season_end import Final, Highlight
from door.screens import match_words
from door.screens.screen import Screen
from door.term.keys import Key
from door.view.frame import Binding
from door.view.nodes import Column, Node, Nodes, Outcome, Paragraph, Sheet, Title
from door.view.text import Role, say

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
_COLUMNS = (
    Column("Table", 10, is_pinned=True),
    Column("Champion", 20, Role.NAME, is_pinned=True, least=8),
    Column("You", 10, Role.VALUE, is_pinned=True),
)
_HIGHLIGHTS = {
    Highlight.JACKPOT: "winning a Jackpot of {points}",
    Highlight.COMEBACK: "a win from {points} behind",
    Highlight.MARGIN: "beating the coach by {points}",
    Highlight.BEST_GAME: "a game of {points}",
    Highlight.BEST_TURN: "banking {points} in one turn",
}


class SeasonEndScreen(Screen):
    def __init__(self, call: Call, season_id: int) -> None:
        super().__init__(call)
        self._season_id = season_id

    async def load(self) -> None:
        self._end = await self.store.read(season_end.of, self._season_id, self.me)
        name = self._end.season.name
        is_a_month = self.call.settings.seasons == "monthly" and "." not in name
        self.title = _MONTHS[int(name[5:7]) - 1] if is_a_month else "Season's end"
        if not self._end.finals:
            self._note_told()
            self.close()

    def on_shown(self) -> None:
        if not self.call.viewer.keys:
            self._note_told()

    def _note_told(self) -> None:
        self.store.post(season_end.note_told, self.me, self._season_id)

    @property
    def is_result(self) -> bool:
        return True

    def bindings(self) -> Sequence[Binding]:
        return [Binding(Key.ENTER, "Go on", self.close, "Any key does", is_main=True)]

    async def press(self, key: str) -> None:
        self.close()

    def view(self) -> Nodes:
        end = self._end
        rows = [(one.title, _champions(one), _own_place(one)) for one in end.finals]
        told: list[Node] = [
            Title(self.title),
            Paragraph(say("[accent]Season {name} is over.", name=end.season.name)),
            Outcome(True, [Sheet("", "", _COLUMNS, rows)]),
        ]
        if end.highlight:
            sentence = f"Your best moment was {_HIGHLIGHTS[end.highlight[0]]}."
            told.append(Paragraph(say(sentence, points=end.highlight[1])))
        return told


def _champions(final: Final) -> str:
    first, *others = final.champions or ["-"]
    return f"{first} and {len(others)} more" if others[1:] else " and ".join([first, *others])


def _own_place(final: Final) -> str:
    return f"{match_words.ordinal(final.own.rank)} of {final.players}" if final.own else "-"
