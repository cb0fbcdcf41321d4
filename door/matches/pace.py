"""How long a match waits for its next move."""

from door.matches.match import Deadline, Match
from door.store.transaction import Transaction

COMPUTER_SECONDS = 0.9
BETWEEN_TURNS_SECONDS = 1.8  # Long enough to take in how the last turn ended.
HURRIED_COMPUTER_SECONDS = 0.1
PAUSE_SECONDS = 300


def fresh_deadline(tx: Transaction, match: Match) -> Deadline | None:
    decision = match.decision
    if decision is None:
        return None
    if match.seats[decision.place].computer:
        seconds = COMPUTER_SECONDS if decision.roll else BETWEEN_TURNS_SECONDS
        if match.table and not decision.is_paused:
            return Deadline(
                tx.monotonic + (HURRIED_COMPUTER_SECONDS if match.is_hurried else seconds)
            )
    if not match.has_clock:
        return None
    if decision.is_paused:
        return Deadline(tx.now + PAUSE_SECONDS, is_by_calendar=True)
    if match.pace.is_by_post:
        return Deadline(tx.now + match.pace.seconds, is_by_calendar=True)
    return Deadline(tx.monotonic + match.pace.seconds)


def restarts_clock(before: Match, after: Match) -> bool:
    was, now = before.decision, after.decision
    if was is None or now is None:
        return was != now
    if after.pace.is_by_post:
        return was.place != now.place
    if after.seats[now.place].computer and after.log != before.log:
        return True  # Even its selecting is paced, so that people can follow it.
    return (was, before.has_clock, before.is_hurried, before.table) != (
        (now, after.has_clock, after.is_hurried, after.table)
    )
