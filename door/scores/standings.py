"""The score tables. Reading one costs about the same however many players it holds."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from door.core.plugin import Games, Ladder, RankedBy
from door.store.transaction import Transaction

TOPIC = "standings"
BAND_MASK = 63  # As in the triggers that keep band_counts.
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


_IS_PROVISIONAL = f"score < -{PROVISIONAL // 2}"
KEY_SQL = "(ladder, season, player_id) = (?, ?, ?)"
_SELECT = (
    f"SELECT player_id, label, score + {PROVISIONAL} * ({_IS_PROVISIONAL}), scored_at, games, wins,"
    f" best_turn, coached, master_wins, {_IS_PROVISIONAL}"
    " FROM standings JOIN players ON players.id = player_id WHERE ladder = ? AND season = ?"
)
_COUNTS = "score_counts WHERE ladder = ? AND season = ?"
_BANDS = "band_counts WHERE ladder = ? AND season = ?"
_SAME_SCORE = "standings WHERE ladder = ? AND season = ? AND score = ?"


def ladders(games: Games) -> dict[str, Ladder]:
    return {ladder.name: ladder for game in games.values() for ladder in game.ladders}


def announce_change(tx: Transaction) -> None:
    """Names the process, as it is the one to rewrite the bulletins."""
    tx.broadcast(TOPIC, os.getpid())


def size(tx: Transaction, table: ScoreTable) -> int:
    return tx.value(f"SELECT sum(players) FROM {_BANDS}", *table) or 0


def page(tx: Transaction, table: ScoreTable, start: int = 0, most: int = -1) -> list[Standing]:
    """The standings from the one after the first `start`."""
    bands = tx.run(f"SELECT top, players FROM {_BANDS} ORDER BY top DESC", *table)
    top, skipping = _skip(bands, start)
    scores = tx.run(
        f"SELECT score, players FROM {_COUNTS} AND score <= ? ORDER BY score DESC", *table, top
    )
    score, skipping = _skip(scores, skipping)
    # The inner query steps over ties in the index alone; "+" keeps the outer one off that index.
    rows = tx.rows(
        f"{_SELECT} AND player_id IN (SELECT player_id FROM standings"
        " WHERE ladder = ? AND season = ? AND score <= ?"
        " ORDER BY score DESC, game_id, player_id LIMIT ? OFFSET ?)"
        " ORDER BY +score DESC, game_id, player_id",
        *(*table, *table, score, most, skipping),
    )
    return [Standing(rank, *row) for rank, row in enumerate(rows, start + 1)]


def _skip(groups: Iterable[tuple[int, int]], players: int) -> tuple[int | None, int]:
    """Go past that many players: the group then reached, and how many of it are still to pass.

    Past the end the group is None, which matches no row in SQL.
    """
    for group, count in groups:
        if count > players:
            return group, players
        players -= count
    return None, 0


def of_player(tx: Transaction, table: ScoreTable, player_id: int) -> Standing | None:
    held = tx.row(
        f"SELECT score, game_id FROM standings WHERE {KEY_SQL}",
        *table,
        player_id,
    )
    if held is None:
        return None
    score, game_id = held
    top = score | BAND_MASK
    higher = tx.value(
        f"SELECT sum(players) FROM (SELECT players FROM {_BANDS} AND top > ?"
        f" UNION ALL SELECT players FROM {_COUNTS} AND score > ? AND score <= ?)",
        *(*table, top, *table, score, top),
    )
    earlier = tx.value(
        f"SELECT count(*) FROM {_SAME_SCORE} AND (game_id, player_id) < (?, ?)",
        *table,
        score,
        game_id,
        player_id,
    )
    row = tx.row(f"{_SELECT} AND player_id = ?", *table, player_id)
    return Standing((higher or 0) + earlier + 1, *row)


def just_above(tx: Transaction, table: ScoreTable, standing: Standing) -> Standing | None:
    """Whom the player must pass next."""
    if standing.rank == 1:
        return None
    query = f"SELECT score, game_id, player_id FROM standings WHERE {KEY_SQL}"
    score, *order = tx.row(query, *table, standing.player_id)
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
