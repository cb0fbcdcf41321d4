"""The sysop striking results out of the score tables."""

from door.core.plugin import Ladder, RankedBy
from door.scores import ratings, seasons, standings
from door.scores.standings import KEY_SQL, PROVISIONAL, ScoreTable
from door.store.transaction import Transaction


def strike(tx: Transaction, game: str, player_id: int, season: int) -> None:
    for ladder in tx.games[game].ladders:
        by_best_game = ladder.ranked_by is RankedBy.BEST_GAME
        (_strike_best if by_best_game else _strike_all)(tx, ladder, player_id, season)
    standings.announce_change(tx)


def _strike_best(tx: Transaction, ladder: Ladder, player_id: int, season: int) -> None:
    """Their next best takes its place."""
    best = tx.value(
        f"SELECT game_id FROM standings WHERE {KEY_SQL}", ladder.name, season, player_id
    )
    tx.run("UPDATE results SET is_struck = 1 WHERE id = ?", best)
    for affected in {tx.value("SELECT season FROM results WHERE id = ?", best), seasons.ALL_TIME}:
        key = (*ScoreTable(ladder.name, affected), player_id)
        tx.run(f"DELETE FROM standings WHERE {KEY_SQL}", *key)
        tx.run(
            "INSERT INTO standings"
            " (ladder, season, player_id, score, game_id, scored_at, coached, games)"
            " SELECT ladder, ?, player_id, score, id, ended_at, coached, count(*) OVER ()"
            " FROM results WHERE ladder = ? AND ? IN (0, season) AND player_id = ?"
            " AND NOT is_struck ORDER BY score DESC, id LIMIT 1",
            affected,
            *key,
        )


def _strike_all(tx: Transaction, ladder: Ladder, player_id: int, season: int) -> None:
    """An all-time rating cannot be unwound."""
    theirs, values = "ladder = ? AND player_id = ?", (ladder.name, player_id)
    tx.run(f"UPDATE results SET is_struck = 1 WHERE {theirs} AND ? IN (0, season)", *values, season)
    remaining = (
        "results WHERE results.player_id = standings.player_id"
        " AND results.ladder = standings.ladder"
        " AND standings.season IN (0, results.season) AND NOT is_struck"
    )
    tx.run(
        f"DELETE FROM standings WHERE {theirs} AND NOT EXISTS (SELECT 1 FROM {remaining})", *values
    )
    tx.run(
        "UPDATE standings SET (games, wins, master_wins, best_turn) ="
        " (SELECT count(*), sum(has_won), sum(beat_master), max(results.best_turn)"
        f" FROM {remaining}) WHERE {theirs}",
        *values,
    )
    if ladder.ranked_by is RankedBy.WINS:
        tx.run(f"UPDATE standings SET score = wins WHERE {theirs}", *values)
    else:
        tx.run(
            f"UPDATE standings SET score = score - ? WHERE {theirs} AND games < ? AND score > ?",
            *(PROVISIONAL, *values, ratings.GAMES_TO_ESTABLISH, -PROVISIONAL // 2),
        )
