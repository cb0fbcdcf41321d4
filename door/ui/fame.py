"""The Hall of Fame: the champions of seasons and events, and the biggest Jackpot wins."""

from door.scores import calendar, honours
from door.ui.listing import PlayerListing
from door.ui.score_sheets import champions_sheet, wins_sheet

BIGGEST_WINS = 12


class HallOfFame(PlayerListing):
    """The biggest wins are its second page, among those of the champions."""

    async def enter(self) -> None:
        titles = await self.store.read(honours.titles)
        self.total = max(1, len(titles)) + self.rows_a_page
        if self.page == 1:
            wins = await self.store.read(honours.biggest_wins, min(BIGGEST_WINS, self.rows_a_page))
            self.sheet = wins_sheet(wins, calendar.zone_of(self.call.settings))
            self.player_ids = [win.player_id for win in wins]
        else:
            titles = titles[max(0, self.start - self.rows_a_page) :]
            self.sheet, self.player_ids = champions_sheet(titles), [one.player_id for one in titles]
