"""The score tables of any season or contest, and the Hall of Fame."""

from collections.abc import Iterable, Sequence
from functools import partial

from door.call.call import Call
from door.errors import Refusal
from door.scores import calendar, contests, honours, league, standings
from door.scores.standings import ScoreTable
from door.screens import score_sheets
from door.screens.score_sheets import HALL_OF_FAME
from door.screens.screen import NO_SUCH_SCREEN, ROWS_LOADED, Listing
from door.view.frame import Binding
from door.view.nodes import Chapter, Chapters, Nodes, Title

BOARDS = "boards"
LATEST_TITLES, BIGGEST_WINS = 10, 12


class HighScores(Listing):
    title = "High scores"

    def __init__(self, call: Call, showing: str = "", season: str = "current") -> None:
        super().__init__(call)
        titled = standings.titled_ladders(self.store.games, has_daily=call.settings.daily)
        self._ladders = {ladder.name: (game, ladder) for game, ladder in titled}
        self._showing, self._season = showing or next(iter(self._ladders)), season
        if self._showing not in (*self._ladders, BOARDS):
            raise Refusal(NO_SUCH_SCREEN)

    async def load(self) -> None:
        read, start = self.store.read, self.start
        self.address = f"/high-scores/{self._showing}/{self._season}"
        self._seasons = ["current", *(one.name for one in (await read(contests.seasons))[1:])]
        self._past_events = await read(contests.past_events, 1)
        self._has_league = await read(league.exists)
        season, when = await read(contests.season_named, self._season)
        if self._showing == BOARDS:
            boards = await read(league.ranking, season)
            league_game = league.game_of(self.store.games)
            sheet = score_sheets.boards_sheet(league_game, when, boards[start:])
            self._sheet = sheet._replace(start=start, total=len(boards))
            return
        game, ladder = self._ladders[self._showing]
        table, zone = ScoreTable(ladder.name, season), calendar.zone_of(self.call.settings)
        rows, total, own = await read(standings.excerpt, table, start, ROWS_LOADED, self.me)
        if len(ranked := standings.ranked(ladder, rows)) < len(rows):
            rows, total = ranked, start + len(ranked)
        sheet = score_sheets.score_sheet(game, ladder, when, rows, zone, self.me)
        own_row = own.row - 1 if own and own.row <= total else None
        self._sheet = sheet._replace(start=start, total=total, own_row=own_row)

    def view(self) -> Nodes:
        return [Title(self.title), self._sheet]

    def own_bindings(self) -> Sequence[Binding]:
        found = [
            Binding(
                one.key,
                one.button,
                partial(self._show, name, self._season),
                f"{game}: {one.description}",
            )
            for name, (game, one) in self._ladders.items()
        ]
        if self._has_league:
            show_boards = partial(self._show, BOARDS, self._season)
            found.append(Binding("B", "Boards", show_boards, "The league's boards"))
        for event in self._past_events:
            found.append(self.link("E", "Events", f"/events/{event.id}", "Their final tables"))
        name, season = ("This season", "current") if self._season == "all" else ("All time", "all")
        found.append(Binding("A", name, partial(self._show, self._showing, season)))
        if len(seasons := self._seasons) > 1:
            at = seasons.index(self._season) if self._season in seasons else 0
            earlier = partial(self._show, self._showing, seasons[(at + 1) % len(seasons)])
            found.append(Binding("L", "Earlier", earlier, "The season before"))
        return found

    async def _show(self, showing: str, season: str) -> None:
        self._showing, self._season = showing, season
        await self.turn_to(0)


class ContestTable(Listing):
    """The table of one day or one event, which follows the scores as they come in."""

    def __init__(self, call: Call, contest_id: int) -> None:
        super().__init__(call)
        self.contest_id = contest_id

    async def load(self) -> None:
        self.contest = await self.store.read(contests.day_or_event, self.contest_id)
        self.title = self.contest.title
        rows, total, own = await self.store.read(
            standings.excerpt, self.contest.table, self.start, ROWS_LOADED, self.me
        )
        sheet = score_sheets.contest_sheet(self.contest, rows, self.me)
        own_row = own.row - 1 if own else None
        self.sheet = sheet._replace(start=self.start, total=total, own_row=own_row)

    def topics(self) -> Iterable[str]:
        return [standings.table_topic(ScoreTable(standings.OWN_LADDER.name, self.contest_id))]

    def view(self) -> Nodes:
        return [Title(self.sheet.title), self.sheet]


class HallOfFame(Listing):
    title = HALL_OF_FAME

    async def load(self) -> None:
        titles = await self.store.read(honours.titles)
        wins = await self.store.read(honours.biggest_wins, BIGGEST_WINS)
        self._sheets = [
            score_sheets.champions_sheet(titles[:LATEST_TITLES]),
            score_sheets.wins_sheet(wins, calendar.zone_of(self.call.settings)),
        ]
        if earlier := titles[LATEST_TITLES:]:
            sheet = score_sheets.champions_sheet(earlier)
            self._sheets.append(sheet._replace(subtitle="Earlier champions"))

    def view(self) -> Nodes:
        return [Chapters([Chapter(self.title, [sheet]) for sheet in self._sheets])]
