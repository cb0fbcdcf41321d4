"""The high-score files, with the caller's own row marked."""

from door.errors import Refusal
from door.screens.chrome import Hint, Hints
from door.screens.paged import PagedSheet
from door.screens.score_sheets import score_sheet
from door.screens.sheet import ROWS_A_PAGE
from door.store import seasons, standings
from door.store.standings import File, Ladder, Standing
from door.store.transaction import Transaction

LADDER_KEYS = {"G": Ladder.GROAN, "Z": Ladder.ZILCH, "C": Ladder.ZILCH_SOLO}


class HighScores(PagedSheet):
    _ladder = Ladder.GROAN
    _is_all_time = False

    async def enter(self) -> None:
        season, size, self._own, rows = await self.store.read(self._look_up)
        self.count_pages(size)
        zone = seasons.zone_of(self.call.settings)
        self.sheet = score_sheet(self._ladder, season, rows, zone, self.call.player.id)

    def own_hints(self) -> Hints:
        return (
            Hint("G", "Groan"),
            Hint("Z", "Zilch", "Zilch between people"),
            Hint("C", "Solo", "Zilch against computers"),
            Hint("A", "Season" if self._is_all_time else "All time"),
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
            raise Refusal("You are not in this file yet. Finish a game first.")

    def _look_up(self, tx: Transaction) -> tuple[str, int, Standing | None, list[Standing]]:
        season = seasons.ALL_TIME if self._is_all_time else seasons.latest(tx)
        file = File(self._ladder, season)
        return (
            seasons.title(tx, season),
            standings.size(tx, file),
            standings.of_player(tx, file, self.call.player.id),
            standings.page(tx, file, self.start, ROWS_A_PAGE),
        )
