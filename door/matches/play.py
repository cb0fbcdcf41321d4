"""Applying an action to a match. Every move of every game, by anybody, goes through `apply`."""

from collections.abc import Iterable
from typing import Any

from door.errors import Refusal
from door.matches import changes, notation, replay, storage
from door.matches.match import Match, Par, Phase
from door.players import players
from door.reasons import Reason
from door.rules import absence, par
from door.rules.dice import Faces
from door.rules.game import RESIGN, Action, Move, Step
from door.scores import jackpot, outbox, results
from door.scores.results import Finish, Finisher
from door.settings import Settings
from door.store.transaction import Transaction


def act(tx: Transaction, match_id: int, player_id: int, action: Action) -> Match:
    players.require_not_banned(tx, player_id)
    match = storage.load(tx, match_id)
    if match.is_unanswered and action == RESIGN:
        raise Refusal(Reason.CHALLENGE_STANDS)
    if action == absence.STAND and not match.pace.has_table:
        raise Refusal(Reason.NO_TABLE_TO_STAND_FROM)
    place = own_place(match, player_id)
    if match.deadline and match.deadline.due <= tx.now and not match.pace.has_table:
        if match.is_between_people:
            raise Refusal(Reason.TIME_HAS_RUN_OUT)
        return end_on_time(tx, match)
    if match.register and not match.pace.has_table:  # What it follows on from must now stand.
        tx.run("DELETE FROM late_visits WHERE match_id = ?", match_id)
    return apply(tx, match, place, action)


def own_place(match: Match, player_id: int) -> int:
    place = match.place_of(player_id)
    if place is None or place not in match.people():
        raise Refusal(Reason.ONLY_WATCHING)
    return place


def end_on_time(tx: Transaction, match: Match) -> Match:
    """By a deadline of days. It is marked, so that it can be taken back if the clock was wrong."""
    decision = match.decision
    assert decision
    ended = apply(tx, match, decision.place, match.pace.when_late())
    mark_as_lapsed(tx, match)
    return ended


def mark_as_lapsed(tx: Transaction, match: Match) -> None:
    assert match.deadline
    since, after_day, _ = match.deadline.wait or (match.began_at, None, None)
    tx.run(
        "UPDATE matches SET (lapsed_at, waiting_since, waiting_day) = (?, ?, ?) WHERE id = ?",
        *(match.deadline.due, since, after_day, match.id),
    )


def apply(tx: Transaction, match: Match, place: int, action: Action) -> Match:
    if match.phase is not Phase.PLAYING:
        is_over = match.phase is Phase.OVER
        raise Refusal(Reason.GAME_IS_OVER if is_over else Reason.GAME_NOT_STARTED)
    rules, pot = match.game.rules, match.pace.jackpot(tx, match)
    rolled: list[int] = []

    def dice(count: int, sides: int) -> Faces:
        faces = tx.dice(count, sides)
        rolled.extend(faces)
        return faces

    step, register = absence.apply(rules, match.state, match.register, place, action, dice, pot)
    log = notation.append(rules, match.log, Move(place, action, tuple(rolled), pot))
    after = match._replace(state=step.state, register=register, log=log).reporting(step.events)
    if not match.pace.contest:
        _settle_jackpot(tx, match, place, step, pot)
    if not (match.pace.contest or (match.register and match.register[place].is_played_for)):
        after = _with_feats(after, rules.feats(match.state, step))
    if action in (RESIGN, absence.LOSE_ON_TIME) and len(match.seats) > 1:
        after = after.with_seat(place, after.seats[place]._replace(has_resigned=True))
    if (decision := after.decision) is None:
        after = _finish(tx, _with_par(tx, after), action)
    elif after.is_hurried and not after.seats[decision.place].computer:
        after = after._replace(is_hurried=False)
    return changes.save(tx, match, after)


