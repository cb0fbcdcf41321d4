"""The database's format: recognising it, and bringing an older one up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from door import shipped
from door.errors import DoorError

APPLICATION_ID = int.from_bytes(b"Dice")
# A released migration is never edited. `user_version` counts those that a file has had.
MIGRATIONS = (
    "001_players_and_groan.sql",
    "002_zilch.sql",
    "003_reviews.sql",
    "004_leagues_and_keys.sql",
    "005_matches.sql",
    "006_contests_and_news.sql",
    "007_post_and_friends.sql",
    "008_sessions.sql",
    "009_board_leaders.sql",
    "010_keeping_order.sql",
    "011_rank_counts.sql",
    "012_head_counts.sql",
    "013_access.sql",
    "014_record.sql",
    "015_screens.sql",
    "016_playing_apart.sql",
    "017_inhabited.sql",
    "018_house_rules.sql",
)


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def require_known(db: sqlite3.Connection, path: Path) -> None:
    application, found, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and tables:
        raise DoorError(f"{path} is another program's database, and was left untouched.")
    if found > len(MIGRATIONS):
        raise DoorError(
            f"{path} is from a newer version of dicedoor (format {found}; this one reads up to "
            f"{len(MIGRATIONS)}) and was left untouched. Upgrade dicedoor."
        )


@contextmanager
def changing(db: sqlite3.Connection) -> Iterator[None]:
    """A transaction in which a table can be rebuilt without taking the rows that refer to it."""
    db.execute("PRAGMA foreign_keys = OFF")
    try:
        db.execute("BEGIN IMMEDIATE")
        yield
        db.commit()
    finally:
        db.rollback()
        db.execute("PRAGMA foreign_keys = ON")


def migrate(db: sqlite3.Connection) -> None:
    """Apply the migrations that are missing, inside `changing`."""
    for name in MIGRATIONS[version(db) :]:
        script = shipped.data() / "migrations" / name
        for statement in _statements(script.read_text(encoding="utf-8")):
            db.execute(statement)
        if script.with_suffix(".py").exists():
            import_module(f"door.data.migrations.{script.stem}").migrate(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _statements(script: str) -> Iterator[str]:
    """One at a time, because `executescript` would commit the open transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
