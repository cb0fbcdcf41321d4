"""How long a match waits for its next move."""

from door.matches.match import Deadline, Match, Phase
from door.store.transaction import Transaction

COMPUTER_SECONDS = 0.9
BETWEEN_TURNS_SECONDS = 1.8  # Long enough to take in how the last turn ended.
HURRIED_COMPUTER_SECONDS = 0.1
PAUSE_SECONDS = 300
SEAT_KEPT_SECONDS = 60  # At a waiting table, for one whose line has dropped.
CHALLENGE_SECONDS = 7 * 86_400


def fresh_deadline(tx: Transaction, match: Match) -> Deadline | None:
    decision = match.decision
    if decision is None:
        is_seat_kept = match.phase is Phase.WAITING and _dropped(match)
        return Deadline(tx.now + SEAT_KEPT_SECONDS, is_by_calendar=True) if is_seat_kept else None
    if match.is_unanswered:
        return Deadline(tx.now + CHALLENGE_SECONDS, is_by_calendar=True)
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
        return was != now or _dropped(before) != _dropped(after)
    if after.pace.is_by_post:
        return not after.is_unanswered and (before.is_unanswered or was.place != now.place)
    if after.seats[now.place].computer and after.log != before.log:
        return True  # Even its selecting is paced, so that people can follow it.
    return (was, before.has_clock, before.is_hurried, before.table) != (
        (now, after.has_clock, after.is_hurried, after.table)
    )


def _dropped(match: Match) -> set[int]:
    return {place for place, seat in match.seats.items() if seat.is_dropped}
