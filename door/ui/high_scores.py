"""The score tables, with the caller's own row marked."""

from door.call.call import Call
from door.errors import Refusal
from door.scores import league, seasons, standings
from door.scores.standings import ScoreTable, Standing
from door.ui.kit.hints import Hint, Hints
from door.ui.listing import MOST_ROWS, Listing
from door.ui.score_sheets import boards_sheet, score_sheet

BOARDS = Hint("B", "Boards", "The league's boards")


class HighScores(Listing):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        games = self.store.games.values()
        self._ladders = {ladder.key: (game, ladder) for game in games for ladder in game.ladders}
        self._showing = next(iter(self._ladders))
        self._is_all_time = False
        self._own: Standing | None = None

    async def enter(self) -> None:
        read, player_id = self.store.read, self.call.player.id
        season, title = await read(
            seasons.named_with_title, "all" if self._is_all_time else "current"
        )
        self._has_league = await read(league.exists)
        if self._showing == BOARDS.key:
            boards, self._own = await read(league.ranking, season), None
            shown = boards[self.start : self.start + MOST_ROWS]
            self.sheet = boards_sheet(league.game_of(self.store.games), title, shown)
            self.total = len(boards)
            return
        game, ladder = self._ladders[self._showing]
        table, zone = ScoreTable(ladder.name, season), seasons.zone_of(self.call.settings)
        rows, size, self._own = await read(
            standings.excerpt, table, self.start, MOST_ROWS, player_id
        )
        self.sheet = score_sheet(game, ladder, title, rows, zone, player_id)
        self.total = size

    def own_hints(self) -> Hints:
        return (
            *(
                Hint(key, ladder.button, f"{game.title}: {ladder.description}")
                for key, (game, ladder) in self._ladders.items()
            ),
            *[BOARDS] * self._has_league,
            Hint("A", "Now" if self._is_all_time else "Ever", "This season, or all time"),
            Hint("M", "Me" if self.pages > 1 else "", "Turn to your own row"),
        )

    async def press(self, key: str) -> None:
        if key in (*self._ladders, BOARDS.key):
            self._showing = key
            await self.turn_to(0)
        elif key == "A":
            self._is_all_time = not self._is_all_time
            await self.turn_to(0)
        elif key != "M":
            await super().press(key)
        elif self._own:
            await self.turn_to((self._own.rank - 1) // self.rows_a_page)
        else:
            raise Refusal("You have no row in this file.")
