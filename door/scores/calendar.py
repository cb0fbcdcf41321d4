"""The board's dates, in its own time zone, and which of them count.

A day on which nobody called does not count, towards a deadline or against a streak. So an outage,
a restore or a leap of the clock costs nobody anything.
"""

from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from door.settings import Settings
from door.store import facts
from door.store.transaction import Transaction

DAY_SECONDS = 86_400
WITNESSES = 3  # The days with calls that must agree on a date before anything is deleted by it.
_LAST_DAY = "last call day"


class Wait(NamedTuple):
    """When a wait of days began: by the clock, and by the days on which somebody had called."""

    since: float
    after_day: int
    seconds: float


def zone_of(settings: Settings) -> tzinfo:
    """An open store's settings have the zone that is stored with the board."""
    return ZoneInfo(settings.time_zone)


def day_of(moment: float, zone: tzinfo) -> str:
    return datetime.fromtimestamp(moment, zone).strftime("%Y-%m-%d")


def minute_of(moment: float, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d %H:%M}"


def zone_name(moment: float, zone: tzinfo) -> str:
    """Such as GMT; or UTC+03, where there is no such name."""
    name = datetime.fromtimestamp(moment, zone).tzname() or ""
    return name if name.isalpha() else f"UTC{name}"


def shifted(day: str, days: int) -> str:
    return str(date.fromisoformat(day) + timedelta(days))


def start_of(day: str, zone: tzinfo) -> float:
    return datetime.fromisoformat(day).replace(tzinfo=zone).timestamp()


def end_of(day: str, zone: tzinfo) -> float:
    return start_of(shifted(day, 1), zone)


def month_of(moment: float, zone: tzinfo) -> tuple[float, float]:
    """Its start and its end."""
    first = f"{day_of(moment, zone)[:7]}-01"
    return start_of(first, zone), start_of(f"{shifted(first, 31)[:7]}-01", zone)


def today(tx: Transaction) -> str:
    return day_of(tx.now, zone_of(tx.settings))


def last_midnight(tx: Transaction) -> float:
    return start_of(today(tx), zone_of(tx.settings))


def note_day(tx: Transaction, day: str) -> bool:
    """Somebody has called, or is playing. Says whether that excuses an earlier day.

    A day that only a wrong clock speaks for breaks no streak: one that the clock went back to, or
    one that it had leapt to and has now passed with nobody calling.
    """
    last = facts.get(tx, _LAST_DAY) or tx.value("SELECT max(day) FROM call_days") or ""
    if day != last:
        facts.put(tx, _LAST_DAY, day)
    insert = "INSERT OR IGNORE INTO call_days (day, is_excused) VALUES (?, ?)"
    if not tx.run(insert, day, day < last).rowcount:
        if last < day < tx.value("SELECT max(day) FROM call_days"):  # Now it has truly come.
            tx.run("UPDATE call_days SET id = ? WHERE day = ?", _last_id(tx) + 1, day)
        return False
    query = "SELECT id FROM call_days WHERE day > ? AND day < ? LIMIT ?"
    passed = tx.rows(query, last, day, WITNESSES)
    if len(passed) == WITNESSES:  # So many days must be real, so it was `last` that was wrong.
        return False
    tx.db.executemany("UPDATE call_days SET is_excused = 1 WHERE id = ?", passed)
    return bool(passed)


def _last_id(tx: Transaction) -> int:
    return tx.value("SELECT max(id) FROM call_days") or 0


def excuse_last_day(tx: Transaction) -> None:
    """After a restore, the backup's own day breaks no streak, as its later games are lost."""
    last = tx.value("SELECT max(day) FROM call_days WHERE day <= ?", today(tx))
    tx.run("UPDATE call_days SET is_excused = 1 WHERE day = ? AND day < ?", last, today(tx))


def begin_wait(tx: Transaction, seconds: float) -> Wait:
    return Wait(tx.now, _last_id(tx), seconds)


def due(tx: Transaction, wait: Wait) -> float:
    """When enough time that counts will have passed, if somebody calls on every day to come.

    Only days that came after the wait began count, whatever their dates. So it does not matter
    whether the clock was wrong then, or is now.
    """
    zone, now, seconds = zone_of(tx.settings), today(tx), wait.seconds
    first = day_of(wait.since, zone) if wait.since <= tx.now else ""
    query = "SELECT day FROM call_days WHERE id > ? AND day > ? AND day <= ? ORDER BY day"
    later = [day for (day,) in tx.rows(query, wait.after_day, first, now)]
    spans = [(wait.since, end_of(first, zone))] if first else []
    for start, end in spans + [(start_of(day, zone), end_of(day, zone)) for day in later]:
        if seconds <= end - start:
            return start + seconds
        seconds -= end - start
    if now in (first, *later):
        return end_of(now, zone) + seconds
    return max(start_of(now, zone) + seconds, tx.now + 1)  # Today does not count yet.


def surely_past(tx: Transaction) -> float:
    """A moment that has passed, even if the clock is wrong now. Deleting goes by this."""
    query = "SELECT day FROM call_days ORDER BY id DESC LIMIT ?"
    days = [day for (day,) in tx.rows(query, WITNESSES)]
    if len(days) < WITNESSES:
        return 0
    return min(tx.now, start_of(min(days), zone_of(tx.settings)))
