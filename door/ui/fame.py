"""The Hall of Fame: the champions of seasons and events, and the biggest Jackpot wins."""

from collections.abc import Sequence
from datetime import tzinfo

from door.scores import fame, seasons
from door.scores.fame import BigWin, Title
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong, value
from door.ui.listing import PlayerListing

TITLE = "Hall of Fame"
BIGGEST_WINS = 12


def champions_sheet(titles: Sequence[Title]) -> Sheet:
    columns = (
        Column("Season", 9, least=9),
        Column("Game", 10),
        Column("Champion", 28, strong, is_pinned=True),
        Column("With", 7, value, is_number=True),
        Column("", 6),
    )
    rows = [(one.contest, one.of, one.name, one.score, one.unit) for one in titles]
    return Sheet(
        TITLE, "The champions of seasons and events", columns, rows, "No season has ended yet."
    )


def wins_sheet(wins: Sequence[BigWin], zone: tzinfo | None) -> Sheet:
    columns = (
        Column("Rank", 6, is_number=True),
        Column("Player", 33, strong, is_pinned=True),
        Column("Jackpot won", 13, value, is_number=True),
        Column("Date", 10),
    )
    rows = [
        (rank, win.name, win.points, seasons.day_of(win.won_at, zone))
        for rank, win in enumerate(wins, 1)
    ]
    return Sheet(TITLE, "The biggest wins", columns, rows, "Nobody has won the pot yet.")


class HallOfFame(PlayerListing):
    """The biggest wins are its second page, among those of the champions."""

    async def enter(self) -> None:
        titles = await self.store.read(fame.titles)
        self.total = max(1, len(titles)) + self.rows_a_page
        if self.page == 1:
            wins = await self.store.read(fame.biggest_wins, min(BIGGEST_WINS, self.rows_a_page))
            self.sheet = wins_sheet(wins, seasons.zone_of(self.call.settings))
            self.player_ids = [win.player_id for win in wins]
        else:
            titles = titles[max(0, self.start - self.rows_a_page) :]
            self.sheet, self.player_ids = champions_sheet(titles), [one.player_id for one in titles]
