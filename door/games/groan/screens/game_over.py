"""The end of a game of Groan: the score, the rank that it won, and the next score to beat."""

from door.call.call import Call
from door.games.groan.rules import GROAN
from door.games.groan.screens.words import describe
from door.store import groan
from door.store.groan import Play
from door.term.canvas import Canvas
from door.term.cells import Text
from door.term.keys import Key
from door.term.transcript import Page
from door.text import clip
from door.ui.high_scores import HighScores
from door.ui.kit import chrome, gallery
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.theme import label, strong, value
from door.ui.review import ReviewScreen
from door.ui.screen import Screen


class GameOver(Screen):
    """Roll and Save do nothing here, so a key still held down cannot dismiss it."""

    def __init__(self, call: Call, play: Play) -> None:
        super().__init__(call)
        assert play.result
        self._game, self._result = play.game, play.result
        self.wants_another = False

    def hints(self) -> Hints:
        return (
            Hint("G", "Play again"),
            Hint("V", "Review", "Was it luck, or was it you?"),
            Hint("H", "High scores"),
            Hint(Key.ENTER, "Menu"),
        )

    async def press(self, key: str) -> None:
        if key == "G":
            await self.store.write(groan.begin_or_resume, self.call.player.id)
            self.wants_another = self.is_done = True
        elif key == "V":
            await ReviewScreen(self.call, self._result.review).run()
        elif key == "H":
            await HighScores(self.call).run()
        else:
            await super().press(Key.ENTER if key == "M" else key)

    def draw(self, canvas: Canvas) -> None:
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading("Game over"))
        canvas.write_centred(6, describe(self._game.last))
        if self._game.saved:
            canvas.put(8, 9, self.gallery.picture(gallery.TROPHY))
        else:
            canvas.put(7, 9, self.gallery.picture(gallery.GROAN_DICE, GROAN - 1))
        canvas.write(36, 9, label("Final score ") + value(self._game.saved))
        canvas.put(36, 11, self.gallery.heading(str(self._game.saved)))
        for y, line in enumerate(self._verdict(), 15):
            canvas.write(36, y, line)

    def tell(self, page: Page) -> None:
        page.say(describe(self._game.last))
        page.say(f"GAME OVER. Final score {self._game.saved}")
        for line in self._verdict():
            page.say(line)

    def _verdict(self) -> list[Text]:
        result = self._result
        rank = label("Rank ") + value(result.standing.rank) + label(f" of {result.players}")
        if not result.is_best:
            rank += label(", with your best of ") + value(result.standing.score)
        elif self._game.saved:
            rank += strong(", your best yet!")
        if result.rival is None:
            return [rank, (), strong("You lead the high-score file.")]
        rival = value(result.rival.score) + label(" by ") + strong(clip(result.rival.name, 20))
        return [rank, (), label("Next to beat: ") + rival]
