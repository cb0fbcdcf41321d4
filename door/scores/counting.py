"""Keeping the score tables in step with the record.

A count of a table remembers how far through the record it has got. Adding a new result is taking
the live count one step further. When the past is changed, a second count is begun from nothing, by
the same steps, and takes the first one's place when it has caught up. The work is done a slice at a
time, each in a transaction of its own, so any process can carry on where another was killed.
"""

import asyncio
import os
from collections.abc import Generator, Iterable, Iterator
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from door import progress
from door.plugin import RankedBy
from door.scores import balances, contests, moving, news, outbox, scoring, standings
from door.scores.contests import Contest, ContestKind
from door.scores.record import Result
from door.scores.standings import ALL_TIME, CUP_LADDER, DAILY_LADDER, OWN_LADDER, ScoreTable
from door.store import facts
from door.store.store import Store
from door.store.transaction import Transaction

SLICE = 500  # Of work, in units of about what it takes to add one game played alone.
RATED_RESULT_COST = 4
DAILY_PLAYER_COST = 8
TABLE_COST = 10
MOST_RESULTS_A_GAME = 12
REST_SECONDS = 0.02  # Between slices, for callers' moves.
CLAIM_SECONDS = 2.0
READINGS = ("score_tables", "standings", "rank_counts", "news")

_CLAIM = "counting"
_RESULT_SQL = ", ".join(f"results.{name}" for name in Result._fields)


class CountState(StrEnum):
    LIVE = "live"
    BUILDING = "building"
    RETIRED = "retired"  # Its rows are being deleted.


class Count(NamedTuple):
    id: int
    ladder: str
    contest_id: int
    state: str
    counted_to: float
    counted_player: int | None
    opening_from: int | None
    is_crowned: bool

    @property
    def table(self) -> ScoreTable:
        return ScoreTable(self.ladder, self.contest_id)


_SELECT = f"SELECT {', '.join(Count._fields)} FROM score_tables"


# What has changed


def add_results(tx: Transaction, table: ScoreTable) -> None:
    """Count the results that have just joined the record into a table."""
    if table.contest_id and contests.get(tx, table.contest_id).is_closed:
        count_afresh(tx, [table])
    else:
        _advance(tx, _live(tx, table), SLICE)
        tx.broadcast(standings.table_topic(table))


def count_afresh(tx: Transaction, tables: Iterable[ScoreTable]) -> None:
    """Begin a new count of these tables, and of the Daily's tables that are read from them."""
    stale = set(tables)
    for table in list(stale):
        if table.ladder == OWN_LADDER.name:
            stale.update(_daily_tables(tx, table.contest_id))
    for table in sorted(stale):
        _retire(tx, table, CountState.BUILDING)
        tx.insert("score_tables", **table._asdict(), state=CountState.BUILDING)


def count_streaks_afresh(tx: Transaction) -> None:
    count_afresh(tx, [ScoreTable(DAILY_LADDER.name, ALL_TIME)])


def every_table(tx: Transaction) -> set[ScoreTable]:
    """All that the record could fill, and any that are there."""
    names = list(standings.seasonal_ladders(tx.games))
    found = {ScoreTable(*row) for row in tx.rows("SELECT ladder, contest_id FROM score_tables")}
    stored = tx.rows("SELECT id, kind FROM contests")
    for contest_id, kind in [(ALL_TIME, ContestKind.SEASON), *stored]:
        own = names if kind == ContestKind.SEASON else [OWN_LADDER.name]
        found.update(ScoreTable(name, contest_id) for name in own)
    return {table for table in found if table.ladder in standings.every_ladder(tx.games)}


def in_counting_order(tables: Iterable[ScoreTable]) -> list[ScoreTable]:
    """The Daily's points are read from its days' tables, so those come first."""
    return sorted(tables, key=lambda table: (table.ladder != OWN_LADDER.name, table))


def _daily_tables(tx: Transaction, contest_id: int) -> list[ScoreTable]:
    """The tables to which a contest gives points, if it is a day that has closed."""
    season_id = tx.value("SELECT season_id FROM contests WHERE id = ? AND is_closed", contest_id)
    if not season_id:
        return []
    return [ScoreTable(DAILY_LADDER.name, one) for one in (season_id, ALL_TIME)]


# The clock


