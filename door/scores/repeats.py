"""Events that repeat. The one that is under way, or else the next, is kept on the list.

Which that is follows from the clock, so one that only a wrong clock called for is taken off again.
"""

import math
from datetime import datetime, timedelta
from itertools import count

from door.errors import Refusal
from door.reasons import Reason
from door.scores import calendar, contests, counting, news
from door.scores.contests import Contest
from door.store.transaction import Transaction

EVERY_DAYS = {"daily": 1, "weekly": 7}


def begin(tx: Transaction, event: Contest, every_days: int) -> None:
    zone = calendar.zone_of(tx.settings)
    begins, ends = (
        datetime.fromtimestamp(moment, zone).replace(tzinfo=None)
        for moment in (event.begins_at, event.ends_at)
    )
    if ends - begins > timedelta(every_days):
        raise Refusal(Reason.EVENT_OUTLASTS_ITS_REPEAT)
    series = (event.id, begins.isoformat(), ends.isoformat(), every_days, -math.inf, event.ends_at)
    tx.run("INSERT INTO event_series VALUES (?, ?, ?, ?, ?, ?)", *series)
    tx.run("UPDATE contests SET series_id = id, repeat_number = 0 WHERE id = ?", event.id)


def of(tx: Transaction, event: Contest) -> str:
    """How often an event repeats, such as "weekly". It is empty if the event does not."""
    days = tx.value("SELECT every_days FROM event_series WHERE id = ?", event.series_id)
    return next((name for name, every in EVERY_DAYS.items() if every == days), "")


def stop(tx: Transaction, event: Contest) -> None:
    tx.run("DELETE FROM event_series WHERE id = ?", event.series_id)


def follow_the_date(tx: Transaction) -> None:
    for series_id, *schedule in tx.rows(
        "SELECT id, first_begins, first_ends, every_days FROM event_series"
        " WHERE ?1 < settled_from OR ?1 >= settled_to",
        tx.now,
    ):
        _list_the_next(tx, contests.get(tx, series_id), *schedule)
        tx.broadcast(news.HEADLINES_TOPIC)


def _list_the_next(tx: Transaction, first: Contest, begins: str, ends: str, days: int) -> None:
    zone = calendar.zone_of(tx.settings)

    def moment(first_time: str, number: int) -> float:
        """By the wall clock, so that it keeps its hour when the clocks change."""
        local = datetime.fromisoformat(first_time) + timedelta(days * number)
        return local.replace(tzinfo=zone).timestamp()

    def stored(number: int) -> list[Contest]:
        return contests.where(tx, "(series_id, repeat_number) = (?, ?)", first.id, number)

    def end_of(number: int) -> float:
        return next((one.ends_at for one in stored(number)), moment(ends, number))

    earliest = max(0, int((tx.now - first.ends_at) / (days * calendar.DAY_SECONDS)) - 2)
    number = next(one for one in count(earliest) if end_of(one) > tx.now)
    if not stored(number) and first.game in tx.games:
        window = moment(begins, number), moment(ends, number)
        event = contests.create_event(tx, first.name, first.game, *window, first.games)
        update = "UPDATE contests SET series_id = ?, repeat_number = ? WHERE id = ?"
        tx.run(update, first.id, number, event.id)
    # Later ones were listed by a wrong clock. They are cancelled until their turn comes.
    ended_early = "series_id = ? AND repeat_number > ? AND is_closed AND NOT entrants"
    for event in contests.where(tx, ended_early, first.id, number):
        counting.reopen(tx, event)
    tx.run(
        "UPDATE contests SET is_cancelled = repeat_number > ?1"
        " WHERE series_id = ?2 AND repeat_number >= ?1 AND NOT entrants",
        *(number, first.id),
    )
    tx.run(
        "UPDATE event_series SET settled_from = ?, settled_to = ? WHERE id = ?",
        *(min(tx.now, end_of(number - 1)) if number else -math.inf, end_of(number), first.id),
    )
