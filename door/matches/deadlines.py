"""Acting on a match's deadline, and on the date.

No process owns a match. Any may act on its deadline, and because it does so inside the write
transaction, on the match as it then is, that happens once.
"""

from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from door.background import in_background
from door.errors import Refusal
from door.matches import attendance, changes, lateness, play, storage, summaries
from door.matches.match import Match
from door.players import presence
from door.reasons import Reason
from door.rules.absence import ABANDON
from door.rules.game import Action
from door.scores import contests, counting, news, repeats
from door.scores.contests import Contest
from door.scores.news import NewsKind
from door.store.store import Store
from door.store.transaction import Transaction

GAMES_AT_A_TIME = 10
CONTESTS_AT_A_TIME = 40


class Plan(NamedTuple):
    """A computer's move, which is worked out with no lock held."""

    state: Any
    action: Action


async def keep_time(store: Store, match_id: int) -> None:
    with suppress(Refusal):
        plan = None
        with suppress(storage.Unreadable):  # `enforce` retires it.
            match = await store.read(storage.find, match_id)
            decision = match.decision if match else None
            if match and decision and (computer := match.seats[decision.place].computer):
                action = await in_background(
                    match.game.rules.computer_action, match.state, computer
                )
                plan = Plan(match.state, action)
        await store.write(enforce, match_id, plan)


def enforce(tx: Transaction, match_id: int, plan: Plan | None = None) -> None:
    """Do whatever is due, if anything still is."""
    if presence.has_been_silent(tx):
        restart_clocks(tx)
    match = storage.find_or_retire(tx, match_id)
    if match is None:
        return
    match = attendance.update(tx, match)
    decision, deadline = match.decision, match.deadline
    if deadline is None:
        return
    seconds_left = deadline.seconds_left(tx.now, tx.monotonic)
    # A table's deadline is never far off or long overdue, unless the date has been changed.
    has_date_leapt = deadline.is_by_calendar and abs(seconds_left) > summaries.LEAP_SECONDS
    if match.pace.has_table and has_date_leapt:
        _restart_clock(tx, match)
    elif seconds_left > 0:
        return
    elif decision is None:
        attendance.give_up_on_the_dropped(tx, match)
    elif not match.pace.has_table:
        lateness.act(tx, match)
    elif decision.is_paused:
        play.apply(tx, match, decision.place, ABANDON)
    elif not match.seats[decision.place].computer:
        play.apply(tx, match, decision.place, match.pace.when_late())
    elif plan and plan.state == match.state:
        play.apply(tx, match, decision.place, plan.action)


def restart_clocks(tx: Transaction) -> None:
    """Time in which the door could take no move is charged to nobody."""
    for match_id in summaries.on_the_clock(tx):
        with suppress(storage.Unsupported):
            if match := storage.find_or_retire(tx, match_id):
                _restart_clock(tx, match)


def restart_waits(tx: Transaction) -> None:
    """Restart the deadlines by post after a restore, as nobody knows whose move it has become."""
    query = "SELECT id FROM matches WHERE due_at NOT NULL AND waiting_since NOT NULL"
    for match in storage.readable(tx, query):
        _restart_clock(tx, match)


def _restart_clock(tx: Transaction, match: Match) -> None:
    changes.save(tx, match, match._replace(deadline=match.pace.fresh_deadline(tx, match)))


def hurry(tx: Transaction, match_id: int, player_id: int) -> Match:
    """Have the computers play quickly, until it is a person's turn."""
    match = storage.load(tx, match_id)
    play.own_place(match, player_id)
    decision = match.decision
    if decision and match.seats[decision.place].computer and not match.is_hurried:
        return changes.save(tx, match, match._replace(is_hurried=True))
    return match


# The date


def follow_the_date(tx: Transaction) -> None:
    """Do one slice of ending what is past its date, and of reopening what a wrong clock ended."""
    for match_id in summaries.lapsed_too_soon(tx, GAMES_AT_A_TIME):
        lateness.take_back(tx, match_id)
    repeats.follow_the_date(tx)
    if news.is_message_unannounced(tx):
        news.announce_message(tx)
    for contest in contests.out_of_step(tx, CONTESTS_AT_A_TIME):
        if contest.is_closed:
            counting.reopen(tx, contest)
            continue
        games = _unfinished_games(tx, contest, GAMES_AT_A_TIME)
        for match in games:  # Each scores what was saved.
            play.end_on_time(tx, match)
        if len(games) == GAMES_AT_A_TIME:
            break
        counting.close(tx, contest)
    counting.work_unless_claimed(tx)


def cancel_event(tx: Transaction, event_id: int) -> None:
    event = contests.get(tx, event_id)
    if event.is_over(tx.now):
        raise Refusal(Reason.ALREADY_OVER, event=event.name)
    for match in _unfinished_games(tx, event, None):
        play.apply(tx, match, 0, match.pace.when_late())
    repeats.stop(tx, event)
    tx.run("UPDATE contests SET is_cancelled = 1 WHERE id = ?", event_id)
    news.report(tx, NewsKind.EVENT_CANCELLED, contest_id=event_id)


def _unfinished_games(tx: Transaction, contest: Contest, most: int | None) -> list[Match]:
    query = "SELECT id FROM matches WHERE ended_at IS NULL AND phase = 'playing' AND contest_id = ?"
    return list(islice(storage.readable(tx, query, contest.id), most))
