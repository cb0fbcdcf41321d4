"""A match's result, and the way to its review and its replay."""

from door.call.call import Call
from door.matches.match import Match, Phase
from door.scores import seasons
from door.term.canvas import Canvas
from door.term.cells import Text
from door.term.transcript import Page
from door.text import pad
from door.ui import match_words
from door.ui.kit import chrome, gallery
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.theme import label, strong, value
from door.ui.replay import ReplayScreen
from door.ui.review import show_review
from door.ui.screen import BACK, Screen

NO_MOVES = "This game was played before moves were kept."
REVIEW = Hint("V", "Review", "Was it luck, or was it you?")


class ResultScreen(Screen):
    def __init__(self, call: Call, match: Match) -> None:
        super().__init__(call)
        self._match = match

    def hints(self) -> Hints:
        return (Hint("R", "Replay", "Move by move"), REVIEW, BACK) if self._match.log else (BACK,)

    async def press(self, key: str) -> None:
        if key == "R" and self._match.log:
            await ReplayScreen(self.call, self._match).run()
        elif key == "V" and self._match.log:
            await show_review(self.call, self._match)
        else:
            await super().press(key)

    def draw(self, canvas: Canvas) -> None:
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading(self._match.game.title))
        canvas.write_centred(6, value(match_words.verdict(self._match)))
        canvas.write_centred(7, label(self._caption()))
        canvas.put(8, 10, self.gallery.picture(gallery.TROPHY))
        rows = self._rows()
        for y, row in enumerate(rows, 15 - (len(rows) + 1) // 2):
            canvas.write(36, y, row)

    def tell(self, page: Page) -> None:
        page.say(f"{self._match.game.title.upper()}. {match_words.verdict(self._match)}")
        for line in (self._caption(), match_words.scoreline(self._match)):
            page.say(line)

    def _caption(self) -> str:
        match = self._match
        day = seasons.day_of(
            match.ended_at or match.began_at or 0, seasons.zone_of(self.call.settings)
        )
        when = f"{'Ended' if match.phase is Phase.OVER else 'Begun'} {day}."
        return when if match.log else f"{when} {NO_MOVES}"

    def _rows(self) -> list[Text]:
        points = self._match.points()
        return [
            strong(pad(seat.name, 22))
            + value(f"{points[place]:>7}")
            + label("  winner" * seat.has_won + "  resigned" * seat.has_resigned)
            for place, seat in match_words.finishing_order(self._match)
        ]
