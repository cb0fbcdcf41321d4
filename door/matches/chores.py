"""What has to be done with nobody asking. There is no nightly job: any live process sees to it.

Most doors find nothing to do, so the code that does it is imported only when there is some.
"""

import asyncio

from door.matches import summaries
from door.players import addresses, guests, presence
from door.scores import calendar, contests, news
from door.store.store import Store
from door.store.transaction import Transaction

UNJUDGED_AT_A_TIME = 200


def note_call(tx: Transaction, call: presence.CallRecord) -> None:
    """Count a call for the calendar, the news and the sysop. A day's first deletes old data."""
    if presence.live_call(tx, call.player_id) == call.id:
        day, player_id = calendar.today(tx), guests.account_of(tx, call.player_id)
        is_new_day = not tx.row("SELECT 1 FROM call_days WHERE day = ?", day)
        note_day(tx, day)
        news.note_call(tx, player_id, day)
        tx.run(
            "INSERT INTO call_counts VALUES (?, ?, ?, 1)"
            " ON CONFLICT (day, player_id, line) DO UPDATE SET calls = calls + 1",
            *(day, player_id, call.line),
        )
        if is_new_day:
            _drop_old(tx, calendar.surely_past(tx))


def note_day(tx: Transaction, day: str) -> None:
    if calendar.note_day(tx, day):
        from door.scores import counting

        counting.count_streaks_afresh(tx)


def _drop_old(tx: Transaction, surely_past: float) -> None:
    from door.matches import talk
    from door.players import sessions

    for drop_old in (
        addresses.drop_old,
        talk.drop_old,
        sessions.drop_old,
        contests.drop_spent_entries,
    ):
        drop_old(tx, surely_past)
    lapsed = "ended_at IS NULL AND phase = 'lapsed' AND coalesce(lapsed_at, 0) < ?"
    tx.run(f"DELETE FROM matches WHERE {lapsed}", surely_past)


async def follow_the_date(store: Store, *, to_the_end: bool = True) -> None:
    """Catch up with the date. Without `to_the_end` it does one slice, enough for a small board."""
    while await store.read(summaries.is_out_of_date):
        from door.matches import deadlines
        from door.scores import counting

        await store.write(deadlines.follow_the_date)
        if not to_the_end:
            return
        await asyncio.sleep(counting.REST_SECONDS)
    if to_the_end and await store.read(summaries.is_counting):
        from door.scores import counting

        await counting.catch_up(store)


async def judge_moves(store: Store, player_id: int | None = None, process_id: str = "") -> None:
    if waiting := await store.read(summaries.unjudged, player_id, process_id, UNJUDGED_AT_A_TIME):
        from door.matches import replay

        await replay.judge(store, waiting)


async def keep_time(store: Store) -> None:
    if neglected := await store.read(summaries.neglected):
        from door.matches import deadlines

        await asyncio.gather(*(deadlines.keep_time(store, match_id) for match_id in neglected))


def restart_clocks_if_nothing_ran(tx: Transaction) -> None:
    if presence.has_been_silent(tx) and summaries.on_the_clock(tx):
        from door.matches import deadlines

        deadlines.restart_clocks(tx)


def restart_clocks_after_outage(tx: Transaction) -> None:
    from door.matches import deadlines

    hold_paused_tables(tx)
    deadlines.restart_clocks(tx)


def hold_paused_tables(tx: Transaction) -> None:
    """Move their waits to the monotonic clock, as nobody can call back to a door that is down."""
    tx.run(
        "UPDATE matches SET due = min(due_at - ?, ?) + ?, due_at = NULL"
        " WHERE table_number NOT NULL AND +due_at NOT NULL",
        *(tx.now, summaries.PAUSE_SECONDS, tx.monotonic),
    )
