"""The tables that anybody may read on the web, a page or a few players at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from door.scores import daily, events, fame, league, seasons, standings
from door.scores.contests import Contest
from door.scores.standings import ScoreTable, Standing
from door.store.transaction import Transaction
from door.ui.kit.sheet import Sheet
from door.ui.score_sheets import (
    boards_sheet,
    champions_sheet,
    contest_sheet,
    day_sheet,
    score_sheet,
    wins_sheet,
)

EVENTS_SHOWN = 5
CONTESTS_IN_THE_HALL = 24
WINS_IN_THE_HALL = 100


class PlayerTable(NamedTuple):
    key: str  # In its address.
    title: str
    table: ScoreTable
    draw: Callable[[list[Standing]], Sheet]

    def page(self, tx: Transaction, start: int, most: int) -> tuple[Sheet, int]:
        """And how many rows there are in all."""
        rows = standings.page(tx, self.table, start, most)
        return self.draw(rows), standings.size(tx, self.table)

    def of_players(self, tx: Transaction, player_ids: Sequence[int]) -> Sheet:
        return self.draw(standings.of_players(tx, self.table, player_ids))


class ShortTable(NamedTuple):
    """One whose length does not go by the number of players, and so is read whole."""

    key: str
    title: str
    read: Callable[[], Sheet]

    def page(self, tx: Transaction, start: int, most: int) -> tuple[Sheet, int]:
        sheet = self.read()
        return sheet._replace(rows=sheet.rows[start : start + most]), len(sheet.rows)


PublicTable = PlayerTable | ShortTable


def every(tx: Transaction, season: int) -> Iterator[PublicTable]:
    zone, when = seasons.zone_of(tx.settings), seasons.title(tx, season)
    ladders = [(game.title, ladder) for game in tx.games.values() for ladder in game.ladders]
    for game, ladder in ladders + [(daily.TITLE, daily.SEASON_LADDER)] * tx.settings.daily:
        draw = partial(score_sheet, game, ladder, when, zone=zone)
        yield PlayerTable(ladder.name, ladder.title, ScoreTable(ladder.name, season), draw)
    if tx.settings.daily:
        today = daily.today(tx)
        yield _day(tx, "today", "Today's Daily", today)
        if earlier := daily.neighbour(tx, today, -1):
            yield _day(tx, "earlier", "Last Daily", earlier.name)
    begun = [event for event in events.every(tx) if event.began_at <= tx.now]
    ended = [event for event in begun if event.is_over(tx.now)][-EVENTS_SHOWN:]
    yield from map(_event, [event for event in begun if not event.is_over(tx.now)] + ended[::-1])
    if league.exists(tx):
        ranked_by = league.game_of(tx.games)
        yield ShortTable(
            "boards", "Boards", lambda: boards_sheet(ranked_by, when, league.ranking(tx, season))
        )
    yield ShortTable(
        "champions", "Champions", lambda: champions_sheet(fame.titles(tx, CONTESTS_IN_THE_HALL))
    )
    yield ShortTable(
        "wins", "Biggest wins", lambda: wins_sheet(fame.biggest_wins(tx, WINS_IN_THE_HALL), zone)
    )


def _day(tx: Transaction, key: str, title: str, day: str) -> PublicTable:
    contest = daily.find(tx, day)
    if contest is None:
        return ShortTable(key, title, partial(day_sheet, day, None, []))
    par = contest.par if contest.is_over(tx.now) else None
    return PlayerTable(key, title, contest.table, partial(day_sheet, day, par))


def _event(event: Contest) -> PublicTable:
    return PlayerTable(f"event-{event.id}", event.name, event.table, partial(contest_sheet, event))
