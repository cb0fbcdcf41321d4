"""Who was away from a table moves out of Zilch's state of format 1. It imports no game."""

import json
import sqlite3
import unicodedata
from contextlib import suppress

TURNS_TO_COUNT = 3


def migrate(db: sqlite3.Connection) -> None:
    for player_id, label in db.execute(
        "SELECT id, label FROM players WHERE NOT is_gone"
    ).fetchall():
        folded = unicodedata.normalize("NFKC", label).casefold()
        db.execute("UPDATE players SET folded_label = ? WHERE id = ?", (folded, player_id))
    query = "SELECT id FROM matches WHERE game = 'zilch' AND state NOT NULL"
    for (match_id,) in db.execute(query).fetchall():
        with suppress(ValueError, LookupError, TypeError):  # `check` reports a damaged match.
            _move_attendance(db, match_id)


def _move_attendance(db: sqlite3.Connection, match_id: int) -> None:
    query = "SELECT state, opening FROM matches WHERE id = ?"
    now, at_first = map(_attendance, db.execute(query, (match_id,)).fetchone())
    is_usual = not any(any(seat[2:]) for seat in at_first)
    db.execute(
        "UPDATE matches SET attendance = ?, opening_attendance = ? WHERE id = ?",
        (_compact(now), "" if is_usual else _compact(at_first), match_id),
    )
    for place, *_, was_passed, has_resigned, turns, has_left_early in now:
        is_early = has_left_early or (was_passed and turns < TURNS_TO_COUNT)
        db.execute(
            "UPDATE results SET has_forfeited = ? AND NOT has_won, has_left_early = ?"
            " WHERE match_id = ? AND +player_id ="
            " (SELECT player_id FROM seats WHERE (match_id, place) = (?, ?))",
            (has_resigned or was_passed, is_early, match_id, match_id, place),
        )


def _attendance(state: str) -> list[list[int]]:
    """For each place: it, whether a person has it, and then all that follows their best turn."""
    return [[*tally[:2], *tally[6:]] for tally in json.loads(state)[0]]


def _compact(attendance: list[list[int]]) -> str:
    return json.dumps(attendance, separators=(",", ":"))
