"""The score tables, which leave out banned players.

Triggers keep count of how many players hold each score. So a rank is a sum over the scores above
it, and costs about the same however many players there are.
"""

import math
import os
from collections.abc import Sequence
from typing import NamedTuple

from door.core.plugin import Games, Ladder, RankedBy
from door.store.transaction import Transaction

TOPIC = "standings"
PROVISIONAL = 100_000  # Such a rating is stored this much lower, and so ranks below the rest.


class Standing(NamedTuple):
    rank: int
    player_id: int
    name: str
    score: int
    scored_at: float
    games: int
    wins: int
    best_turn: int
    coached: bool
    master_wins: int
    is_provisional: bool


class ScoreTable(NamedTuple):
    """One ladder in one season."""

    ladder: str
    season: int


IS_PROVISIONAL_SQL = f"score < -{PROVISIONAL // 2}"
KEY_SQL = "(ladder, season, player_id) = (?, ?, ?)"
_SELECT = (
    f"SELECT player_id, label, score + {PROVISIONAL} * ({IS_PROVISIONAL_SQL}), scored_at,"
    f" games, wins, best_turn, coached, master_wins, {IS_PROVISIONAL_SQL}"
    " FROM standings CROSS JOIN players ON players.id = player_id AND NOT is_banned"
    " WHERE ladder = ? AND season = ?"
)
_COUNTS = "score_counts WHERE ladder = ? AND season = ?"
_LISTED = "listed_standings WHERE ladder = ? AND season = ?"


def ladders(games: Games) -> dict[str, Ladder]:
    return {ladder.name: ladder for game in games.values() for ladder in game.ladders}


def announce_change(tx: Transaction) -> None:
    """Names the process, as it is the one to rewrite the bulletins."""
    tx.broadcast(TOPIC, os.getpid())


def size(tx: Transaction, table: ScoreTable) -> int:
    return tx.value(f"SELECT sum(players) FROM {_COUNTS}", *table) or 0


def page(tx: Transaction, table: ScoreTable, start: int = 0, most: int = -1) -> list[Standing]:
    """The standings from the one after the first `start`."""
    score, ties_skipped = _score_at(tx, table, start)
    # The inner query steps over ties in the index alone; "+" keeps the outer one off that index.
    rows = tx.rows(
        f"{_SELECT} AND player_id IN (SELECT player_id FROM {_LISTED} AND score <= ?"
        " ORDER BY score DESC, game_id, player_id LIMIT ? OFFSET ?)"
        " ORDER BY +score DESC, game_id, player_id",
        *(*table, *table, score, most, ties_skipped),
    )
    return [Standing(rank, *row) for rank, row in enumerate(rows, start + 1)]


def _score_at(tx: Transaction, table: ScoreTable, index: int) -> tuple[int, int]:
    """The score in that row, and how many rows above it have the same. It is found by halves."""
    low, high = (
        tx.value(f"SELECT {end}(score) FROM {_COUNTS}", *table) or 0 for end in ("min", "max")
    )
    while low < high:
        middle = (low + high) // 2
        if (above := _players_between(tx, table, middle, high)) > index:
            low = middle + 1
        else:
            high, index = middle, index - above
    return high, index


def _players_between(tx: Transaction, table: ScoreTable, above: int, up_to: float) -> int:
    query = f"SELECT sum(players) FROM {_COUNTS} AND score > ? AND score <= ?"
    return tx.value(query, *table, above, up_to) or 0


def of_player(tx: Transaction, table: ScoreTable, player_id: int) -> Standing | None:
    return next(iter(of_players(tx, table, [player_id])), None)


def of_players(tx: Transaction, table: ScoreTable, player_ids: Sequence[int]) -> list[Standing]:
    """The best first, so that no score is added up twice."""
    found, higher, last_score = [], 0, math.inf
    for score, game_id, player_id in tx.rows(
        f"SELECT score, game_id, player_id FROM {_LISTED}"
        f" AND player_id IN ({', '.join('?' * len(player_ids))})"
        " ORDER BY +score DESC, game_id, player_id",
        *(*table, *player_ids),
    ):
        higher += _players_between(tx, table, score, last_score)
        last_score = score
        earlier = tx.value(
            f"SELECT count(*) FROM {_LISTED} AND score = ? AND (game_id, player_id) < (?, ?)",
            *(*table, score, game_id, player_id),
        )
        row = tx.row(f"{_SELECT} AND player_id = ?", *table, player_id)
        found.append(Standing(higher + earlier + 1, *row))
    return found


def just_above(tx: Transaction, table: ScoreTable, standing: Standing) -> Standing | None:
    """Whom the player must pass next."""
    if standing.rank == 1:
        return None
    score, *order = tx.row(
        f"SELECT score, game_id, player_id FROM standings WHERE {KEY_SQL}",
        *(*table, standing.player_id),
    )
    row = tx.row(
        f"{_SELECT} AND score = ? AND (game_id, player_id) < (?, ?)"
        " ORDER BY game_id DESC, player_id DESC LIMIT 1",
        *(*table, score, *order),
    ) or tx.row(
        f"{_SELECT} AND score > ? ORDER BY score, game_id DESC, player_id DESC LIMIT 1",
        *(*table, score),
    )
    return Standing(standing.rank - 1, *row)


def excerpt(
    tx: Transaction, table: ScoreTable, start: int, most: int, player_id: int
) -> tuple[list[Standing], int, Standing | None]:
    """A page, the table's size, and one player's line."""
    return page(tx, table, start, most), size(tx, table), of_player(tx, table, player_id)


def ranked(ladder: Ladder, rows: list[Standing]) -> list[Standing]:
    """A table of wins leaves out those who have none."""
    return [row for row in rows if row.wins] if ladder.ranked_by is RankedBy.WINS else rows


def table_topic(table: ScoreTable) -> str:
    return f"table {table.ladder} {table.season}"


def add_points(
    tx: Transaction,
    table: ScoreTable,
    player_id: int,
    points: int,
    order: int,
    *,
    has_won: bool = False,
) -> None:
    """To a table of totals. Of two that are equal, the one reached at the lower `order` leads."""
    tx.run(
        "INSERT INTO standings (ladder, season, player_id, score, game_id, scored_at, wins, games)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, 1) ON CONFLICT (ladder, season, player_id) DO UPDATE SET"
        " score = score + excluded.score, wins = wins + excluded.wins, games = games + 1,"
        " game_id = excluded.game_id, scored_at = excluded.scored_at",
        *(*table, player_id, points, order, tx.now, has_won),
    )
    tx.broadcast(table_topic(table))
