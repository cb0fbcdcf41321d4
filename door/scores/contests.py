"""Contests: seasons, the Daily's days, and the sysop's events.

Each is a window of time with score tables of its own, and is over whenever the clock is past its
end. A season or a day is stored once something is played in it.
"""

import datetime
import json
import math
import os
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from door.errors import Refusal
from door.players import guests, players
from door.plugin import Games, Plugin
from door.reasons import Reason
from door.scores import calendar, news, standings
from door.scores.news import NewsKind
from door.scores.standings import ALL_TIME, OWN_LADDER, ScoreTable
from door.store.transaction import Transaction
from door.text import folded, tidy, width

LONGEST_EVENT_NAME = 24
MOST_EVENTS_TO_COME = 20
GRACE_SECONDS = 3600  # How long after its day has ended a Daily may still be finished.
NOT_STORED = -1  # The id of a season in which nothing has been played yet.

_COLUMNS = (
    "id, kind, name, begins_at, coalesce(ends_at, 9e999), is_closed, is_cancelled, game, games,"
    " options, jackpot, has_par, series_id"
)
_DAYS_STILL_OPEN = "is_closed IN (0, 1) AND NOT is_cancelled AND +kind = 'day' AND ends_at > ?"
_BY_NAME = "kind != 'event' AND kind = ?"  # The first half lets SQLite use the index.


class ContestKind(StrEnum):
    DAY = "day"
    EVENT = "event"
    SEASON = "season"


class Contest(NamedTuple):
    id: int
    kind: str
    name: str  # A season's is such as 2030-01; or 2030-01.2 for a second one begun in that month.
    begins_at: float
    ends_at: float
    is_closed: bool = False  # Whether the score tables have it as over.
    is_cancelled: bool = False
    game: str = ""
    games: int = 0  # For each entrant, of a game for one.
    options: str = "{}"
    jackpot: int = 0  # What the house pays for winning the Jackpot.
    has_par: bool = False  # Then it ranks by margin.
    series_id: int | None = None  # If it repeats.

    @property
    def closes_at(self) -> float:
        """When its unfinished games score what was saved."""
        return self.ends_at + (GRACE_SECONDS if self.kind == ContestKind.DAY else 0)

    @property
    def table(self) -> ScoreTable:
        return ScoreTable(OWN_LADDER.name, self.id)

    @property
    def title(self) -> str:
        return standings.DAILY_TITLE if self.kind == ContestKind.DAY else self.name

    def is_over(self, now: float) -> bool:
        return self.is_cancelled or self.ends_at <= now


class Entry(NamedTuple):
    games_begun: int
    match_id: int | None  # The latest.
    is_playing: bool
    # Played by a wrong clock, and voided before their date came. They use up no try.
    premature: list[int]


def where(tx: Transaction, condition: str, *values: object) -> list[Contest]:
    rows = tx.rows(f"SELECT {_COLUMNS} FROM contests WHERE {condition}", *values)
    return list(map(Contest._make, rows))


def get(tx: Transaction, contest_id: int) -> Contest:
    return where(tx, "id = ?", contest_id)[0]


def day_or_event(tx: Transaction, contest_id: int) -> Contest:
    """For an id that a caller has given."""
    for contest in where(tx, "id = ? AND kind != 'season'", contest_id):
        if contest.game in tx.games:
            return contest
    raise Refusal(Reason.NO_SUCH_CONTEST)


def create(tx: Transaction, **columns: object) -> Contest:
    return get(tx, tx.insert("contests", **columns))


def terms(tx: Transaction, game: Plugin, games: int) -> dict[str, object]:
    """The columns that fix a day's or an event's terms, which no later setting alters."""
    return {
        "game": game.name,
        "games": games if game.most_seats == 1 else 0,
        "has_par": game.has_daily,
        "options": json.dumps(game.options(tx.settings)),
        "jackpot": tx.settings.jackpot_seed,
    }


def _last_begun(tx: Transaction, kind: ContestKind, moment: float) -> list[Contest]:
    """The last two to begin, the earlier first. After a change of zone, they may overlap."""
    return where(
        tx, "kind = ? AND begins_at <= ? ORDER BY begins_at DESC, id DESC LIMIT 2", kind, moment
    )[::-1]


def _running(tx: Transaction, kind: ContestKind, moment: float) -> Contest | None:
    return next((one for one in _last_begun(tx, kind, moment) if moment < one.ends_at), None)


