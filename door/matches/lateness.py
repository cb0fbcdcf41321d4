"""A game whose days have run out, and taking that back if the clock was wrong."""

from door.errors import Refusal
from door.matches import changes, cup, notation, play, post, replay, storage
from door.matches.match import Deadline, Match, Phase
from door.players import players
from door.rules.absence import STAND_IN
from door.scores import calendar, news, results
from door.scores.calendar import Wait
from door.scores.news import NewsKind
from door.store.transaction import Transaction


def act(tx: Transaction, match: Match) -> None:
    """By post, the door plays for somebody who is late. The second time running, they lose."""
    decision = match.decision
    assert decision
    if match.is_unanswered:
        post.lapse(tx, match)
    elif match.register and not match.register[decision.place].timeouts:
        _stand_in(tx, match, decision.place)
    else:
        play.end_on_time(tx, match)
        if match.pace.is_cup:
            cup.put_out(tx, match.id, match.seats[decision.place].player_id or 0)


def _stand_in(tx: Transaction, match: Match, place: int) -> None:
    assert match.deadline and match.deadline.wait
    since, after_day, _ = match.deadline.wait
    marks = (match.id, len(match.log), match.deadline.due, since, after_day)
    tx.run("INSERT INTO late_visits VALUES (?, ?, ?, ?, ?)", *marks)
    late_id, other_id = (match.seats[at].player_id for at in (place, 1 - place))
    news.notify(tx, NewsKind.PLAYED_FOR, late_id, other_id=other_id, match_id=match.id)
    match = play.apply(tx, match, place, STAND_IN)
    while match.decision and match.decision.place == place:
        match = play.apply(tx, match, place, match.game.rules.safest_action(match.state))


def take_back(tx: Transaction, match_id: int) -> None:
    """Undo all that the door did, from the first deadline that has not been reached after all."""
    log_length, since, after_day = tx.row(
        "SELECT log_length, waiting_since, waiting_day FROM late_visits"
        " WHERE match_id = ?1 AND due_at > ?2 AND waiting_since <= ?2 ORDER BY log_length",
        *(match_id, tx.now),
    ) or tx.row("SELECT NULL, waiting_since, waiting_day FROM matches WHERE id = ?", match_id)
    tx.run("DELETE FROM late_visits WHERE match_id = ? AND log_length >= ?", match_id, log_length)
    tx.run("UPDATE matches SET lapsed_at = NULL WHERE id = ?", match_id)
    try:
        found = storage.find(tx, match_id, even_if_lapsed=True)
    except Refusal:
        return
    if found is None or not _may_play_on(tx, found):
        return
    tx.run(
        "DELETE FROM news WHERE match_id = ? AND kind IN (?, ?) AND at > ?",
        *(match_id, NewsKind.UNANSWERED, NewsKind.PLAYED_FOR, tx.now),
    )
    match = found._replace(phase=Phase.PLAYING)
    if log_length is not None:
        match = _rewound(tx, found, found.log[:log_length])._replace(recent=())
    elif found.phase is Phase.OVER:
        match = _rewound(tx, found, notation.without_last_move(found.log))
    match = changes.save(tx, found, match)
    if match.deadline and match.deadline.wait:
        wait = Wait(since, after_day, match.deadline.wait.seconds)
        changes.save(
            tx, match, match._replace(deadline=Deadline(calendar.due(tx, wait), True, wait))
        )
    tx.broadcast(news.HEADLINES_TOPIC)


def _rewound(tx: Transaction, match: Match, log: str) -> Match:
    if match.phase is Phase.OVER:
        results.withdraw(tx, match.id)
        cup.let_back(tx, match.id)
        tx.run("UPDATE seats SET ended_at = NULL WHERE match_id = ?", match.id)
    seats = {
        at: seat._replace(score=0, has_won=False, has_resigned=False)
        for at, seat in match.seats.items()
    }
    then = replay.at_the_end(match._replace(log=log))
    return then._replace(seats=seats, ended_at=None, par=None, recent=match.recent[:-1])


def _may_play_on(tx: Transaction, match: Match) -> bool:
    """A match stays ended if the sysop has since dealt with it, or with one of its players."""
    ids = [seat.player_id for seat in match.seats.values() if seat.player_id]
    is_set_aside = tx.row(
        "SELECT 1 FROM results WHERE match_id = ? AND set_aside NOT NULL", match.id
    )
    is_cancelled = match.pace.contest and match.pace.contest.is_cancelled
    return not (
        match.is_void
        or is_set_aside
        or is_cancelled
        or any(players.get(tx, one).is_shut_out for one in ids)
    )
