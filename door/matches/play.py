"""Applying an action to a match. Every move of every game, by anybody, goes through `apply`."""

from collections.abc import Iterable
from typing import Any

from door.core.dice import Dice, Faces
from door.core.game import RESIGN, Action, Step
from door.errors import Refusal
from door.matches import changes, notation, shared_dice, storage
from door.matches.match import Match, Phase, Seat
from door.matches.notation import Move
from door.players import players, presence
from door.scores import contests, feats, jackpot, results
from door.scores.results import Finisher
from door.store.transaction import Transaction


def act(tx: Transaction, match_id: int, player_id: int, action: Action) -> Match:
    players.require_not_banned(tx, player_id)
    match = storage.load(tx, match_id)
    if match.is_unanswered and action == RESIGN:
        raise Refusal("A challenge cannot be withdrawn. Unanswered, it lapses in a week.")
    if match.pace.is_by_post and match.deadline and match.deadline.due <= tx.now:
        raise Refusal("The time for that game has run out.")
    if match.contest_id and contests.get(tx, match.contest_id).is_over(tx.now):
        action = RESIGN  # Its time is up, and it scores what was saved.
    return apply(tx, match, own_place(match, player_id), action)


def own_place(match: Match, player_id: int) -> int:
    place = match.place_of(player_id)
    if place is None or place not in match.people():
        raise Refusal("You are only watching. You can join the next game.")
    return place


def apply(tx: Transaction, match: Match, place: int, action: Action) -> Match:
    if match.phase is not Phase.PLAYING:
        is_over = match.phase is Phase.OVER
        raise Refusal("That game is over." if is_over else "The game has not started yet.")
    rules, seat = match.game.rules, match.seats[place]
    source, pot = _chance(tx, match, place)
    rolled: list[int] = []

    def dice(count: int, sides: int) -> Faces:
        faces = source(count, sides)
        rolled.extend(faces)
        return faces

    step = rules.apply(match.state, place, action, dice, pot)
    was_best = None if seat.computer else rules.is_best(match.state, action, pot)
    log = notation.append(rules, match.log, Move(place, action, tuple(rolled), pot, was_best))
    after = match._replace(state=step.state, log=log).reporting(step.events)
    if not match.contest_id:
        _settle_jackpot(tx, match, place, step, pot)
        _award(tx, match, rules.feats(match.state, step))
    if action == RESIGN and len(match.seats) > 1:
        after = after.with_seat(place, seat._replace(has_resigned=True))
    if (decision := after.decision) is None:
        after = _finish(tx, after)
    elif after.is_hurried and not after.seats[decision.place].computer:
        after = after._replace(is_hurried=False)
    return changes.save(tx, match, after)


def _chance(tx: Transaction, match: Match, place: int) -> tuple[Dice, int]:
    """Where the dice come from, and what winning the Jackpot would pay."""
    if match.contest_id and (decision := match.decision):
        dice = shared_dice.of_entrant(tx, match.contest_id, match.seats[place].player_id, decision)
        return dice, contests.get(tx, match.contest_id).jackpot
    return tx.dice, jackpot.pot(tx) if match.game.has_jackpot else 0


def _award(tx: Transaction, match: Match, earned: Iterable[tuple[int, str]]) -> None:
    for place, feat in earned:
        if (
            (player_id := match.seats[place].player_id)
            and feat in match.game.feats
            and not match.is_unanswered
        ):
            feats.award(tx, player_id, feat)


def _settle_jackpot(tx: Transaction, match: Match, place: int, step: Step[Any], pot: int) -> None:
    if not (step.fed or step.wins_jackpot):
        return
    player_id = match.seats[place].player_id
    if step.wins_jackpot:
        jackpot.pay(tx, player_id)
    if step.fed:
        jackpot.feed(tx, player_id, step.fed)
    tx.run(
        "UPDATE seats SET fed = fed + ?, won = won + ?, jackpots = jackpots + ?"
        " WHERE (match_id, place) = (?, ?)",
        *(step.fed, pot * step.wins_jackpot, step.wins_jackpot, match.id, place),
    )


def _misses_the_end(tx: Transaction, match: Match, seat: Seat) -> bool:
    """Then the main menu tells them. By post, that is whoever did not make the last move."""
    if match.pace.is_by_post:
        mover = notation.last_mover(match.log)
        return seat is not match.seats[mover] or not presence.is_on(tx, seat.player_id or 0)
    return seat.is_dropped and not seat.has_resigned


def _finish(tx: Transaction, match: Match) -> Match:
    rules = match.game.rules
    scores = rules.scores(match.state)
    has_master = any(seat.computer == match.game.master != "" for seat in match.seats.values())
    finishers = [
        Finisher(
            seat.player_id,
            scores[place],
            seat.was_coached,
            is_away=_misses_the_end(tx, match, seat),
            beat_master=scores[place].has_won and has_master,
            choices=notation.choices(match.log, place),
        )
        for place, seat in match.seats.items()
        if seat.player_id
    ]
    winners, ended_at = [place for place, score in scores.items() if score.has_won], tx.now
    if match.contest_id:
        contest = contests.get(tx, match.contest_id)
        results.record_in_contest(tx, match.id, contest, *finishers)
        ended_at = min(tx.now, contest.ended_at - 1)
    else:
        results.record(
            tx, match.id, match.game, finishers, has_winner=bool(winners), is_rated=match.is_rated
        )
    beaten = [seat.computer for place, seat in match.seats.items() if place not in winners]
    _award(tx, match, [(place, f"beat {computer}") for place in winners for computer in beaten])
    tx.run("UPDATE seats SET ended_at = ? WHERE match_id = ?", ended_at, match.id)
    seats = {
        place: seat._replace(score=scores[place].points, has_won=scores[place].has_won)
        for place, seat in match.seats.items()
    }
    recent = tuple(
        report for report in match.recent if not report.name
    )  # No name is kept for good.
    return match._replace(
        phase=Phase.OVER, table=None, seats=seats, ended_at=ended_at, recent=recent
    )
