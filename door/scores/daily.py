"""The Daily: which day it is, streaks, and the points that a day earns."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo

from door.core.plugin import Games, Ladder, Plugin, RankedBy
from door.scores import contests, seasons
from door.scores.contests import Contest
from door.store.transaction import Transaction

TITLE = "Daily"
SEASON_LADDER = Ladder("daily", RankedBy.TOTAL, TITLE, "points from each day", "D", TITLE)
_DAYS_SQL = "kind != 'event' AND kind = 'day'"  # The first half lets SQLite use the index.
_CLOCK_SLIP_DAYS = 2


def game_of(games: Games) -> Plugin:
    return next(game for game in games.values() if game.has_daily)


def today(tx: Transaction) -> str:
    """If the clock has been put back over midnight, the later day stays today."""
    day = seasons.day_of(tx.now, seasons.zone_of(tx.settings))
    later = tx.value(
        f"SELECT max(name) FROM contests WHERE {_DAYS_SQL} AND name > ? AND name <= ?",
        *(day, shifted(day, _CLOCK_SLIP_DAYS)),
    )
    return str(later or day)


def shifted(day: str, days: int) -> str:
    return str(date.fromisoformat(day) + timedelta(days))


def start_of(day: str, zone: tzinfo | None) -> float:
    return datetime.fromisoformat(day).replace(tzinfo=zone).timestamp()


def last_midnight(tx: Transaction) -> float:
    zone = seasons.zone_of(tx.settings)
    return start_of(seasons.day_of(tx.now, zone), zone)


def find(tx: Transaction, day: str) -> Contest | None:
    """A day has no contest until somebody plays it."""
    return next(iter(contests.where(tx, f"{_DAYS_SQL} AND name = ?", day)), None)


def neighbour(tx: Transaction, day: str, direction: int) -> Contest | None:
    """The next day that was played, going that way."""
    side, order = ("<", "DESC") if direction < 0 else (">", "")
    condition = f"{_DAYS_SQL} AND name {side} ? AND name <= ? ORDER BY name {order} LIMIT 1"
    return next(iter(contests.where(tx, condition, day, today(tx))), None)


def streak(tx: Transaction, player_id: int, day: str, *, over_par: bool = False) -> int:
    """The days played in a row, up to that one."""
    played = tx.run(
        "SELECT name, (SELECT score > par FROM standings"
        " WHERE (ladder, season, player_id) = ('contest', id, entries.player_id))"
        " FROM entries CROSS JOIN contests ON id = contest_id"
        " WHERE player_id = ? AND kind = 'day' AND name <= ? ORDER BY contest_id DESC",
        *(player_id, day),
    )
    return _run_back_from(day, (name for name, beat_par in played if beat_par or not over_par))


def present_streak(tx: Transaction, player_id: int) -> int:
    """Not having played yet today does not break it."""
    day = today(tx)
    return streak(tx, player_id, day) or streak(tx, player_id, shifted(day, -1))


def points(score: int, players_beaten: int, par: int) -> int:
    return 1 + players_beaten + (score > par)


def _run_back_from(day: str, days: Iterable[str]) -> int:
    length = 0
    for name in days:
        if name != shifted(day, -length):
            break
        length += 1
    return length
