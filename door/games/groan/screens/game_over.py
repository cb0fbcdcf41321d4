"""The end of a game of Groan: the score, the rank that it won, and the next score to beat."""

from door.call.call import Call
from door.games.groan.rules import GROAN
from door.games.groan.screens import words
from door.matches import lobby
from door.matches.match import Match
from door.scores import results
from door.term.canvas import Canvas
from door.term.cells import Text
from door.term.keys import Key
from door.term.transcript import Page
from door.text import clip
from door.ui.high_scores import HighScores
from door.ui.kit import chrome, gallery
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.theme import label, strong, value
from door.ui.result import REVIEW
from door.ui.review import show_review
from door.ui.screen import Screen


class GameOver(Screen):
    """Roll and Save do nothing here, so a key still held down cannot dismiss it."""

    def __init__(self, call: Call, match: Match) -> None:
        super().__init__(call)
        self._match = match
        self._score = match.seats[0].score
        self.next_match: Match | None = None

    async def enter(self) -> None:
        self._placing = await self.store.read(results.placing, self._match.id, self.call.player.id)

    def hints(self) -> Hints:
        return (
            Hint("G", "Play again"),
            REVIEW,
            Hint("H", "High scores"),
            Hint(Key.ENTER, "Menu"),
        )

    async def press(self, key: str) -> None:
        if key == "G":
            game, player_id = self._match.game.name, self.call.player.id
            self.next_match = await self.store.write(lobby.play_alone, game, player_id)
            self.is_done = True
        elif key == "V":
            await show_review(self.call, self._match)
        elif key == "H":
            await HighScores(self.call).run()
        else:
            await super().press(Key.ENTER if key == "M" else key)

    def draw(self, canvas: Canvas) -> None:
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading("Game over"))
        canvas.write_centred(6, words.last_move(self._match))
        if self._score:
            canvas.put(8, 9, self.gallery.picture(gallery.TROPHY))
        else:
            canvas.put(7, 9, self.gallery.picture(gallery.EIGHT_SIDED_DICE, GROAN - 1))
        canvas.write(36, 9, label("Final score ") + value(self._score))
        canvas.put(36, 11, self.gallery.heading(str(self._score)))
        for y, line in enumerate(self._verdict(), 15):
            canvas.write(36, y, line)

    def tell(self, page: Page) -> None:
        page.say(words.last_move(self._match))
        page.say(f"GAME OVER. Final score {self._score}")
        for line in self._verdict():
            page.say(line)

    def _verdict(self) -> list[Text]:
        result = self._placing
        if result is None:
            return []
        rank = label("Rank ") + value(result.standing.rank) + label(f" of {result.players}")
        if not result.is_best:
            rank += label(", with your best of ") + value(result.standing.score)
        elif self._score:
            rank += strong(", your best yet!")
        if result.is_all_time:
            return [rank, (), label("Its season is over: it counts for all time.")]
        if result.rival is None:
            return [rank, (), strong("You lead the high-score file.")]
        rival = value(result.rival.score) + label(" by ") + strong(clip(result.rival.name, 20))
        return [rank, (), label("Next to beat: ") + rival]
