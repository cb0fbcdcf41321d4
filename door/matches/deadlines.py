"""Acting on a match's deadline.

No process owns a match. Any may act on its deadline, and because it does so inside the write
transaction, on the match as it then is, that happens once.
"""

from door.core.game import ABANDON, RESIGN, TIME_OUT, Action, Decision
from door.matches import attendance, changes, pace, play, post, storage, summaries
from door.matches.match import Match
from door.players import presence
from door.scores.news import NewsKind
from door.store.transaction import Transaction


def enforce(tx: Transaction, match_id: int) -> None:
    """Do whatever is due, if anything still is."""
    if presence.has_been_silent(tx):
        restart_clocks(tx)
    match = storage.find_or_retire(tx, match_id)
    if match is None:
        return
    match = attendance.update(tx, match)
    decision, deadline = match.decision, match.deadline
    if deadline is None or deadline.seconds_left(tx.now, tx.monotonic) > 0:
        return
    if decision is None:
        attendance.give_up_on_the_dropped(tx, match)
    elif match.is_unanswered:
        post.make_void(tx, match, NewsKind.UNANSWERED)
    else:
        play.apply(tx, match, decision.place, _when_time_is_up(match, decision))


def _when_time_is_up(match: Match, decision: Decision) -> Action:
    if decision.is_paused:
        return ABANDON
    if computer := match.seats[decision.place].computer:
        return match.game.rules.computer_action(match.state, computer)
    return RESIGN if match.pace.is_by_post else TIME_OUT


def restart_clocks(tx: Transaction) -> None:
    """Time in which the door could take no move is charged to nobody."""
    for match_id in summaries.on_the_clock(tx):
        if match := storage.find_or_retire(tx, match_id):
            changes.save(tx, match, match._replace(deadline=pace.fresh_deadline(tx, match)))


def hurry(tx: Transaction, match_id: int, player_id: int) -> Match:
    """Have the computers play quickly, until it is a person's turn."""
    match = storage.load(tx, match_id)
    play.own_place(match, player_id)
    decision = match.decision
    if decision and match.seats[decision.place].computer and not match.is_hurried:
        return changes.save(tx, match, match._replace(is_hurried=True))
    return match
