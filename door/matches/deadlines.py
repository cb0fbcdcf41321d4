"""Acting on a match's deadline, and taking that back if the clock was wrong.

No process owns a match. Any may act on its deadline, and because it does so inside the write
transaction, on the match as it then is, that happens once.
"""

from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from door.background import in_background
from door.errors import Refusal
from door.matches import attendance, changes, notation, play, post, replay, storage, summaries
from door.matches.match import Deadline, Match, Phase
from door.players import players, presence
from door.reasons import Reason
from door.rules.absence import ABANDON
from door.rules.game import RESIGN, Action
from door.scores import calendar, contests, counting, news, results
from door.scores.contests import Contest
from door.scores.news import NewsKind
from door.store.store import Store
from door.store.transaction import Transaction

GAMES_AT_A_TIME = 40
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
    if (
        match.pace.has_table
        and deadline.is_by_calendar
        and abs(seconds_left) > summaries.LEAP_SECONDS
    ):
        _restart_clock(tx, match)  # It is acted on within seconds, so the date has been changed.
    elif seconds_left > 0:
        return
    elif decision is None:
        attendance.give_up_on_the_dropped(tx, match)
    elif match.is_unanswered:
        post.lapse(tx, match)
    elif not match.pace.has_table:
        play.end_on_time(tx, match)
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
    """In a backup that is being restored. Its players cannot know whose move it has become."""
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
    """A slice of whatever the date has ended, or has turned out not to have."""
    for match_id in summaries.lapsed_too_soon(tx, GAMES_AT_A_TIME):
        _take_back_lapse(tx, match_id)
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
        play.apply(tx, match, 0, RESIGN)
    tx.run("UPDATE contests SET is_cancelled = 1 WHERE id = ?", event_id)
    news.report(tx, NewsKind.EVENT_CANCELLED, contest_id=event_id)


def _unfinished_games(tx: Transaction, contest: Contest, most: int | None) -> list[Match]:
    query = "SELECT id FROM matches WHERE ended_at IS NULL AND phase = 'playing' AND contest_id = ?"
    return list(islice(storage.readable(tx, query, contest.id), most))


def _take_back_lapse(tx: Transaction, match_id: int) -> None:
    since, after_day = tx.row(
        "SELECT waiting_since, waiting_day FROM matches WHERE id = ?", match_id
    )
    tx.run("UPDATE matches SET lapsed_at = NULL WHERE id = ?", match_id)
    try:
        ended = storage.find(tx, match_id, even_if_lapsed=True)
    except Refusal:
        return
    if ended is None or not _may_play_on(tx, ended):
        return
    tx.run("DELETE FROM news WHERE match_id = ? AND kind = ?", match_id, NewsKind.UNANSWERED)
    match = ended._replace(phase=Phase.PLAYING)
    if ended.phase is Phase.OVER:
        results.withdraw(tx, match_id)
        tx.run("UPDATE seats SET ended_at = NULL WHERE match_id = ?", match_id)
        seats = {
            at: seat._replace(score=0, has_won=False, has_resigned=False)
            for at, seat in ended.seats.items()
        }
        match = replay.at_the_end(ended._replace(log=notation.without_last_move(ended.log)))
        match = match._replace(seats=seats, ended_at=None, recent=ended.recent[:-1])
    match = changes.save(tx, ended, match)
    if match.deadline and match.deadline.wait:
        wait = match.deadline.wait._replace(since=since, after_day=after_day)
        changes.save(
            tx, match, match._replace(deadline=Deadline(calendar.due(tx, wait), True, wait))
        )
    tx.broadcast(news.HEADLINES_TOPIC)


def _may_play_on(tx: Transaction, ended: Match) -> bool:
    """Not if the sysop has dealt with it, or with one of its players, since."""
    ids = [seat.player_id for seat in ended.seats.values() if seat.player_id]
    is_set_aside = tx.row(
        "SELECT 1 FROM results WHERE match_id = ? AND set_aside NOT NULL", ended.id
    )
    is_cancelled = ended.pace.contest and ended.pace.contest.is_cancelled
    return not (
        ended.is_void
        or is_set_aside
        or is_cancelled
        or any(players.get(tx, one).is_shut_out for one in ids)
    )