def close(tx: Transaction, contest: Contest) -> None:
    """Have the tables count a contest as over. Its games must all be finished."""
    if contest.kind == ContestKind.DAY:
        season = contests.stored_season_at(tx, contest.ends_at - 1)
        tx.run(
            "UPDATE contests SET season_id = coalesce(season_id, ?) WHERE id = ?",
            season.id,
            contest.id,
        )
    tx.run(
        "UPDATE contests SET is_closed = 1, closed_serial = coalesce(closed_serial, ?)"
        " WHERE id = ?",
        *(news.next_serial(tx), contest.id),
    )
    precedes_balances = not tx.value("SELECT shares_places FROM contests WHERE id = ?", contest.id)
    for table in _daily_tables(tx, contest.id):
        counts = [_live(tx, table), *_counts(tx, table, CountState.BUILDING)]
        is_passed = any(one.is_crowned or one.counted_to >= contest.begins_at for one in counts)
        if precedes_balances or is_passed:
            count_afresh(tx, [table])
        _mark_behind(tx, table)
    for table in _title_tables(tx, contest):
        _mark_behind(tx, table)


def reopen(tx: Transaction, contest: Contest) -> None:
    """Reopen a closed contest whose end the clock has not reached.

    If it has not even begun, the clock is taken to be wrong now, and its end is not told again.
    """
    count_afresh(tx, _title_tables(tx, contest) + _daily_tables(tx, contest.id))
    tx.run("UPDATE contests SET is_closed = 0 WHERE id = ?", contest.id)
    if contest.begins_at <= tx.now:  # So its true end will be news.
        tx.run(
            "UPDATE contests SET closed_serial = NULL, season_id = NULL WHERE id = ?", contest.id
        )
        if contest.kind == ContestKind.EVENT:
            tx.run("UPDATE entries SET is_untold = 1 WHERE contest_id = ?", contest.id)


def _title_tables(tx: Transaction, contest: Contest) -> list[ScoreTable]:
    """The tables in which a contest gives a title."""
    if contest.kind == ContestKind.SEASON:
        return [ScoreTable(name, contest.id) for name in standings.seasonal_ladders(tx.games)]
    return [contest.table] if contest.kind == ContestKind.EVENT else []


# The work


def is_behind(tx: Transaction) -> bool:
    return moving.is_under_way(tx) or _next_count(tx) is not None


def work(tx: Transaction, budget: int = SLICE) -> bool:
    """Do one slice of counting, and say whether there is more to do."""
    if moving.is_under_way(tx):
        count_afresh(tx, moving.move_some_games(tx))
        if moving.is_under_way(tx):
            return True
    has_changed = False
    while budget > 0 and (count := _next_count(tx)):
        if count.state == CountState.RETIRED:
            budget -= _delete_some(tx, count.id, budget)
        else:
            budget -= TABLE_COST + _advance(tx, count, budget)
            if standings.live_id(tx, count.table) == count.id:
                has_changed = True
                tx.broadcast(standings.table_topic(count.table))
    if has_changed:
        tx.broadcast(news.HEADLINES_TOPIC)
        standings.announce_change(tx)
    if not (has_more := is_behind(tx)):
        ladders = standings.every_ladder(tx.games).items()
        outbox.add_new_titles(tx, {name: ladder.title for name, ladder in ladders})
    return has_more


def work_unless_claimed(tx: Transaction) -> bool:
    """One process at a time does a long count, as several would leave the write lock never free."""
    process, _, until = (facts.get(tx, _CLAIM) or "0 0").partition(" ")
    if int(process) != os.getpid() and 0 < float(until) - tx.monotonic <= CLAIM_SECONDS:
        return is_behind(tx)
    if has_more := work(tx):
        facts.put(tx, _CLAIM, f"{os.getpid()} {tx.monotonic + CLAIM_SECONDS}")
    else:
        facts.drop(tx, _CLAIM)
    return has_more


async def catch_up(store: Store) -> None:
    if not await store.read(is_behind):
        return
    with progress.stage("Counting the score tables") as counting:
        while await store.write(work_unless_claimed):
            left = await store.read(_work_left)
            counting.total = max(counting.total, left)
            counting.done = counting.total - left
            await asyncio.sleep(REST_SECONDS)


