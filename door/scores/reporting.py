"""The news that a count finds beyond the scores: games between people, and streaks.

And what is at stake, which is read from the tables as they stand.
"""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from door.scores import calendar, contests, ratings, standings
from door.scores.contests import Contest
from door.scores.news import Finder, NewsKind
from door.scores.record import Result
from door.scores.standings import CUP_LADDER, DAILY_LADDER, ScoreTable, TableLine
from door.store.transaction import Transaction

STREAKS_TOLD = (5, 10, 15, 20, 50)  # And each hundred. Seven and thirty have feats.
LEAST_STREAK_MOURNED = 5
MOST_MOURNED = 3
GAMES_FOR_FORM = 3  # With fewer, a rating says too little for a result to be an upset.
WITHIN_REACH = 8  # Points.


class TitleRace(NamedTuple):
    """The first two in one of this season's tables."""

    title: str
    leader: str
    chaser: str
    points: int  # The leader's.
    gap: int
    days_left: int | None  # After today.


def find_game(finder: Finder, game: Sequence[Result], before: Mapping[int, TableLine]) -> None:
    """Make news of a game's two highest finishers.

    `points` is how far the second was rated above the first. `run` is the first's run of wins,
    and `place` the run of wins that the second has just lost.
    """
    tx = finder.tx
    is_private = tx.value("SELECT is_private FROM matches WHERE id = ?", game[0].match_id)
    if len(game) < 2 or is_private or not finder.serial:
        return
    first, second, *_ = sorted(
        game, key=lambda one: (not one.has_won, -ratings.finish(one.as_score, has_winner=True))
    )
    lines = before[first.player_id], before[second.player_id]
    has_form = min(line.games for line in lines) >= GAMES_FOR_FORM
    finder.finds(
        NewsKind.GAME,
        first.player_id,
        other_id=second.player_id,
        match_id=first.match_id,
        points=lines[1].score - lines[0].score if has_form else 0,
        run=1 + _wins_before(tx, first) if first.has_won else 0,
        place=0 if second.has_won else _wins_before(tx, second),
        out_of=len(game),
    )


def _wins_before(tx: Transaction, result: Result) -> int:
    """In a row. One at a private table is not counted, as the news must not tell of it."""
    earlier = tx.run(
        "SELECT has_won, (SELECT is_private FROM matches WHERE id = match_id) FROM results"
        " WHERE player_id = ? AND id < ? AND +ladder = ?"
        " AND NOT is_void AND set_aside IS NULL ORDER BY id DESC",
        *(result.player_id, result.id, result.ladder),
    )
    return sum(not is_private for _, is_private in takewhile(lambda row: row[0], earlier))


def run_of_days(finder: Finder, player_id: int, day: Contest) -> int:
    """Their Daily streak, with this day. It follows on from what the count found for their last."""
    last = finder.tx.row(
        "SELECT name, run FROM news JOIN contests ON contests.id = contest_id"
        f" WHERE news.kind = '{NewsKind.DAY_PLACED}' AND (table_id, player_id) = (?, ?)"
        " ORDER BY at DESC LIMIT 1",
        *(finder.table_id, player_id),
    )
    return 1 + (last[1] if last and not _is_day_between(finder.tx, last[0], day.name) else 0)


def _is_day_between(tx: Transaction, first: str, last: str) -> bool:
    query = "SELECT 1 FROM call_days WHERE day > ? AND day < ? AND NOT is_excused"
    return bool(tx.row(query, first, last))


def days_won_running(finder: Finder, player_id: int, day: Contest) -> int:
    last = contests.day_before(finder.tx, day)
    before = finder.tx.value(
        "SELECT run FROM news INDEXED BY news_by_kind"
        " WHERE (kind, at, table_id, player_id) = (?, ?, ?, ?)",
        *(NewsKind.DAY_WON, last and last.ends_at - 1, finder.table_id, player_id),
    )
    return 1 + int(before or 0)


def find_streak(finder: Finder, player_id: int, run: int) -> None:
    if finder.serial and (run in STREAKS_TOLD or run % 100 == 0):
        finder.finds(NewsKind.STREAK, player_id, run=run)


def find_broken_streaks(finder: Finder, day: Contest) -> None:
    """Make news of the longest streaks that this day broke."""
    tx = finder.tx
    is_excused = tx.value("SELECT is_excused FROM call_days WHERE day = ?", day.name)
    if is_excused or not finder.serial or not (last := contests.day_before(tx, day)):
        return
    for player_id, run in tx.rows(
        "SELECT player_id, run FROM news INDEXED BY news_by_kind WHERE kind = ? AND at = ?"
        " AND table_id = ? AND run >= ? AND (? OR NOT EXISTS (SELECT 1 FROM standings"
        "  WHERE table_id = ? AND standings.player_id = news.player_id))"
        " ORDER BY run DESC, player_id LIMIT ?",
        *(NewsKind.DAY_PLACED, last.ends_at - 1, finder.table_id, LEAST_STREAK_MOURNED),
        *(_is_day_between(tx, last.name, day.name), standings.live_id(tx, day.table), MOST_MOURNED),
    ):
        finder.finds(NewsKind.STREAK_BROKEN, player_id, run=run)


def races(tx: Transaction) -> list[TitleRace]:
    """This season's races for the Daily and the Cup, where they are close."""
    season, found = contests.season_at(tx, tx.now), []
    days_left = (season.ends_at - calendar.last_midnight(tx)) / calendar.DAY_SECONDS - 1
    for ladder in (DAILY_LADDER, CUP_LADDER) if tx.settings.daily else (CUP_LADDER,):
        top = standings.page(tx, ScoreTable(ladder.name, season.id), 0, 2)
        if len(top) == 2 and (gap := top[0].score - top[1].score) <= WITHIN_REACH:
            days = round(days_left) if days_left < 31 else None
            found.append(TitleRace(ladder.title, top[0].name, top[1].name, top[0].score, gap, days))
    return found
