"""The Hall of Fame: each season's champions, and the biggest Jackpot wins."""

from datetime import tzinfo

from door.scores import records, seasons
from door.scores.records import Fame
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong, value
from door.ui.listing import Listing

TITLE = "Hall of Fame"
BIGGEST_WINS = 12


def champions_sheet(fame: Fame) -> Sheet:
    columns = (
        Column("Season", 9),
        Column("Game", 10),
        Column("Champion", 28, strong, is_pinned=True),
        Column("With", 7, value, is_number=True),
        Column("", 6),
    )
    rows = [
        (season, ladder.title, champion.name, champion.score, ladder.ranked_by)
        for season, by_ladder in fame.champions
        for ladder, champion in by_ladder.items()
    ]
    return Sheet(TITLE, "The seasons' champions", columns, rows, "No season has ended yet.")


def wins_sheet(fame: Fame, zone: tzinfo | None) -> Sheet:
    columns = (
        Column("Rank", 6, is_number=True),
        Column("Player", 33, strong, is_pinned=True),
        Column("Jackpot won", 13, value, is_number=True),
        Column("Date", 10),
    )
    rows = [
        (rank, win.name, win.points, seasons.day_of(win.won_at, zone))
        for rank, win in enumerate(fame.wins, 1)
    ]
    return Sheet(TITLE, "The biggest wins", columns, rows, "Nobody has won the pot yet.")


class HallOfFame(Listing):
    """The biggest wins are its second page, among those of the champions."""

    async def enter(self) -> None:
        fame = await self.store.read(records.fame, min(BIGGEST_WINS, self.rows_a_page))
        champions = champions_sheet(fame)
        self.total = max(1, len(champions.rows)) + self.rows_a_page
        if self.page == 1:
            self.sheet = wins_sheet(fame, seasons.zone_of(self.call.settings))
        else:
            self.sheet = champions._replace(
                rows=champions.rows[max(0, self.start - self.rows_a_page) :]
            )
