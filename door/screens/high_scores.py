"""The high-score file, with the caller's own row marked."""

from door.errors import Refusal
from door.screens.chrome import Hint, Hints
from door.screens.paged import PagedSheet
from door.screens.score_sheets import score_sheet
from door.screens.sheet import ROWS_A_PAGE
from door.store import seasons, standings
from door.store.standings import File, Ladder
from door.store.transaction import Transaction


class HighScores(PagedSheet):
    ladder = Ladder.GROAN

    async def enter(self) -> None:
        await self.store.read(self._look_up)

    def _look_up(self, tx: Transaction) -> None:
        file = File(self.ladder, seasons.latest(tx))
        self.count_pages(standings.size(tx, file))
        self._own = standings.of_player(tx, file, self.call.player.id)
        rows = standings.page(tx, file, self.start, ROWS_A_PAGE)
        self.sheet = score_sheet(self.ladder, rows, self.call.player.id)

    def own_hints(self) -> Hints:
        return (Hint("M", "Mine", "Turn to your own row"),) if self.pages > 1 else ()

    async def press(self, key: str) -> None:
        if key != "M":
            await super().press(key)
        elif self._own:
            await self.turn_to((self._own.rank - 1) // ROWS_A_PAGE)
        else:
            raise Refusal("You are not in this file yet. Finish a game first.")
