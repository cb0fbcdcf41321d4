"""Playing the games of a Daily or an event, and looking back on them."""

import json
from typing import NamedTuple

from door.errors import Refusal
from door.matches import chores, paces, seating, storage
from door.matches.match import Match, Seat
from door.reasons import Reason
from door.scores import calendar, contests, honours, standings
from door.scores.contests import Contest, ContestKind
from door.scores.record import SetAside
from door.scores.standings import Standing
from door.store.store import Store
from door.store.transaction import Transaction

COACH = "Coach"
LEADERS_SHOWN = 40


class DayView(NamedTuple):
    """One day of the Daily, for one player."""

    day: Contest
    leaders: list[Standing]
    players: int
    own: Standing | None
    streak: int
    own_game: Match | None  # Once it is finished, whether or not it counts.
    leaders_game_id: int | None
    next_opens_at: float | None  # None once the next day has opened.
    is_today_unplayed: bool


async def play_daily(store: Store, player_id: int) -> tuple[Contest, Match | None]:
    """The day, and the player's match if it is still to be played."""
    if not store.settings.daily:
        raise Refusal(Reason.DAILY_IS_OFF)
    await chores.follow_the_date(store, to_the_end=False)
    return await store.write(enter_today, player_id)


def play_event(tx: Transaction, event_id: int, player_id: int) -> Match:
    event = contests.get(tx, event_id)
    if event.begins_at > tx.now:
        raise Refusal(Reason.EVENT_NOT_STARTED)
    if match := _next_match(tx, event, player_id):
        return match
    raise Refusal(Reason.EVENT_IS_OVER if event.is_over(tx.now) else Reason.ALL_GAMES_PLAYED)


def enter_today(tx: Transaction, player_id: int) -> tuple[Contest, Match | None]:
    """Just after midnight, yesterday's game comes first if it is unfinished."""
    if (day := contests.daily_under_way(tx, player_id)) is None:
        day = contests.day(tx, contests.daily_date(tx)) or open_day(tx)
        chores.note_day(tx, day.name)
    return day, _next_match(tx, day, player_id)


def open_day(tx: Transaction) -> Contest:
    date, zone = contests.daily_date(tx), calendar.zone_of(tx.settings)
    return contests.create(
        tx,
        kind=ContestKind.DAY,
        name=date,
        begins_at=min(tx.now, calendar.start_of(date, zone)),  # Sooner, after a change of zone.
        ends_at=calendar.end_of(date, zone),
        **contests.terms(tx, contests.daily_game(tx.games), games=1),
    )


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
    game, options = tx.games[contest.game], json.loads(contest.options)
    unseated = Match(0, game, options, paces.InContest(0, contest, number), seats={})
    match = seating.seat_player(tx, storage.insert(tx, unseated), player_id)
    contests.enter(tx, contest, player_id)
    tx.run(
        "UPDATE entries SET games_begun = ?, match_id = ? WHERE (player_id, contest_id) = (?, ?)",
        *(number, match.id, player_id, contest.id),
    )
    return seating.begin(tx, match, first=0)


def view_of_day(tx: Transaction, contest_id: int, player_id: int) -> DayView:
    day, entry = contests.day_or_event(tx, contest_id), contests.entry(tx, contest_id, player_id)
    if day.kind != ContestKind.DAY:
        raise Refusal(Reason.NO_SUCH_CONTEST)
    leaders, players, own = standings.excerpt(tx, day.table, 0, LEADERS_SHOWN, player_id)
    finished = [entry.match_id] if entry and entry.match_id and not entry.is_playing else []
    today = contests.day(tx, contests.daily_date(tx))
    return DayView(
        day,
        leaders,
        players,
        own,
        honours.streak(tx, player_id, day.name),
        next(storage.each_readable(tx, finished), None),
        next(iter(_games_of(tx, day, leaders[:1])), None),
        None if day.is_over(tx.now) else day.ends_at,
        not (today and contests.entry(tx, today.id, player_id)),
    )


def leaders_games(tx: Transaction, contest: Contest) -> list[int]:
    """The id of each leader's latest game, in the order of the table."""
    return _games_of(tx, contest, standings.page(tx, contest.table, 0, LEADERS_SHOWN))


def _games_of(tx: Transaction, contest: Contest, rows: list[Standing]) -> list[int]:
    table_id = standings.live_id(tx, contest.table)
    lines = filter(None, (standings.line_of(tx, table_id, row.player_id) for row in rows))
    ids = (tx.value("SELECT match_id FROM results WHERE id = ?", line.reached) for line in lines)
    return list(filter(None, ids))


def coachs_game(match: Match) -> Match | None:
    """The coach's game on the same dice, as a match that can be replayed."""
    if match.par is None:
        return None
    return match._replace(seats={0: Seat(COACH, score=match.par.score)}, log=match.par.log)
