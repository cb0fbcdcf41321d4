"""What has to be done with nobody asking. There is no nightly job: any live process sees to it."""

from door.matches import summaries
from door.players import presence
from door.store.transaction import Transaction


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
