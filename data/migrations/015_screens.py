"""Somebody who has finished a game needs no tips in it."""

import json
import sqlite3


def migrate(db: sqlite3.Connection) -> None:
    played: dict[int, list[str]] = {}
    for player_id, game in db.execute(
        "SELECT DISTINCT player_id, game FROM results JOIN matches ON matches.id = match_id"
    ):
        played.setdefault(player_id, []).append(game)
    for player_id, stored in db.execute("SELECT id, options FROM players").fetchall():
        options = json.loads(stored) | {"learned": sorted(played.get(player_id, ()))}
        options.pop("is_spelt_in_full", None)
        db.execute("UPDATE players SET options = ? WHERE id = ?", (json.dumps(options), player_id))
