"""Playing a contest's games on shared dice, and looking back on a day of the Daily."""

import json
import os
from typing import Any, NamedTuple

from door.background import in_background
from door.errors import Refusal
from door.matches import chores, notation, paces, seating, storage
from door.matches.match import Match, Opening, Seat
from door.plugin import Plugin
from door.reasons import Reason
from door.rules.game import GameOptions, Lineup, Move
from door.scores import calendar, contests, honours, standings
from door.scores.contests import Contest, ContestKind
from door.scores.record import SetAside
from door.scores.standings import Standing
from door.store.store import Store
from door.store.transaction import Transaction

COACH = "Coach"
LEADERS_SHOWN = 40
_ALONE = Lineup((0,), (0,), 0)


class DayView(NamedTuple):
    """One day of the Daily, as much of it as one player may see."""

    day: Contest
    is_over: bool
    leaders: list[Standing]
    players: int
    own: Standing | None
    streak: int
    games: list[Match]  # The coach's, and then the leaders'.
    own_game: Match | None


async def play_daily(store: Store, player_id: int) -> tuple[Contest, Match | None]:
    """Today's contest, and the player's match if it is still to be played."""
    if not store.settings.daily:
        raise Refusal(Reason.DAILY_IS_OFF)
    await chores.follow_the_date(store, to_the_end=False)
    terms = None
    while (found := await store.write(enter_today, player_id, terms)) is None:
        game = contests.daily_game(store.games)
        terms = await in_background(
            terms_of_a_day, game, game.options(store.settings), store.settings.jackpot_seed
        )
    return found


def play_event(tx: Transaction, event_id: int, player_id: int) -> Match:
    event = contests.get(tx, event_id)
    if event.begins_at > tx.now:
        raise Refusal(Reason.EVENT_NOT_STARTED)
    if match := _next_match(tx, event, player_id):
        return match
    raise Refusal(Reason.EVENT_IS_OVER if event.is_over(tx.now) else Reason.ALL_GAMES_PLAYED)


def enter_today(
    tx: Transaction, player_id: int, terms: dict[str, Any] | None
) -> tuple[Contest, Match | None] | None:
    """None if the day has yet to be opened, and there are no terms to open it with."""
    if (day := contests.day(tx, contests.daily_date(tx))) is None:
        if terms is None:
            return None
        day = open_day(tx, terms)
    chores.note_day(tx, day.name)
    return day, _next_match(tx, day, player_id)


def open_day(tx: Transaction, terms: dict[str, Any]) -> Contest:
    date, zone = contests.daily_date(tx), calendar.zone_of(tx.settings)
    begins_at = min(tx.now, calendar.start_of(date, zone))  # Sooner, after a change of zone.
    window = {"begins_at": begins_at, "ends_at": calendar.end_of(date, zone)}
    return contests.create(tx, kind=ContestKind.DAY, name=date, games=1, **window, **terms)


def terms_of_a_day(game: Plugin, options: GameOptions, jackpot: int) -> dict[str, Any]:
    """Its dice, and the par that the coach makes on them."""
    rules, secret = game.rules, os.urandom(32)
    state, log = rules.start(options, _ALONE), ""
    while decision := rules.decision(state):
        action = rules.best_action(state, jackpot)
        step = rules.apply(state, 0, action, paces.shared_dice(secret, 1, decision), jackpot)
        faces = tuple(face for event in step.events for face in event.dice)
        state, log = step.state, notation.append(rules, log, Move(0, action, faces, jackpot))
    par = rules.scores(state)[0].points
    return {
        "game": game.name,
        "options": json.dumps(options),
        "jackpot": jackpot,
        "secret": secret,
        "par": par,
        "par_log": log,
    }


def _next_match(tx: Transaction, contest: Contest, player_id: int) -> Match | None:
    entry = contests.entry(tx, contest.id, player_id)
    if entry and entry.match_id and entry.is_playing:
        return storage.find_or_retire(tx, entry.match_id)
    if contest.is_over(tx.now):
        return None
    number = entry.games_begun + 1 if entry else 1
    if number > contest.games:
        return None
    for match_id in entry.premature if entry else ():
        tx.run("UPDATE results SET set_aside = ? WHERE match_id = ?", SetAside.SECOND_GO, match_id)
    match = seating.seat_player(tx, storage.insert(tx, _unseated(tx, contest, number)), player_id)
    contests.enter(tx, contest.id, player_id)
    tx.run(
        "UPDATE entries SET games_begun = ?, match_id = ? WHERE (player_id, contest_id) = (?, ?)",
        *(number, match.id, player_id, contest.id),
    )
    return seating.begin(tx, match, first=0)


def _unseated(tx: Transaction, contest: Contest, number: int) -> Match:
    game, options = tx.games[contest.game], json.loads(contest.options)
    return Match(0, game, options, paces.InContest(0, contest, number), seats={})


def view_of_day(tx: Transaction, contest_id: int, player_id: int) -> DayView:
    day, entry = contests.day_or_event(tx, contest_id), contests.entry(tx, contest_id, player_id)
    if day.kind != ContestKind.DAY:
        raise Refusal(Reason.NO_SUCH_CONTEST)
    leaders, players, own = standings.excerpt(tx, day.table, 0, LEADERS_SHOWN, player_id)
    if not (day.is_over(tx.now) or (entry and not entry.is_playing)):
        raise Refusal(Reason.DAILY_UNFINISHED)
    rivals = [row.player_id for row in leaders if row.player_id != player_id]
    return DayView(
        day,
        day.is_over(tx.now),
        leaders,
        players,
        own,
        honours.streak(tx, player_id, day.name),
        [_coachs_match(tx, day), *_games_of(tx, day, rivals)],
        next(iter(_games_of(tx, day, [player_id])), None),
    )


def _coachs_match(tx: Transaction, day: Contest) -> Match:
    match = _unseated(tx, day, 1)
    rules, log = match.game.rules, tx.value("SELECT par_log FROM contests WHERE id = ?", day.id)
    opening = Opening(rules.encode(rules.start(match.options, _ALONE)), rules.version)
    return match._replace(seats={0: Seat(COACH, score=day.par or 0)}, opening=opening, log=log)


def _games_of(tx: Transaction, day: Contest, player_ids: list[int]) -> list[Match]:
    """Those that count."""
    table_id = standings.live_id(tx, day.table)
    lines = filter(None, (standings.line_of(tx, table_id, player_id) for player_id in player_ids))
    ids = [tx.value("SELECT match_id FROM results WHERE id = ?", line.reached) for line in lines]
    return list(storage.each_readable(tx, ids))
