"""What has to be done with nobody asking. There is no nightly job: any live process sees to it."""

from door.matches import summaries
from door.players import presence
from door.store.transaction import Transaction


def excuse_silence(tx: Transaction) -> None:
    if presence.has_been_silent(tx):
        excuse_outage(tx)


def excuse_outage(tx: Transaction) -> None:
    if summaries.on_the_clock(tx):
        from door.matches import deadlines  # Most doors never need it.

        deadlines.restart_clocks(tx)


def see_to(tx: Transaction, match_id: int) -> None:
    from door.matches import deadlines

    deadlines.enforce(tx, match_id)
