"""Finished matches stop keeping names among their last reports, where `forget` missed some."""

import json
import sqlite3
from contextlib import suppress


def migrate(db: sqlite3.Connection) -> None:
    query = "SELECT id, recent FROM matches WHERE phase = 'over' AND game != 'groan'"
    for match_id, recent in db.execute(query).fetchall():
        with suppress(ValueError, LookupError, TypeError):  # `check` reports a damaged match.
            reports = json.loads(recent)
            if len(nameless := [report for report in reports if not report[1]]) < len(reports):
                kept = json.dumps(nameless, separators=(",", ":"))
                db.execute("UPDATE matches SET recent = ? WHERE id = ?", (kept, match_id))