def out_of_step(tx: Transaction, most: int) -> list[Contest]:
    """Contests that the tables have as over when they are not, or the other way about."""
    ends = "CASE kind WHEN 'event' THEN ?1 ELSE ?2 END"
    settled = _settled_up_to(tx)
    return [
        contest
        for condition in (
            f"is_closed = 1 AND ends_at > ?2 AND ends_at > {ends}",
            f"is_closed = 0 AND ends_at <= ?1 AND ends_at <= {ends}",
        )
        for contest in where(
            tx, f"{condition} AND NOT is_cancelled ORDER BY ends_at LIMIT ?3", tx.now, settled, most
        )
    ]


def _settled_up_to(tx: Transaction) -> float:
    """Now; unless a day that has ended, and so its season too, waits for a game to be finished."""
    ended_at = tx.value(
        f"SELECT min(ends_at) FROM contests WHERE {_DAYS_STILL_OPEN} AND ends_at <= ? AND EXISTS"
        " (SELECT 1 FROM matches WHERE ended_at IS NULL AND phase = 'playing'"
        "  AND contest_id = contests.id)",
        *(tx.now - GRACE_SECONDS, tx.now),
    )
    return tx.now if ended_at is None else float(ended_at) - 1


# Seasons


def season_at(tx: Transaction, moment: float) -> Contest:
    """The stored season, or else an unstored one: as much of the month as no other covers."""
    if running := _running(tx, ContestKind.SEASON, moment):
        return running
    zone = calendar.zone_of(tx.settings)
    start, end = calendar.month_of(moment, zone)
    month = calendar.day_of(moment, zone)[:7]
    namesakes = where(tx, f"{_BY_NAME} AND name GLOB ?", ContestKind.SEASON, f"{month}*")
    following = tx.value(
        "SELECT min(begins_at) FROM contests WHERE kind = 'season' AND begins_at > ?", moment
    )
    return Contest(
        NOT_STORED,
        ContestKind.SEASON,
        f"{month}.{len(namesakes) + 1}" if namesakes else month,
        max([start, *(one.ends_at for one in _last_begun(tx, ContestKind.SEASON, moment))]),
        min(end if tx.settings.seasons == "monthly" else math.inf, following or math.inf),
    )


def stored_season_at(tx: Transaction, moment: float) -> Contest:
    season = season_at(tx, moment)
    if season.id != NOT_STORED:
        return season
    ends_at = None if season.ends_at == math.inf else season.ends_at
    return create(
        tx, kind=season.kind, name=season.name, begins_at=season.begins_at, ends_at=ends_at
    )


def this_season(tx: Transaction) -> int:
    return season_at(tx, tx.now).id


def seasons(tx: Transaction) -> list[Contest]:
    """This one, and then those before it."""
    present = season_at(tx, tx.now)
    condition = "kind = 'season' AND begins_at <= ? AND id != ? ORDER BY begins_at DESC, id DESC"
    return [present, *where(tx, condition, tx.now, present.id)]


def season_named(tx: Transaction, name: str) -> tuple[int, str]:
    """Its id, and its title."""
    if name == "all":
        return ALL_TIME, "all time"
    known = seasons(tx)
    aliases = {"current": known[0]} | {season.name: season for season in known}
    if len(known) > 1:
        aliases["last"] = known[1]
    if name not in aliases:
        raise Refusal(Reason.NO_SUCH_SEASON, name=name, seasons=", ".join(aliases))
    return aliases[name].id, f"season {aliases[name].name}"


def end_season(tx: Transaction) -> None:
    season = stored_season_at(tx, tx.now)
    tx.run("UPDATE contests SET ends_at = ? WHERE id = ?", tx.now, season.id)
    stored_season_at(tx, tx.now)
    standings.announce_change(tx)


def fit_to_the_calendar(tx: Transaction, *, was_monthly: bool) -> None:
    """After a change of zone, or of how long seasons are. Nothing ends early, or begins again."""
    zone, is_monthly = calendar.zone_of(tx.settings), tx.settings.seasons == "monthly"
    update = "UPDATE contests SET ends_at = ? WHERE id = ?"
    for day in _last_begun(tx, ContestKind.DAY, tx.now):
        if tx.now < day.ends_at < (ends_at := calendar.end_of(day.name, zone)):
            tx.run(update, ends_at, day.id)
    if season := _running(tx, ContestKind.SEASON, tx.now):
        month = season.name[:7] if was_monthly else calendar.day_of(tx.now, zone)[:7]
        _, ends_at = calendar.month_of(calendar.start_of(f"{month}-01", zone), zone)
        ends_at = max(ends_at, season.ends_at) if was_monthly else ends_at
        tx.run(update, ends_at if is_monthly else None, season.id)


