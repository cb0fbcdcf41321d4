"""The table of one day or one event, live."""

from collections.abc import Iterable

from door.call.call import Call
from door.scores import standings
from door.scores.contests import Contest
from door.ui.listing import MOST_ROWS, PlayerListing
from door.ui.score_sheets import contest_sheet


class ContestTable(PlayerListing):
    def __init__(self, call: Call, contest: Contest) -> None:
        super().__init__(call)
        self.contest = contest

    async def enter(self) -> None:
        player_id = self.call.player.id
        rows, self.total, self.own = await self.store.read(
            standings.excerpt, self.contest.table, self.start, MOST_ROWS, player_id
        )
        self.player_ids = [row.player_id for row in rows]
        self.sheet = contest_sheet(self.contest, rows, player_id)

    def topics(self) -> Iterable[str]:
        return [standings.table_topic(self.contest.table)]
