"""Lists of matches, for a player and for the sysop."""

from door.matches import storage, summaries
from door.matches.match import Match
from door.store.transaction import Transaction

_OWN_SQL = "FROM seats WHERE player_id = ?"


def of_player(tx: Transaction, player_id: int, start: int, most: int) -> tuple[list[Match], int]:
    """Some of their matches, the unfinished first and then the newest; and how many they have."""
    unfinished = [one.match_id for one in summaries.unfinished(tx, player_id)]
    resigned = tx.rows(
        f"SELECT match_id {_OWN_SQL} AND ended_at IS NULL AND has_resigned", player_id
    )
    challenges = [match_id for match_id, _, _ in summaries.open_challenges(tx, player_id)]
    first = unfinished + challenges + [match_id for (match_id,) in resigned]
    shown = first[start : start + most]
    matches = list(storage.each_readable(tx, shown))
    matches += finished(tx, player_id, most - len(shown), max(0, start - len(first)))
    return matches, len(first) + tx.value(
        f"SELECT count(*) {_OWN_SQL} AND ended_at NOT NULL", player_id
    )


def finished(tx: Transaction, player_id: int | None, most: int = -1, start: int = 0) -> list[Match]:
    """The newest first. With no player, everybody's."""
    if player_id is None:
        query = (
            "SELECT match_id FROM results GROUP BY 1 ORDER BY max(ended_at) DESC, 1 DESC"
            " LIMIT ? OFFSET ?"
        )
        return list(storage.readable(tx, query, most, start))
    query = (
        f"SELECT match_id {_OWN_SQL} AND ended_at NOT NULL"
        " ORDER BY ended_at DESC, match_id DESC LIMIT ? OFFSET ?"
    )
    return list(storage.readable(tx, query, player_id, most, start))
