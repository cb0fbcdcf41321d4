"""A player's games, the unfinished first."""

from door.errors import Refusal
from door.matches import attendance, history
from door.matches.match import Match, Phase
from door.scores import seasons
from door.term.keys import Key
from door.text import counted
from door.ui import match_words
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.sheet import ROWS_A_PAGE, Column, Sheet
from door.ui.kit.theme import strong, value
from door.ui.paged import PagedSheet
from door.ui.result import ResultScreen

COLUMNS = (
    Column("Game", 8, strong),
    Column("Against", 24),
    Column("Score", 7, value, is_number=True),
    Column("Result", 11, strong),
    Column("Date", 10),
)


class MyGames(PagedSheet):
    _lit = 0

    async def enter(self) -> None:
        self._matches, total = await self.store.read(
            history.of_player, self.call.player.id, self.start, ROWS_A_PAGE
        )
        self.count_pages(total)
        self._lit = min(self._lit, max(0, len(self._matches) - 1))
        self.sheet = Sheet(
            "My games",
            counted(total, "game"),
            COLUMNS,
            [self._row(match) for match in self._matches],
            "Nothing yet. Every game that you play is kept here.",
            self._lit,
        )

    def own_hints(self) -> Hints:
        return (Hint("Arrows", "Move"), Hint(Key.ENTER, "Open")) if self._matches else ()

    async def press(self, key: str) -> None:
        if key in (Key.UP, Key.DOWN) and self._matches:
            self._lit = (self._lit + (1 if key == Key.DOWN else -1)) % len(self._matches)
            self.sheet = self.sheet._replace(own_row=self._lit)
        elif key == Key.ENTER and self._matches:
            await self._open(self._matches[self._lit])
            await self.enter()
        else:
            await super().press(key)

    async def _open(self, match: Match) -> None:
        if match.phase is Phase.OVER or not match.is_playing(self.call.player.id):
            await ResultScreen(self.call, match).run()
        elif resumed := await self.store.write(attendance.resume, match.id):
            await match.game.screens.resume(self.call, resumed)
        else:
            raise Refusal("That table has closed.")

    def _row(self, match: Match) -> tuple[object, ...]:
        place = match.place_of(self.call.player.id) or 0
        moment, zone = match.ended_at or match.began_at, seasons.zone_of(self.call.settings)
        return (
            match.game.title,
            match_words.opponents(match, place),
            match.points()[place],
            match_words.outcome(match, place),
            seasons.day_of(moment, zone) if moment else "",
        )
