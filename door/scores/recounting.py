"""Working a player's standings out again, after the sysop has struck or moved their results."""

from door.core.plugin import Ladder, RankedBy
from door.scores import ratings, standings
from door.scores.standings import IS_PROVISIONAL_SQL, KEY_SQL, PROVISIONAL
from door.store.transaction import Transaction

_THEIRS = "ladder = ? AND player_id = ?"
_RESULTS = (
    "results WHERE results.player_id = standings.player_id AND results.ladder = standings.ladder"
    " AND standings.season IN (0, results.season) AND NOT is_struck"
)


def strike(tx: Transaction, game: str, player_id: int, season: int) -> None:
    """Their best game, so that the next best takes its place; or else all of that season's."""
    for ladder in tx.games[game].ladders:
        if ladder.ranked_by is RankedBy.BEST_GAME:
            struck = f"id = (SELECT game_id FROM standings WHERE {KEY_SQL})"
        else:
            struck = "ladder = ? AND ? IN (0, season) AND player_id = ?"
        tx.run(f"UPDATE results SET is_struck = 1 WHERE {struck}", ladder.name, season, player_id)
        recount(tx, ladder, player_id)
    standings.announce_change(tx)


def recount(tx: Transaction, ladder: Ladder, player_id: int) -> None:
    """In every season. A rating cannot be unwound, so only its provisional mark can change."""
    theirs = (ladder.name, player_id)
    tx.run(
        f"DELETE FROM standings WHERE {_THEIRS} AND NOT EXISTS (SELECT 1 FROM {_RESULTS})", *theirs
    )
    tx.run(
        "UPDATE standings SET (games, wins, master_wins, best_turn) ="
        " (SELECT count(*), sum(has_won), sum(beat_master), max(results.best_turn)"
        f" FROM {_RESULTS}) WHERE {_THEIRS}",
        *theirs,
    )
    score = {
        RankedBy.BEST_GAME: "(score, game_id, scored_at, coached) ="
        " (SELECT results.score, id, ended_at, results.coached"
        f" FROM {_RESULTS} ORDER BY results.score DESC, id LIMIT 1)",
        RankedBy.WINS: "score = wins",
        RankedBy.RATING: f"score = score + {PROVISIONAL}"
        f" * (({IS_PROVISIONAL_SQL}) - (games < {ratings.GAMES_TO_ESTABLISH}))",
    }[ladder.ranked_by]
    tx.run(f"UPDATE standings SET {score} WHERE {_THEIRS}", *theirs)
