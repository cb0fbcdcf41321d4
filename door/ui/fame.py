"""The Hall of Fame: each season's champions, and the biggest Jackpot wins."""

from datetime import tzinfo

from door.scores import records, seasons
from door.scores.records import Fame
from door.ui.kit.sheet import ROWS_A_PAGE, Column, Sheet
from door.ui.kit.theme import faint, strong, value
from door.ui.paged import PagedSheet

TITLE = "Hall of Fame"


def champions_sheet(fame: Fame) -> Sheet:
    columns = (
        Column("Season", 9),
        Column("Game", 10),
        Column("Champion", 28, strong),
        Column("With", 7, value, is_number=True),
        Column("", 6, faint),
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
        Column("Player", 33, strong),
        Column("Jackpot won", 13, value, is_number=True),
        Column("Date", 10, faint),
    )
    rows = [
        (rank, win.name, win.points, seasons.day_of(win.won_at, zone))
        for rank, win in enumerate(fame.wins, 1)
    ]
    return Sheet(TITLE, "The biggest wins", columns, rows, "Nobody has won the pot yet.")


class HallOfFame(PagedSheet):
    async def enter(self) -> None:
        fame = await self.store.read(records.fame, ROWS_A_PAGE)
        champions = champions_sheet(fame)
        sheets = [
            champions._replace(rows=champions.rows[start : start + ROWS_A_PAGE])
            for start in range(0, len(champions.rows) or 1, ROWS_A_PAGE)
        ]
        sheets.insert(1, wins_sheet(fame, seasons.zone_of(self.call.settings)))
        self.pages = len(sheets)
        self.sheet = sheets[self.page % self.pages]
