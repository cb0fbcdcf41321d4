"""A file from release 1.1 or earlier still has its old tables staged, and they need par too."""

import sqlite3


def migrate(db: sqlite3.Connection) -> None:
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'staged_standings'").fetchone():
        db.execute("ALTER TABLE staged_standings ADD COLUMN par INTEGER NOT NULL DEFAULT 0")
        db.execute("CREATE INDEX temp.old_contests_by_id ON old_contests (id)")
        db.execute(
            "UPDATE staged_standings SET par = (SELECT par FROM old_contests WHERE id = contest_id)"
            " WHERE contest_id IN (SELECT id FROM old_contests WHERE par NOT NULL)"
        )
    db.execute("DROP TABLE old_contests")
