"""What has to be done with nobody asking. There is no nightly job: any live process sees to it."""

from door.matches import summaries, talk
from door.players import addresses, guests, presence
from door.scores import news, seasons
from door.store.transaction import Transaction


def note_call(tx: Transaction, call: presence.CallRecord) -> None:
    """For the news and the sysop's figures. What is kept only for a time also goes now."""
    if presence.live_call(tx, call.player_id) == call.id:
        day = seasons.day_of(tx.now, seasons.zone_of(tx.settings))
        player_id = guests.account_of(tx, call.player_id)
        news.note_call(tx, player_id, day)
        tx.run(
            "INSERT INTO call_counts VALUES (?, ?, ?, 1)"
            " ON CONFLICT (day, player_id, line) DO UPDATE SET calls = calls + 1",
            *(day, player_id, call.line),
        )
    addresses.drop_old(tx)
    talk.drop_old(tx)


def restart_clocks_if_nothing_ran(tx: Transaction) -> None:
    if presence.has_been_silent(tx) and summaries.on_the_clock(tx):
        from door.matches import deadlines  # Most doors never need it.

        deadlines.restart_clocks(tx)


def restart_clocks_after_outage(tx: Transaction) -> None:
    from door.matches import deadlines

    hold_paused_tables(tx)
    deadlines.restart_clocks(tx)


def hold_paused_tables(tx: Transaction) -> None:
    """Nobody can call back to a door that is down, so these wait only while something runs."""
    tx.run(
        "UPDATE matches SET due = due_at + ?, due_at = NULL"
        " WHERE due_at NOT NULL AND NOT is_by_post",
        tx.monotonic - tx.now,
    )


def enforce_deadline(tx: Transaction, match_id: int) -> None:
    from door.matches import deadlines

    deadlines.enforce(tx, match_id)
