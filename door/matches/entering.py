"""Playing a contest's games on shared dice: the Daily's one, or an event's several."""

import json

from door.core.game import Lineup
from door.core.plugin import Pace
from door.errors import Refusal
from door.matches import calendar, notation, seating, shared_dice, storage
from door.matches.match import Match, Seat
from door.matches.notation import Move
from door.scores import contests, daily, seasons
from door.scores.contests import Contest, ContestKind
from door.store.transaction import Transaction

COACH = "Coach"
_ALONE = Lineup((0,), (0,), 0)


def play_daily(tx: Transaction, player_id: int) -> tuple[Contest, Match | None]:
    """Today's contest, and the player's match if it is still to be played."""
    if not tx.settings.daily:
        raise Refusal("The sysop has turned the Daily off.")
    calendar.advance(tx)
    day = daily.today(tx)
    contest = daily.find(tx, day) or _open_day(tx, day)
    return contest, _next_match(tx, contest, player_id)


def play_event(tx: Transaction, event_id: int, player_id: int) -> Match:
    event = contests.get(tx, event_id)
    if event.began_at > tx.now:
        raise Refusal("It has not started yet.")
    if match := _next_match(tx, event, player_id):
        return match
    raise Refusal(
        "That event is over." if event.is_over(tx.now) else "You have played all your games."
    )


def coachs_match(tx: Transaction, day: Contest) -> Match:
    match = _unseated(tx, day)
    rules, log = match.game.rules, tx.value("SELECT par_log FROM contests WHERE id = ?", day.id)
    seats = {0: Seat(COACH, score=day.par or 0)}
    return match._replace(
        seats=seats, opening=rules.encode(rules.start(match.options, _ALONE)), log=log
    )


def _next_match(tx: Transaction, contest: Contest, player_id: int) -> Match | None:
    entry = contests.entry(tx, contest.id, player_id)
    if entry and entry.match_id and entry.is_playing:
        return storage.find_or_retire(tx, entry.match_id)
    if contest.is_over(tx.now) or (entry and entry.games_begun >= contest.games):
        return None
    match = seating.seat_player(tx, storage.insert(tx, _unseated(tx, contest)), player_id)
    contests.enter(tx, contest.id, player_id)
    tx.run(
        "UPDATE entries SET games_begun = games_begun + 1, match_id = ?"
        " WHERE (player_id, contest_id) = (?, ?)",
        *(match.id, player_id, contest.id),
    )
    return storage.load(tx, seating.begin(tx, match, first=0).id)


def _unseated(tx: Transaction, contest: Contest) -> Match:
    game, options = tx.games[contest.game], json.loads(contest.options)
    return Match(0, game, options, Pace(), seats={}, contest_id=contest.id)


def _open_day(tx: Transaction, day: str) -> Contest:
    game, zone = daily.game_of(tx.games), seasons.zone_of(tx.settings)
    contest = contests.create(
        tx,
        kind=ContestKind.DAY,
        name=day,
        began_at=daily.start_of(day, zone),
        ended_at=daily.start_of(daily.shifted(day, 1), zone),
        game=game.name,
        games=1,
        options=json.dumps(game.options(tx.settings)),
        jackpot=tx.settings.jackpot_seed,
    )
    par, log = _play_as_the_coach(tx, contest)
    tx.run("UPDATE contests SET par = ?, par_log = ? WHERE id = ?", par, log, contest.id)
    return contest._replace(par=par)


def _play_as_the_coach(tx: Transaction, day: Contest) -> tuple[int, str]:
    rules, secret = (
        tx.games[day.game].rules,
        tx.value("SELECT secret FROM contests WHERE id = ?", day.id),
    )
    state, log = rules.start(json.loads(day.options), _ALONE), ""
    while decision := rules.decision(state):
        action = rules.best_action(state, day.jackpot)
        step = rules.apply(state, 0, action, shared_dice.dice_for(secret, 1, decision), day.jackpot)
        faces = tuple(face for event in step.events for face in event.dice)
        state, log = step.state, notation.append(rules, log, Move(0, action, faces, day.jackpot))
    return rules.scores(state)[0].points, log
