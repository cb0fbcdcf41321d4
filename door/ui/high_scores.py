"""The high-score files, with the caller's own row marked."""

from door.errors import Refusal
from door.players import league
from door.scores import seasons, standings
from door.scores.standings import Ladder, ScoreTable, Standing
from door.store.transaction import Transaction
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.sheet import ROWS_A_PAGE, Sheet
from door.ui.paged import PagedSheet
from door.ui.score_sheets import boards_sheet, score_sheet

# The ranking of boards is drawn from the Groan ladder, and has none of its own.
LADDER_KEYS = {"G": Ladder.GROAN, "Z": Ladder.ZILCH, "C": Ladder.ZILCH_SOLO, "B": None}


class HighScores(PagedSheet):
    _ladder: Ladder | None = Ladder.GROAN
    _is_all_time = False

    async def enter(self) -> None:
        self.sheet, size, self._own, self._has_league = await self.store.read(self._look_up)
        self.count_pages(size)

    def own_hints(self) -> Hints:
        return (
            Hint("G", "Groan"),
            Hint("Z", "Zilch", "Zilch between people"),
            Hint("C", "Solo", "Zilch against computers"),
            *[Hint("B", "Boards", "The league's boards")] * self._has_league,
            Hint("A", "Now" if self._is_all_time else "Ever", "This season, or all time"),
            Hint("M", "Me" if self.pages > 1 else "", "Turn to your own row"),
        )

    async def press(self, key: str) -> None:
        if key in LADDER_KEYS or key == "A":
            self._ladder = LADDER_KEYS.get(key, self._ladder)
            self._is_all_time ^= key == "A"
            await self.turn_to(0)
        elif key != "M":
            await super().press(key)
        elif self._own:
            await self.turn_to((self._own.rank - 1) // ROWS_A_PAGE)
        else:
            raise Refusal("You have no row in this file.")

    def _look_up(self, tx: Transaction) -> tuple[Sheet, int, Standing | None, bool]:
        season = seasons.ALL_TIME if self._is_all_time else seasons.latest(tx)
        title, has_league = seasons.title(tx, season), league.exists(tx)
        if self._ladder is None:
            boards = league.ranking(tx, season)
            shown = boards[self.start : self.start + ROWS_A_PAGE]
            return boards_sheet(title, shown), len(boards), None, has_league
        file, player_id = ScoreTable(self._ladder, season), self.call.player.id
        rows = standings.page(tx, file, self.start, ROWS_A_PAGE)
        sheet = score_sheet(self._ladder, title, rows, seasons.zone_of(tx.settings), player_id)
        return sheet, standings.size(tx, file), standings.of_player(tx, file, player_id), has_league