def _with_feats(match: Match, earned: Iterable[tuple[int, str]]) -> Match:
    for place, feat in earned:
        seat = match.seats[place]
        held = seat.feats.split(",") if seat.feats else []
        if seat.player_id and feat in match.game.feats and feat not in held:
            match = match.with_seat(place, seat._replace(feats=",".join([*held, feat])))
    return match


def _settle_jackpot(tx: Transaction, match: Match, place: int, step: Step[Any], pot: int) -> None:
    if not (step.fed or step.wins_jackpot):
        return
    player_id = match.seats[place].player_id
    if step.wins_jackpot:
        jackpot.pay(tx, player_id, match.id)
    if step.fed:
        jackpot.feed(tx, player_id, step.fed)
    tx.run(
        "UPDATE seats SET fed = fed + ?, won = won + ?, jackpots = jackpots + ?"
        " WHERE (match_id, place) = (?, ?)",
        *(step.fed, pot if step.wins_jackpot else 0, step.wins_jackpot, match.id, place),
    )


def _with_par(tx: Transaction, match: Match) -> Match:
    """In the same transaction as the last move, so that no result is ever without it."""
    contest, rules = match.pace.contest, match.game.rules
    if not (contest and contest.has_par):
        return match
    opening = replay.at_the_start(match).state
    coachs, log = par.play(rules, opening, replay.moves(match), tx.dice, contest.jackpot), ""
    for move in coachs.moves:
        log = notation.append(rules, log, move)
    return match._replace(par=Par(coachs.score, log))


def _finish(tx: Transaction, match: Match, last: Action) -> Match:
    scores, contest = match.scores(), match.pace.contest
    winners = [place for place, score in scores.items() if score.has_won]
    beaten = [seat.computer for place, seat in match.seats.items() if place not in winners]
    match = _with_feats(match, [(place, f"beat {one}") for place in winners for one in beaten])
    has_master = any(
        seat.computer and seat.computer == match.game.master for seat in match.seats.values()
    )
    finishers = [
        Finisher(
            seat.player_id,
            scores[place],
            seat.was_coached,
            is_untold=match.pace.may_miss_the_end(match, place, last),
            beat_master=scores[place].has_won and has_master,
            feats="" if match.is_friendly else seat.feats,
        )
        for place, seat in match.seats.items()
        if seat.player_id
    ]
    ended_at = min(tx.now, contest.ends_at - 1) if contest else tx.now
    contest_id = contest.id if contest else None
    results.add(
        tx,
        Finish(
            match.id,
            match.game,
            finishers,
            ended_at,
            bool(winners),
            match.is_rated,
            contest_id,
            match.par.score if match.par else None,
            match.pace.is_cup,
            match.is_friendly,
        ),
    )
    if match.is_between_people and not match.is_private:
        outbox.add(tx, outbox.Occasion.RESULT, match.title, match_id=match.id)
    tx.run("UPDATE seats SET ended_at = ? WHERE match_id = ?", ended_at, match.id)
    seats = {
        place: seat._replace(score=scores[place].points, has_won=scores[place].has_won)
        for place, seat in match.seats.items()
    }
    # Reports that carry a name are dropped, so that no name is stored for good.
    recent = tuple(report for report in match.recent if not report.name)
    return match._replace(
        phase=Phase.OVER, table=None, seats=seats, ended_at=ended_at, recent=recent
    )


# Who may ask the coach, and the mark that asking leaves.


def objection_to_coaching(match: Match, settings: Settings) -> Refusal | None:
    if not settings.coach:
        return Refusal(Reason.COACH_IS_OFF)
    if match.pace.contest:
        return Refusal(Reason.NO_COACH_IN_A_CONTEST)
    if match.is_between_people:
        return Refusal(Reason.NO_COACH_BETWEEN_PEOPLE)
    return None


def mark_as_coached(tx: Transaction, match_id: int, player_id: int) -> Match:
    match = storage.load(tx, match_id)
    place = own_place(match, player_id)
    seat = match.seats[place]._replace(was_coached=True)
    return changes.save(tx, match, match.with_seat(place, seat))
