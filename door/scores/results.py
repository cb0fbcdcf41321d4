"""Changing the record: a finished match goes in, and the sysop takes games out."""

from collections.abc import Sequence
from typing import NamedTuple

from door.errors import Refusal
from door.plugin import Ladder, Plugin, RankedBy
from door.reasons import Reason
from door.rules.game import Score
from door.scores import contests, counting, jackpot, news, ratings, record, standings
from door.scores.news import NewsKind
from door.scores.record import SetAside
from door.scores.standings import (
    ALL_TIME,
    CUP_LADDER,
    DAILY_LADDER,
    OWN_LADDER,
    ScoreTable,
    Standing,
)
from door.store.transaction import Transaction


class Finisher(NamedTuple):
    player_id: int
    score: Score
    was_coached: bool = False
    is_untold: bool = False
    beat_master: bool = False
    feats: str = ""


class Finish(NamedTuple):
    match_id: int
    game: Plugin
    finishers: Sequence[Finisher]
    ended_at: float
    has_winner: bool = False
    is_rated: bool = False
    contest_id: int | None = None  # If it was a day's or an event's own.
    par: int | None = None
    is_cup: bool = False
    is_friendly: bool = False  # Then it counts in no table.


class Placing(NamedTuple):
    """Where a finished match leaves a player, in the table that it counted for."""

    ladder: Ladder
    is_all_time: bool
    standing: Standing
    is_best: bool
    rival: Standing | None
    players: int


def add(tx: Transaction, finish: Finish) -> None:
    ladder, contest_id = _where_it_counts(tx, finish)
    is_rating = ladder.ranked_by is RankedBy.RATING
    scores = {one.player_id: one.score for one in finish.finishers}
    rated = ratings.counted(scores) if finish.is_rated else []
    serial, table = news.next_serial(tx), ScoreTable(ladder.name, contest_id or ALL_TIME)
    twice = _own_opponents(tx, finish.match_id) if len(scores) > 1 else ()
    result_ids = {
        one.player_id: tx.insert(
            "results",
            match_id=finish.match_id,
            player_id=one.player_id,
            ladder=ladder.name,
            contest_id=contest_id,
            serial=serial,
            ended_at=finish.ended_at,
            score=one.score.points,
            has_won=one.score.has_won,
            has_forfeited=one.score.has_forfeited,
            has_left_early=one.score.has_left_early,
            has_winner=finish.has_winner,
            is_rated=one.player_id in rated if is_rating else not finish.is_friendly,
            best_turn=one.score.best_turn,
            coached=one.was_coached,
            beat_master=one.beat_master,
            feats=one.feats,
            set_aside=SetAside.OWN_OPPONENT if one.player_id in twice else None,
            is_untold=one.is_untold,
            par=finish.par,
            is_cup=finish.is_cup,
        )
        for one in finish.finishers
    }
    tables = [table, *_enter_in_events(tx, finish, {one: result_ids[one] for one in rated})]
    if finish.is_cup:
        tables += [ScoreTable(CUP_LADDER.name, one) for one in (table.contest_id, ALL_TIME)]
    before = {}
    if contest_id and not finish.contest_id:  # It counts in a season, and so for all time too.
        tables.append(table._replace(contest_id=ALL_TIME))
        table_id = standings.live_id(tx, table)
        before = {one: standings.line_of(tx, table_id, one) for one in scores}
    for counted_in in dict.fromkeys(tables):
        counting.add_results(tx, counted_in)
    for player_id, was in before.items():
        news.report_overtaking(tx, table, player_id, was.ranking if was else None)
    standings.announce_change(tx)


def _where_it_counts(tx: Transaction, finish: Finish) -> tuple[Ladder, int | None]:
    """A game played alone counts in the season in which it began, or if that is over in none."""
    if finish.contest_id:
        return OWN_LADDER, finish.contest_id
    season = contests.stored_season_at(tx, finish.ended_at)
    began_in = tx.value("SELECT season_id FROM matches WHERE id = ?", finish.match_id)
    is_too_late = len(finish.finishers) == 1 and began_in != season.id
    return finish.game.ladder_for(len(finish.finishers)), None if is_too_late else season.id


def _own_opponents(tx: Transaction, match_id: int) -> set[int]:
    """Players who were merged into one while the others played on."""
    query = (
        "SELECT id, coalesce(merged_into, id) FROM seats JOIN players ON id = player_id"
        " WHERE match_id = ?"
    )
    people = dict(tx.rows(query, match_id))
    return {one for one, person in people.items() if list(people.values()).count(person) > 1}


def _enter_in_events(tx: Transaction, finish: Finish, rated: dict[int, int]) -> list[ScoreTable]:
    """Enter a game in the events that it counts in. `rated` has each rated player's result id."""
    tables = []
    for event in contests.events_to_come(tx) if rated else ():
        began_at = tx.value("SELECT began_at FROM matches WHERE id = ?", finish.match_id)
        among = [rated[one] for one in rated if contests.entry(tx, event.id, one)]
        if event.game == finish.game.name and event.begins_at <= began_at and len(among) > 1:
            for result_id in among:
                tx.insert("event_results", contest_id=event.id, result_id=result_id)
            tables.append(event.table)
    return tables


def withdraw(tx: Transaction, match_id: int) -> None:
    """Take a match out of the record, as a wrong clock ended it and it is to be played on."""
    counting.count_afresh(tx, record.tables_of(tx, "match_id = ?", match_id))
    tx.run("DELETE FROM results WHERE match_id = ?", match_id)


# The sysop's acts. Each does a first slice of the recount, which on a small board is all of it.