# The Daily's days


def daily_game(games: Games) -> Plugin:
    return next(game for game in games.values() if game.has_daily)


def daily_under_way(tx: Transaction, player_id: int) -> Contest | None:
    """The day whose game this player has begun, and may still finish."""
    condition = f"{_DAYS_STILL_OPEN} AND +begins_at <= ? ORDER BY +ends_at"
    for one in where(tx, condition, tx.now - GRACE_SECONDS, tx.now):
        if (found := entry(tx, one.id, player_id)) and found.is_playing:
            return one
    return None


def daily_date(tx: Transaction) -> str:
    """Today's. If the zone is changed, a day under way runs on, and one that is over stays so."""
    if running := _running(tx, ContestKind.DAY, tx.now):
        return running.name
    today = calendar.today(tx)
    stored = day(tx, today)
    return calendar.shifted(today, 1) if stored and stored.ends_at <= tx.now else today


def date_named(tx: Transaction, typed: str) -> str:
    today = daily_date(tx)
    named = {"today": today, "yesterday": calendar.shifted(today, -1)}
    try:
        return named.get(typed) or str(datetime.date.fromisoformat(typed))
    except ValueError:
        raise Refusal(Reason.NOT_A_DAY, today=today, typed=typed) from None


def day(tx: Transaction, date: str) -> Contest | None:
    return next(iter(where(tx, f"{_BY_NAME} AND name = ?", ContestKind.DAY, date)), None)


def day_before(tx: Transaction, later: Contest) -> Contest | None:
    """The last earlier day on which the Daily was played."""
    condition = f"{_BY_NAME} AND name < ? ORDER BY name DESC LIMIT 1"
    return next(iter(where(tx, condition, ContestKind.DAY, later.name)), None)


def neighbouring_day(tx: Transaction, date: str, direction: int) -> Contest | None:
    """The nearest day in that direction on which the Daily was played."""
    side, order = ("<", "DESC") if direction < 0 else (">", "")
    condition = f"{_BY_NAME} AND name {side} ? AND name <= ? ORDER BY name {order} LIMIT 1"
    return next(iter(where(tx, condition, ContestKind.DAY, date, daily_date(tx))), None)


# The Cup and events


def cup_game(games: Games) -> Plugin:
    return next(game for game in games.values() if game.has_post)


def events(tx: Transaction) -> list[Contest]:
    return where(tx, "kind = 'event' AND NOT is_cancelled ORDER BY begins_at, id")


def events_to_come(tx: Transaction) -> list[Contest]:
    """The events that are not over, including those under way. The soonest comes first."""
    condition = "is_closed IN (0, 1) AND ends_at > ? AND NOT is_cancelled AND +kind = 'event'"
    found = where(tx, f"{condition} ORDER BY +begins_at, id", tx.now)
    return [event for event in found if event.game in tx.games]


def past_events(tx: Transaction, most: int) -> list[Contest]:
    """The events that are over and had entrants. The latest comes first."""
    found = where(
        tx,
        "kind = 'event' AND begins_at <= ?1 AND +ends_at <= ?1 AND entrants AND NOT is_cancelled"
        " ORDER BY begins_at DESC LIMIT ?2",
        *(tx.now, most),
    )
    return [event for event in found if event.game in tx.games]


def event_named(tx: Transaction, name: str, *, is_to_come: bool = False) -> Contest:
    """By #id, or by name. Where a name has been used again, the one that is not over.

    Of a series, the latest that has begun; or with `is_to_come`, the first that is not over.
    """
    found = [one for one in events(tx) if name == f"#{one.id}" or folded(one.name) == folded(name)]
    if found and found[-1].series_id and not name.startswith("#"):
        series = [one for one in found if one.series_id == found[-1].series_id]
        begun = [one for one in series if one.begins_at <= tx.now and not is_to_come]
        if begun:
            return begun[-1]
        return next((one for one in series if not one.is_over(tx.now)), found[-1])
    found = [one for one in found if not one.is_over(tx.now)] or found[-1:]
    if not found:
        raise Refusal(Reason.NO_SUCH_EVENT, name=tidy(name))
    if len(found) > 1:
        numbers = " or ".join(f"#{one.id}" for one in found)
        raise Refusal(Reason.SEVERAL_SUCH_EVENTS, numbers=numbers)
    return found[0]