def _work_left(tx: Transaction) -> int:
    """Roughly, in results."""
    last = tx.value("SELECT coalesce(max(id), 0) FROM results")
    return int(
        tx.value(
            "SELECT total(CASE WHEN contest_id = 0 AND state = 'building'"
            " THEN max(0, ? - max(0, counted_to)) ELSE 0 END + ?) FROM score_tables"
            " WHERE is_behind",
            *(last, SLICE // 10),
        )
    )


def _next_count(tx: Transaction) -> Count | None:
    ladders = list(standings.every_ladder(tx.games))
    row = tx.row(
        f"{_SELECT} INDEXED BY score_tables_behind WHERE is_behind"
        f" AND ladder IN ({', '.join('?' * len(ladders))})"
        " ORDER BY state = 'retired', ladder != ?, state != 'live', contest_id = 0, id LIMIT 1",
        *(*ladders, OWN_LADDER.name),
    )
    return Count._make(row) if row else None


def _counts(tx: Transaction, table: ScoreTable, state: CountState) -> list[Count]:
    rows = tx.rows(f"{_SELECT} WHERE (ladder, contest_id, state) = (?, ?, ?)", *table, state)
    return list(map(Count._make, rows))


def _live(tx: Transaction, table: ScoreTable) -> Count:
    if not (found := _counts(tx, table, CountState.LIVE)):
        tx.insert("score_tables", **table._asdict(), state=CountState.LIVE)
        found = _counts(tx, table, CountState.LIVE)
    return found[0]


def _mark_behind(tx: Transaction, table: ScoreTable) -> None:
    tx.run("UPDATE score_tables SET is_behind = 1 WHERE id = ?", _live(tx, table).id)


def _retire(tx: Transaction, table: ScoreTable, state: CountState) -> None:
    tx.run(
        "UPDATE score_tables SET state = 'retired', is_behind = 1"
        " WHERE (ladder, contest_id, state) = (?, ?, ?)",
        *(*table, state),
    )


def _delete_some(tx: Transaction, table_id: int, budget: int) -> int:
    left = budget  # Deleting a row costs about as much as adding a game.
    for name, key in (("news", "id"), ("standings", "player_id")):
        some = f"SELECT {key} FROM {name} WHERE table_id = ? LIMIT ?"
        delete = f"DELETE FROM {name} WHERE {key} IN ({some}) AND table_id = ?"
        left -= tx.run(delete, table_id, left, table_id).rowcount
    if left:
        tx.run("DELETE FROM rank_counts WHERE table_id = ?", table_id)
        tx.run("DELETE FROM score_tables WHERE id = ?", table_id)
    return 2 + budget - left


def _advance(tx: Transaction, count: Count, budget: int) -> int:
    """Take a count further, and finish it if it catches up. Returns the work done."""
    spent = 0
    steps = _days if count.ladder == DAILY_LADDER.name else _games
    for cost, further in steps(tx, count, budget):
        count = further
        if (spent := spent + cost) >= budget:
            _store(tx, count, is_behind=True)
            return spent
    contest = contests.get(tx, count.contest_id) if count.contest_id else None
    if contest and contest.is_closed and contest.kind != ContestKind.DAY and not count.is_crowned:
        scoring.crown(tx, count.id, contest, standings.every_ladder(tx.games)[count.ladder])
        count = count._replace(is_crowned=True)
    if count.state == CountState.BUILDING:
        _retire(tx, count.table, CountState.LIVE)
    _store(tx, count._replace(state=CountState.LIVE), is_behind=False)
    return spent


def _store(tx: Transaction, count: Count, *, is_behind: bool) -> None:
    tx.run(
        "UPDATE score_tables SET (state, counted_to, counted_player, opening_from, is_crowned,"
        " is_behind) = (?, ?, ?, ?, ?, ?) WHERE id = ?",
        *(*count[3:], is_behind, count.id),
    )


def _opening(tx: Transaction, count: Count) -> Generator[tuple[int, Count], None, Count]:
    """Opening balances go in after all that came before the upgrade, and before all since."""
    while count.opening_from is not None:
        following = balances.bring_in(tx, count.table, count.id, count.opening_from)
        count = count._replace(opening_from=following)
        yield 0 if following is None else balances.AT_A_TIME, count
    return count


def _games(tx: Transaction, count: Count, budget: int) -> Iterator[tuple[int, Count]]:
    """Adds the games that are next, giving the cost of each and the count after it."""
    ranked_by = standings.every_ladder(tx.games)[count.ladder].ranked_by
    contest = contests.get(tx, count.contest_id) if count.ladder == OWN_LADDER.name else None
    is_of_entrants = contest and not contest.games
    values: tuple[object, ...] = (count.contest_id, count.ladder)
    source = "results WHERE contest_id = ? AND ladder = ? AND id > ? ORDER BY id"
    if is_of_entrants:
        source = (
            "event_results JOIN results ON id = result_id"
            " WHERE event_results.contest_id = ? AND result_id > ? ORDER BY result_id"
        )
        values = (count.contest_id,)
    elif count.ladder == CUP_LADDER.name:
        source = (
            "results WHERE is_cup AND is_cup = 1 AND ? IN (0, contest_id) AND id > ? ORDER BY id"
        )
        values = (count.contest_id,)
    elif count.contest_id == ALL_TIME:
        source, values = "results WHERE ladder = ? AND id > ? ORDER BY id", (count.ladder,)
    # The budget runs out before these do, so no game is ever cut in two.
    most = budget + MOST_RESULTS_A_GAME
    rows = tx.rows(
        f"SELECT {_RESULT_SQL} FROM {source} LIMIT ?", *values, int(count.counted_to), most
    )
    for _, results in groupby(map(Result._make, rows), lambda result: result.match_id):
        game = list(results)
        if game[0].serial:
            count = yield from _opening(tx, count)
        if is_of_entrants:
            scoring.add_game_between_entrants(tx, count.id, game)
        elif contest:
            scoring.add_contest_game(tx, count.id, game[0], contest)
        elif count.ladder == CUP_LADDER.name:
            scoring.add_cup_game(tx, count.id, game)
        else:
            scoring.add_game(tx, count.table, count.id, game, ranked_by)
        count = count._replace(counted_to=game[-1].id)
        yield len(game) * (RATED_RESULT_COST if ranked_by is RankedBy.RATING else 1), count
    yield from _opening(tx, count)


def _days(tx: Transaction, count: Count, budget: int) -> Iterator[tuple[int, Count]]:
    """As `_games`, for the days of the Daily that have closed. A large day takes several steps."""
    most = 1 + budget // DAILY_PLAYER_COST
    while days := contests.where(
        tx,
        f"kind = 'day' AND begins_at {'>' if count.counted_player is None else '>='} ?"
        " AND +is_closed AND ? IN (season_id, 0) ORDER BY begins_at LIMIT 1",
        *(count.counted_to, count.contest_id),
    ):
        if tx.value("SELECT shares_places FROM contests WHERE id = ?", days[0].id):
            count = yield from _opening(tx, count)
        added = scoring.add_day(tx, count.table, count.id, days[0], count.counted_player or 0, most)
        last_player = added[-1] if len(added) == most else None
        count = count._replace(counted_to=days[0].begins_at, counted_player=last_player)
        yield 2 + len(added) * DAILY_PLAYER_COST, count
    yield from _opening(tx, count)


# Checking


def differences(tx: Transaction) -> Iterator[ScoreTable]:
    """The tables that differ from a fresh count. It is for a query, and writes nothing to the file.

    Temporary tables hide those of the same names, so the same steps count into them.
    """
    tables = in_counting_order(every_table(tx))
    for kind, sql in tx.rows(
        "SELECT type, sql FROM sqlite_master WHERE sql NOT NULL"
        f" AND tbl_name IN ({', '.join('?' * len(READINGS))}) ORDER BY type != 'table'",
        *READINGS,
    ):
        if kind == "index":
            tx.run(sql.replace("INDEX ", "INDEX temp.", 1))
        else:
            tx.run(sql.replace(" ", " TEMP ", 1))
    with progress.stage("Counting the score tables", len(tables)) as counting:
        for table in counting.each(tables):
            count_now(tx, table)
            if _contents(tx, "temp", table) != _contents(tx, "main", table):
                yield table


def count_now(tx: Transaction, table: ScoreTable) -> None:
    """Count a whole table afresh in one go. It is for when nobody is waiting for the lock."""
    _retire(tx, table, CountState.BUILDING)
    tx.insert("score_tables", **table._asdict(), state=CountState.BUILDING)
    while building := _counts(tx, table, CountState.BUILDING):
        _advance(tx, building[0], 20 * SLICE)


def _contents(tx: Transaction, schema: str, table: ScoreTable) -> list[list[object]]:
    query = (
        f"SELECT id FROM {schema}.score_tables WHERE (ladder, contest_id, state) = (?, ?, 'live')"
    )
    table_id = tx.value(query, *table) or 0
    return [
        [
            row[skipped:]
            for row in tx.rows(f"SELECT * FROM {schema}.{name} WHERE table_id = ? {rest}", table_id)
        ]
        for name, skipped, rest in (
            ("standings", 1, "ORDER BY player_id"),
            ("rank_counts", 1, "AND players ORDER BY ranking"),
            ("news", 2, "ORDER BY id"),
        )
    ]
