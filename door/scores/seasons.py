"""Seasons: the stretches of time that each have high-score files of their own.

A monthly season ends when the month's name sorts after the one that it began in. So a clock
that is put back ends nothing, and the end of a month is noticed once.

If the clock was wrong before it was put back, the season is named for a month far ahead. So one
that began in the future is taken to begin now, and ends at the next month that has had no season.
"""

from datetime import datetime, tzinfo
from typing import NamedTuple

from door.errors import Refusal
from door.scores import standings
from door.settings import Settings
from door.store.transaction import Transaction

ALL_TIME = 0
_SEASONS_SQL = "contests WHERE kind = 'season'"


class Season(NamedTuple):
    id: int
    name: str  # 2030-01; or 2030-01.2 for a second one begun in that month.
    ended_at: float | None


def zone_of(settings: Settings) -> tzinfo | None:
    """None is the machine's own."""
    if not settings.time_zone:
        return None
    from zoneinfo import ZoneInfo

    return ZoneInfo(settings.time_zone)


def day_of(moment: float, zone: tzinfo | None) -> str:
    return datetime.fromtimestamp(moment, zone).strftime("%Y-%m-%d")


def minute_of(moment: float, zone: tzinfo | None) -> str:
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d %H:%M}"


def latest(tx: Transaction) -> int:
    return tx.value(f"SELECT max(id) FROM {_SEASONS_SQL}") or ALL_TIME


def every(tx: Transaction) -> list[Season]:
    """The newest first."""
    return [
        Season(*row)
        for row in tx.rows(f"SELECT id, name, ended_at FROM {_SEASONS_SQL} ORDER BY id DESC")
    ]


def title(tx: Transaction, season: int) -> str:
    name = tx.value("SELECT name FROM contests WHERE id = ?", season)
    return f"season {name}" if name else "all time"


def named(tx: Transaction, name: str) -> int:
    known = every(tx)
    aliases = {"all": ALL_TIME, "current": known[0].id} | {
        season.name: season.id for season in known
    }
    if len(known) > 1:
        aliases["last"] = known[1].id
    if name not in aliases:
        raise Refusal(f"There is no season {name!r}. Choose from: {', '.join(aliases)}.")
    return aliases[name]


def named_with_title(tx: Transaction, name: str) -> tuple[int, str]:
    season = named(tx, name)
    return season, title(tx, season)


def is_due_to_end(tx: Transaction) -> bool:
    season = tx.row(f"SELECT name, began_at FROM {_SEASONS_SQL} ORDER BY id DESC LIMIT 1")
    if season is None or tx.settings.seasons != "monthly":
        return season is None
    name, began_at = season
    month = _month_of(tx, tx.now)
    return month > name or (month > _month_of(tx, began_at) and not _count_begun_in(tx, month))


def current(tx: Transaction) -> int:
    """Begun here, if its time has come."""
    tx.run(
        "UPDATE contests SET began_at = ? WHERE id = ? AND began_at > ?", tx.now, latest(tx), tx.now
    )
    return begin_next(tx) if is_due_to_end(tx) else latest(tx)


def begin_next(tx: Transaction) -> int:
    tx.run("UPDATE contests SET ended_at = ? WHERE id = ?", tx.now, latest(tx))
    month = _month_of(tx, tx.now)
    earlier = _count_begun_in(tx, month)
    standings.announce_change(tx)
    return tx.insert(
        "contests",
        kind="season",
        name=f"{month}.{earlier + 1}" if earlier else month,
        began_at=tx.now,
    )


def _count_begun_in(tx: Transaction, month: str) -> int:
    return int(tx.value(f"SELECT count(*) FROM {_SEASONS_SQL} AND substr(name, 1, 7) = ?", month))


def _month_of(tx: Transaction, moment: float) -> str:
    return day_of(moment, zone_of(tx.settings))[:7]