def add_event(
    tx: Transaction, name: str, game: str, starts: float, ends: float, games: int
) -> Contest:
    name = tidy(name)
    if not 0 < width(name) <= LONGEST_EVENT_NAME:
        raise Refusal(Reason.EVENT_NAME_LENGTH, most=LONGEST_EVENT_NAME)
    if ends <= max(starts, tx.now):
        raise Refusal(Reason.EVENT_TIMES)
    if len(events_to_come(tx)) >= MOST_EVENTS_TO_COME:
        raise Refusal(Reason.TOO_MANY_EVENTS, most=MOST_EVENTS_TO_COME)
    event = create_event(tx, name, game, starts, ends, games)
    news.report(tx, NewsKind.EVENT_ADDED, contest_id=event.id)
    return event


def create_event(
    tx: Transaction, name: str, game: str, starts: float, ends: float, games: int
) -> Contest:
    columns = terms(tx, tx.games[game], games)
    return create(tx, kind=ContestKind.EVENT, name=name, begins_at=starts, ends_at=ends, **columns)


def enter_event(tx: Transaction, event_id: int, player_id: int) -> None:
    players.require_not_banned(tx, player_id)
    event = get(tx, event_id)
    if event.is_over(tx.now):
        raise Refusal(Reason.EVENT_IS_OVER)
    enter(tx, event, player_id)
    tx.broadcast(standings.table_topic(event.table))


# Entries


def entry(tx: Transaction, contest_id: int, player_id: int) -> Entry | None:
    row = tx.row(
        "SELECT games_begun, match_id, phase IS 'playing', voided_at < began_at FROM entries"
        " LEFT JOIN matches ON id = match_id WHERE player_id = ? AND entries.contest_id = ?",
        *(player_id, contest_id),
    )
    if row is None:
        return None
    games_begun, match_id, is_playing, is_premature = row
    premature = _premature_games(tx, contest_id, player_id) if is_premature else []
    return Entry(games_begun - len(premature), match_id, is_playing, premature)


def _premature_games(tx: Transaction, contest_id: int, player_id: int) -> list[int]:
    rows = tx.rows(
        "SELECT match_id, voided_at < began_at FROM results CROSS JOIN matches"
        " ON matches.id = match_id WHERE player_id = ? AND +results.contest_id = ?"
        " AND set_aside IS NULL ORDER BY game_number DESC",
        *(player_id, contest_id),
    )
    return [match_id for match_id, _ in takewhile(lambda row: row[1], rows)]


def enter(tx: Transaction, contest: Contest, player_id: int) -> None:
    guests.require_member(tx, player_id)
    query = "SELECT salt, mark FROM spent_entries WHERE contest_id = ?"
    if any(mark in _marks(tx, salt, player_id) for salt, mark in tx.rows(query, contest.id)):
        raise Refusal(Reason.NO_SECOND_TRY)
    tx.run(
        "INSERT OR IGNORE INTO entries (contest_id, player_id, is_untold) VALUES (?, ?, ?)",
        *(contest.id, player_id, contest.kind == ContestKind.EVENT),
    )


def entrants(tx: Transaction, contest_id: int) -> int:
    return int(tx.value("SELECT entrants FROM contests WHERE id = ?", contest_id))


def keep_entries_spent(tx: Transaction, player_id: int) -> None:
    """Mark the tries of a player who is about to be forgotten, so that they get no second one.

    The marks are deleted when the contest is surely over.
    """
    for (contest_id,) in tx.rows(
        "SELECT id FROM entries JOIN contests ON id = contest_id"
        " WHERE player_id = ? AND games_begun AND ends_at > ?",
        *(player_id, calendar.surely_past(tx)),
    ):
        for mark in _marks(tx, salt := os.urandom(16), player_id):
            tx.run("INSERT OR IGNORE INTO spent_entries VALUES (?, ?, ?)", contest_id, mark, salt)


def drop_spent_entries(tx: Transaction, surely_past: float) -> None:
    ends_at = "(SELECT ends_at FROM contests WHERE id = contest_id)"
    tx.run(f"DELETE FROM spent_entries WHERE {ends_at} < ?", surely_past)


def _marks(tx: Transaction, salt: bytes, player_id: int) -> list[bytes]:
    """One for each of the player's ways in. No name can be read from it."""
    import hmac

    query = "SELECT kind, board, user_number, login FROM players WHERE id = ? OR merged_into = ?"
    ways_in = tx.rows(query, player_id, player_id)
    return [hmac.digest(salt, "\n".join(way).encode(), "sha256") for way in ways_in]
