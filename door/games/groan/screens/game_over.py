"""The end of a game of Groan: the score, the rank that it won, and the next score to beat."""

from door.call.call import Call
from door.games.groan.screens import words
from door.matches import lobby
from door.matches.match import Match
from door.scores import results
from door.term.cells import Text
from door.term.keys import Key
from door.ui import match_words
from door.ui.high_scores import HighScores
from door.ui.kit.hints import REVIEW, Hint, Hints
from door.ui.kit.layout import GAP, MARGIN, NOTHING, Art, FirstFit, Gap, Part, Stack
from door.ui.kit.parts import Heading, Spoken, Words
from door.ui.kit.theme import label, strong, value
from door.ui.podium import with_emblem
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

    def match_shown(self) -> Match:
        return self._match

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

    def content(self) -> Part:
        final = label("Final score ") + value(self._score)
        figures = Stack(
            Spoken(Words(final), f"GAME OVER. Final score {self._score}"),
            GAP,
            Spoken(FirstFit(Art(self.gallery.heading(str(self._score))), NOTHING)),
            GAP,
            *(Words(line) for line in self._verdict()),
        )
        return Stack(
            MARGIN,
            Spoken(Heading(self.gallery, "Game over")),
            GAP,
            Words(words.last_move(self._match)),
            Gap(2),
            with_emblem(self.gallery, figures, is_happy=bool(self._score)),
        )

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
            return [rank, label("Its season is over: it counts for all time.")]
        if result.rival is None:
            return [rank, strong("You lead the high-score file.")]
        rival = (
            value(result.rival.score) + label(" by ") + strong(match_words.short(result.rival.name))
        )
        return [rank, label("Next to beat: ") + rival]
