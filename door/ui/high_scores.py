"""The score tables of any season, with the caller's own row marked."""

from door.call.call import Call
from door.errors import Refusal
from door.scores import calendar, contests, league, standings
from door.scores.standings import ScoreTable, Standing
from door.ui.kit.hints import Hint, Hints
from door.ui.listing import MOST_ROWS, PlayerListing
from door.ui.score_sheets import boards_sheet, score_sheet

BOARDS = Hint("B", "Boards", "The league's boards")


class HighScores(PlayerListing):
    view_attributes = (*PlayerListing.view_attributes, "_showing", "_seasons_back")

    def __init__(self, call: Call, showing: str = "") -> None:
        super().__init__(call)
        games = self.store.games.values()
        self._ladders = {
            ladder.key: (game.title, ladder) for game in games for ladder in game.ladders
        }
        if call.settings.daily:
            self._ladders[standings.DAILY_LADDER.key] = (
                standings.DAILY_TITLE,
                standings.DAILY_LADDER,
            )
        self._showing = showing or next(iter(self._ladders))
        self._seasons_back: int | None = 0  # None for all time.
        self._own: Standing | None = None

    async def enter(self) -> None:
        read, player_id = self.store.read, self.call.player.id
        self._seasons = await read(contests.seasons)
        back = self._seasons_back
        name = "all" if back is None else self._seasons[back % len(self._seasons)].name
        season, title = await read(contests.season_named, name)
        self._has_league = await read(league.exists)
        if self._showing == BOARDS.key:
            boards, self._own, self.player_ids = await read(league.ranking, season), None, []
            shown = boards[self.start : self.start + MOST_ROWS]
            self.sheet = boards_sheet(league.game_of(self.store.games), title, shown)
            self.total = len(boards)
            return
        game, ladder = self._ladders[self._showing]
        table, zone = ScoreTable(ladder.name, season), calendar.zone_of(self.call.settings)
        rows, self.total, self._own = await read(
            standings.excerpt, table, self.start, MOST_ROWS, player_id
        )
        if len(ranked := standings.ranked(ladder, rows)) < len(rows):
            rows, self.total = ranked, self.start + len(ranked)
        self.player_ids = [row.player_id for row in rows]
        self.sheet = score_sheet(game, ladder, title, rows, zone, player_id)

    def own_hints(self) -> Hints:
        return (
            *(
                Hint(key, ladder.button, f"{game}: {ladder.description}")
                for key, (game, ladder) in self._ladders.items()
            ),
            *[BOARDS] * self._has_league,
            Hint("A", "Now" if self._seasons_back is None else "Ever", "This season, or all time"),
            Hint("L", "Last" * (len(self._seasons) > 1), "The season before"),
            Hint("M", "Me" if self.pages > 1 else "", "Turn to your own row"),
            *super().own_hints(),
        )

    async def press(self, key: str) -> None:
        if key in (*self._ladders, BOARDS.key):
            self._showing = key
            await self.turn_to(0)
        elif key == "A":
            self._seasons_back = 0 if self._seasons_back is None else None
            await self.turn_to(0)
        elif key == "L":
            self._seasons_back = (self._seasons_back or 0) + 1
            await self.turn_to(0)
        elif key != "M":
            await super().press(key)
        elif self._own:
            await self.turn_to((self._own.row - 1) // self.rows_a_page)
        else:
            raise Refusal("You have no row in this file.")
