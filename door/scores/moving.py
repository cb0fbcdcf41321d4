"""Moving a merged player's finished games to the player whom they have become.

It is done a few at a time. What one person cannot have twice is set aside: a game against their
other self, and a second go at a Daily or at one game of an event.
"""

from door.scores import record
from door.scores.record import SetAside
from door.scores.standings import ScoreTable
from door.store.transaction import Transaction

GAMES_AT_A_TIME = 400


def is_under_way(tx: Transaction) -> bool:
    return bool(tx.row("SELECT 1 FROM players WHERE has_games_to_move"))


def begin(tx: Transaction, from_id: int, into_id: int) -> None:
    tx.run("UPDATE players SET has_games_to_move = 1 WHERE id = ?", from_id)
    # Two old ratings cannot be added up, so then it is counted afresh from both sets of games.
    tx.run(
        "DELETE FROM opening_balances WHERE player_id = ? AND (mu OR sigma) AND ladder IN"
        " (SELECT ladder FROM results WHERE player_id = ? AND is_rated AND NOT serial)",
        *(from_id, into_id),
    )
    tx.run("UPDATE opening_balances SET player_id = ? WHERE player_id = ?", into_id, from_id)


def move_some_games(tx: Transaction) -> set[ScoreTable]:
    """Move one batch. After a player's last game, it returns the tables to count afresh."""
    from_id, into_id = tx.row("SELECT id, merged_into FROM players WHERE has_games_to_move")
    some = tx.rows(
        "SELECT id, match_id FROM results WHERE player_id = ? AND set_aside IS NOT ? LIMIT ?",
        *(from_id, SetAside.OWN_OPPONENT, GAMES_AT_A_TIME),
    )
    if not into_id:  # They have been forgotten since the merge, so nothing is moved.
        some = []
    for result_id, match_id in some:
        theirs = tx.rows(
            "SELECT id FROM seats CROSS JOIN players ON id = player_id"
            " WHERE match_id = ? AND coalesce(merged_into, id) = ?",
            *(match_id, into_id),
        )
        if len(theirs) > 1:
            for (player_id,) in theirs:
                update = "UPDATE results SET set_aside = ? WHERE match_id = ? AND +player_id = ?"
                tx.run(update, SetAside.OWN_OPPONENT, match_id, player_id)
        else:
            tx.run("UPDATE results SET player_id = ? WHERE id = ?", into_id, result_id)
            tx.run(
                "UPDATE seats SET player_id = ? WHERE match_id = ? AND +player_id = ?",
                into_id,
                match_id,
                from_id,
            )
    if len(some) == GAMES_AT_A_TIME:
        return set()
    tx.run("UPDATE players SET has_games_to_move = 0 WHERE id = ?", from_id)
    _set_games_against_earlier_selves_aside(tx, into_id or from_id)
    _set_second_goes_aside(tx, into_id or from_id)
    return record.tables_of(tx, "player_id IN (?, ?)", from_id, into_id)


def _set_games_against_earlier_selves_aside(tx: Transaction, player_id: int) -> None:
    """Results that an earlier merge set aside are not moved, but this player may have met them."""
    tx.run(
        "UPDATE results SET set_aside = ?2 WHERE +player_id = ?1 AND match_id IN"
        " (SELECT match_id FROM players CROSS JOIN results ON player_id = players.id"
        "  WHERE merged_into = ?1 AND +set_aside = ?2)",
        *(player_id, SetAside.OWN_OPPONENT),
    )


def _set_second_goes_aside(tx: Transaction, player_id: int) -> None:
    """Of two goes, the one that began first counts, even if it is unfinished."""
    first: dict[tuple[int, int], int] = {}
    for match_id, contest_id, game_number in tx.rows(
        "SELECT id, contest_id, game_number FROM seats CROSS JOIN matches ON id = match_id"
        " WHERE player_id = ? AND contest_id NOT NULL AND NOT EXISTS (SELECT 1 FROM results"
        " WHERE results.match_id = matches.id AND set_aside = ?) ORDER BY +id",
        *(player_id, SetAside.SECOND_GO),
    ):
        if first.setdefault((contest_id, game_number), match_id) != match_id:
            update = "UPDATE results SET set_aside = ? WHERE match_id = ?"
            tx.run(update, SetAside.SECOND_GO, match_id)