def is_void(tx: Transaction, match_id: int) -> bool:
    found = tx.value("SELECT is_void FROM results WHERE match_id = ?", match_id)
    if found is None:
        raise Refusal(Reason.NO_SUCH_GAME, id=match_id)
    return bool(found)


def require_voidable(tx: Transaction, match_id: int, to_void: bool) -> None:
    if is_void(tx, match_id) == to_void:
        raise Refusal(Reason.VOID_ALREADY if to_void else Reason.NOT_VOID, id=match_id)


def set_void(tx: Transaction, match_ids: Sequence[int], to_void: bool) -> None:
    tables = set()
    for match_id in match_ids:
        require_voidable(tx, match_id, to_void)
        tx.run(
            "UPDATE matches SET voided_at = ? WHERE id = ?", tx.now if to_void else None, match_id
        )
        tx.run("UPDATE results SET is_void = ? WHERE match_id = ?", to_void, match_id)
        tables |= record.tables_of(tx, "match_id = ?", match_id)
    counting.count_afresh(tx, tables)
    counting.work(tx)
    tx.broadcast(news.HEADLINES_TOPIC)


def to_strike(tx: Transaction, player_id: int, table: ScoreTable) -> list[tuple[int, int]]:
    """The ids and scores of the results that striking a player from a table would set aside.

    In a table of best games that is only their best, so that the next best takes its place.
    """
    if table.ladder == DAILY_LADDER.name:
        days = "SELECT id FROM contests WHERE kind = 'day' AND ? IN (0, coalesce(season_id, ?))"
        condition = f"+contest_id IN ({days})"
        values: tuple[object, ...] = (table.contest_id, contests.this_season(tx))
    elif table.ladder == CUP_LADDER.name:
        condition, values = "is_cup AND ? IN (0, contest_id)", (table.contest_id,)
    elif table.ladder == OWN_LADDER.name:
        entered = "SELECT result_id FROM event_results WHERE contest_id = ?"
        condition, values = f"(+contest_id = ? OR +id IN ({entered}))", (table.contest_id,) * 2
    else:
        condition, values = "+ladder = ? AND ? IN (0, contest_id) AND is_rated", tuple(table)
    is_by_best = standings.every_ladder(tx.games)[table.ladder].ranked_by is RankedBy.BEST_GAME
    return tx.rows(
        f"SELECT id, score FROM results WHERE player_id = ? AND {condition} AND NOT is_void"
        " AND set_aside IS NULL ORDER BY score DESC, id LIMIT ?",
        *(player_id, *values, 1 if is_by_best else -1),
    )


def strike(tx: Transaction, player_id: int, tables: Sequence[ScoreTable]) -> None:
    """They leave those games, which are then counted as if they had not played in them."""
    for table in tables:
        struck = [(SetAside.STRUCK, result_id) for result_id, _ in to_strike(tx, player_id, table)]
        tx.db.executemany("UPDATE results SET set_aside = ? WHERE id = ?", struck)
        tx.run(
            "DELETE FROM opening_balances"
            " WHERE (ladder, contest_id, player_id, had_line) = (?, ?, ?, 0)",
            *table,
            player_id,
        )
    counting.count_afresh(
        tx, record.tables_of(tx, "player_id = ? AND set_aside = ?", player_id, SetAside.STRUCK)
    )
    counting.work(tx)


def relist(tx: Transaction, player_id: int) -> None:
    """Recount a player's tables after a ban, its lifting, a merge or a forget.

    One who leaves the tables is hidden at once, without waiting for the count.
    """
    tables = record.tables_of(tx, "player_id = ?", player_id)
    counting.count_afresh(tx, tables)
    if tx.value("SELECT is_banned OR is_gone FROM players WHERE id = ?", player_id):
        tx.run(
            "UPDATE standings SET is_listed = 0 WHERE player_id = ?"
            " AND table_id IN (SELECT id FROM score_tables WHERE state = 'live')",
            player_id,
        )
    announce_change_of_names(tx)


def announce_change_of_names(tx: Transaction) -> None:
    """Tell the bulletins, and every screen that names other players."""
    standings.announce_change(tx)
    jackpot.announce(tx)
    tx.broadcast(news.HEADLINES_TOPIC)


# What a finished match did


def placing(tx: Transaction, match_id: int, player_id: int) -> Placing | None:
    """None if it did not count, or the sysop has taken it out since."""
    row = tx.row(
        "SELECT id, ladder, coalesce(contest_id, 0) FROM results WHERE match_id = ?"
        " AND +player_id = ? AND is_rated AND set_aside IS NULL AND NOT is_void",
        *(match_id, player_id),
    )
    table = ScoreTable(*row[1:]) if row else None
    if table is None or (standing := standings.of_player(tx, table, player_id)) is None:
        return None
    line = standings.line_of(tx, standings.live_id(tx, table), player_id)
    return Placing(
        standings.ladders(tx.games)[table.ladder],
        table.contest_id == ALL_TIME,
        standing,
        bool(line and line.reached == row[0]),
        standings.just_above(tx, table, standing),
        standings.size(tx, table),
    )


def rating_changes(tx: Transaction, match_id: int) -> dict[int, int]:
    """How far a match moved each player's rating for the season, by player id."""
    query = (
        f"SELECT player_id, points FROM news WHERE match_id = ? AND +kind = ? AND {news.LIVE_SQL}"
    )
    return dict(tx.rows(query, match_id, NewsKind.RATED))


def cup_points(tx: Transaction, match_id: int, player_id: int) -> int | None:
    query = (
        "SELECT points FROM news WHERE match_id = ? AND +kind = ? AND +player_id = ?"
        f" AND {news.LIVE_SQL}"
    )
    points: int | None = tx.value(query, match_id, NewsKind.CUP_POINTS, player_id)
    return points
