"""Copying the database while it is in use, and putting a copy back."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from door import files
from door.errors import DoorError
from door.store import database, schema
from door.store.transaction import Transaction

AUTOMATIC_BACKUPS_KEPT = 20


def new_path(data_dir: Path, occasion: str) -> Path:
    directory = data_dir / "backups"
    with _naming_the_file(directory):
        files.make_directory(directory)
    stem = f"{time.strftime('%Y%m%d-%H%M%S')}-{occasion}"
    names = (f"{stem}-{number}.db" if number > 1 else f"{stem}.db" for number in count(1))
    return next(directory / name for name in names if not (directory / name).exists())


def back_up(tx: Transaction, destination: Path) -> None:
    """One snapshot, however many commits come while it is being copied."""
    copy_to(tx.db, destination)


def copy_to(db: sqlite3.Connection, destination: Path) -> None:
    if destination.exists():
        raise DoorError(f"{destination} exists already, and was left alone. Choose another name.")
    db.execute("SAVEPOINT snapshot")
    try:
        db.execute("SELECT count(*) FROM sqlite_master").fetchall()  # Takes the snapshot.
        with _draft_for(destination) as draft:
            _copy(db, draft)
    finally:
        if db.in_transaction:
            db.execute("RELEASE snapshot")


def set_log_aside(path: Path) -> None:
    """For a write-ahead log whose database has gone. It would damage the one now at `path`."""
    log, index = database.companions(path)
    with _naming_the_file(log):
        if log.exists() and log.stat().st_size:
            log.rename(database.companions(new_path(path.parent, "stray"))[0])
        log.unlink(missing_ok=True)
        index.unlink()


def prune_automatic(directory: Path) -> None:
    for old in sorted(directory.glob("*-before-*.db"))[:-AUTOMATIC_BACKUPS_KEPT]:
        old.unlink(missing_ok=True)


def restore(source: Path, data_dir: Path) -> Path | None:
    """Returns where the database that was there has been put. Nobody else may have it open."""
    database.require_recent_sqlite()
    path = data_dir / database.FILE_NAME
    with _draft_for(path) as draft:
        _copy_if_sound(source, draft)
        with closing(sqlite3.connect(draft)) as db, db:
            db.execute("DELETE FROM calls")
            db.execute("DELETE FROM processes")
        # Moved, not copied, as it may be too damaged to read. Its log must go with it.
        aside = new_path(data_dir, "replaced")
        old_files, new_files = ((name, *database.companions(name)) for name in (path, aside))
        for old, new in zip(old_files, new_files, strict=True):
            if old.exists():
                old.rename(new)
    return aside if aside.exists() else None


def _copy_if_sound(source: Path, draft: Path) -> None:
    if not source.is_file():
        raise DoorError(f"There is no file {source}. Backups are usually in backups/.")
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as db:
            schema.require_known(db, source)
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok" or not schema.version(db):
                raise sqlite3.DatabaseError("it is empty or damaged")
            _copy(db, draft)
    except sqlite3.Error as error:
        raise DoorError(f"Cannot restore {source}: {error}. Nothing was changed.") from error


def _copy(source: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # So that the copy is one file.


@contextmanager
def _draft_for(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with _naming_the_file(path):
        draft.touch(files.PRIVATE)
        try:
            files.share(draft)
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _naming_the_file(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise DoorError(
            f"Cannot write {path}: {cause}. Check its directory and the disk."
        ) from error
