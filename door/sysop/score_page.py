"""The public high-score page, its tables and its data."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from door.errors import Refusal
from door.players import players
from door.scores import calendar, contests, honours, league, standings
from door.scores.contests import Contest
from door.scores.standings import ScoreTable, Standing
from door.screens.score_sheets import (
    boards_sheet,
    champions_sheet,
    contest_sheet,
    day_sheet,
    score_sheet,
    wins_sheet,
)
from door.store.transaction import Transaction
from door.sysop import score_reports
from door.view.nodes import Sheet

EVENTS_SHOWN = 5
CONTESTS_IN_THE_HALL = 24
WINS_IN_THE_HALL = 100


class PlayerTable(NamedTuple):
    key: str  # In its address.
    title: str
    table: ScoreTable
    draw: Callable[[list[Standing]], Sheet]

    def page(self, tx: Transaction, start: int, most: int) -> tuple[Sheet, int]:
        """One page of the table, and how many rows it has in all."""
        rows = standings.page(tx, self.table, start, most)
        return self.draw(rows), standings.size(tx, self.table)

    def of_players(self, tx: Transaction, player_ids: Sequence[int]) -> Sheet:
        return self.draw(standings.of_players(tx, self.table, player_ids))


class ShortTable(NamedTuple):
    """A table that does not grow with the number of players, and so is read whole."""

    key: str
    title: str
    read: Callable[[], Sheet]

    def page(self, tx: Transaction, start: int, most: int) -> tuple[Sheet, int]:
        sheet = self.read()
        return sheet._replace(rows=sheet.rows[start : start + most]), len(sheet.rows)


PublicTable = PlayerTable | ShortTable


def every(tx: Transaction, season: int, when: str) -> Iterator[PublicTable]:
    zone = calendar.zone_of(tx.settings)
    for game, ladder in standings.titled_ladders(tx.games, has_daily=tx.settings.daily):
        draw = partial(score_sheet, game, ladder, when, zone=zone)
        yield PlayerTable(ladder.name, ladder.title, ScoreTable(ladder.name, season), draw)
    if tx.settings.daily:
        today = contests.daily_date(tx)
        yield _day(tx, "today", "Today's Daily", today)
        if earlier := contests.neighbouring_day(tx, today, -1):
            yield _day(tx, "earlier", "Last Daily", earlier.name)
    begun = [event for event in contests.events(tx) if event.begins_at <= tx.now]
    ended = [event for event in begun if event.is_over(tx.now)][-EVENTS_SHOWN:]
    yield from map(_event, [event for event in begun if not event.is_over(tx.now)] + ended[::-1])
    if league.exists(tx):
        ranked_by = league.game_of(tx.games)
        yield ShortTable(
            "boards", "Boards", lambda: boards_sheet(ranked_by, when, league.ranking(tx, season))
        )
    yield ShortTable(
        "champions", "Champions", lambda: champions_sheet(honours.titles(tx, CONTESTS_IN_THE_HALL))
    )
    yield ShortTable(
        "wins", "Biggest wins", lambda: wins_sheet(honours.biggest_wins(tx, WINS_IN_THE_HALL), zone)
    )


def _day(tx: Transaction, key: str, title: str, day: str) -> PublicTable:
    contest = contests.day(tx, day)
    if contest is None:
        return ShortTable(key, title, partial(day_sheet, day, []))
    return PlayerTable(key, title, contest.table, partial(day_sheet, day))


def _event(event: Contest) -> PublicTable:
    return PlayerTable(f"event-{event.id}", event.name, event.table, partial(contest_sheet, event))


ROWS = 25
MOST_FOUND = 10
LONGEST_SEARCH = 60
SEASONS_LISTED = 4


class Link(NamedTuple):
    title: str
    address: str
    is_here: bool


class Excerpt(NamedTuple):
    sheet: Sheet
    folio: str = ""
    turns: Sequence[Link] = ()


def contents(tx: Transaction, query: dict[str, str]) -> dict[str, object] | None:
    """What the page's template needs, or None if there is no such season, table or page."""
    season, key = query.get("season", "current"), query.get("table", "")
    name, page = query.get("name", "").strip()[:LONGEST_SEARCH], query.get("page", "1")
    try:
        tables = list(every(tx, *contests.season_named(tx, season)))
    except Refusal:
        return None
    chosen = [table for table in tables if key in ("", table.key)]
    if not chosen or not re.fullmatch(r"[1-9][0-9]{0,8}", page):
        return None
    if name:
        sections, remark = _found(tx, chosen, name)
    else:
        sections, remark = [_paged(tx, table, season, int(page)) for table in chosen], ""
    earlier = [(one.name, one.name) for one in contests.seasons(tx)[1:SEASONS_LISTED]]
    return {
        "name": name,
        "longest": LONGEST_SEARCH,
        "season": season,
        "seasons": [
            _link(title, one == season, season=one, table=key, name=name)
            for one, title in [("current", "This season"), *earlier, ("all", "All time")]
        ],
        "tables": [
            _link(title, one == key and not name, season=season, table=one)
            for one, title in [("", "Every table"), *((one.key, one.title) for one in tables)]
        ],
        "sections": sections,
        "remark": remark,
    }


def as_json(tx: Transaction, query: dict[str, str]) -> str:
    """The first game's report, with each other report's tables under its name."""
    first, *others = (score_reports.gather(tx, name, most=ROWS) for name in score_reports.names(tx))
    data = score_reports.as_data(first) | {
        str(other.fields["game"]): other.lists for other in others
    }
    data["events"] = [
        score_reports.event_data(tx, event, ROWS) for event in contests.events_to_come(tx)
    ]
    return json.dumps(data)


def _paged(tx: Transaction, table: PublicTable, season: str, page: int) -> Excerpt:
    sheet, total = table.page(tx, (page - 1) * ROWS, ROWS)
    last = max(1, -(-total // ROWS))
    if page > last:
        page = last
        sheet, _ = table.page(tx, (page - 1) * ROWS, ROWS)
    turns = [
        _link(title, season=season, table=table.key, page=str(to))
        for title, to in (("Previous", page - 1), ("Next", page + 1))
        if 1 <= to <= last
    ]
    return Excerpt(sheet, f"Page {page} of {last}", turns)


def _found(tx: Transaction, tables: list[PublicTable], name: str) -> tuple[list[Excerpt], str]:
    """The rows of players whose names begin so, and a remark if there are none or too many."""
    spellings = [name, *(f"[{tag}]{name}" for tag in league.tags(tx))]
    ids = players.starting_with(tx, spellings, MOST_FOUND + 1)
    sheets = [
        table.of_players(tx, ids[:MOST_FOUND]) for table in tables if isinstance(table, PlayerTable)
    ]
    found = [Excerpt(sheet) for sheet in sheets if sheet.rows]
    if len(ids) > MOST_FOUND:
        return found, "Many names begin like that. Type more of it to see the others."
    return found, "" if found else f"Nobody in these tables has a name that begins with “{name}”."


def _link(title: str, is_here: bool = False, /, **query: str) -> Link:
    if query.get("season") == "current":
        del query["season"]
    given = urlencode({key: text for key, text in query.items() if text})
    address = f"scores?{given}".rstrip("?")
    return Link(title, f"{address}#tables" if "page" in query else address, is_here)
