"""Copying the database while it is in use, and putting a copy back."""

import logging
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from door import atomic_write, files, progress
from door.errors import DoorError
from door.store import database, schema
from door.store.transaction import Transaction
from door.system import stopping

PAGES_AT_A_TIME = 1024


class CannotWrite(DoorError):
    """It is the copy's place that is at fault, so another may do."""


def new_path(data_dir: Path, occasion: str) -> Path:
    directory = data_dir / database.BACKUPS
    with _naming_the_file(directory):
        files.make_directory(directory)
    return new_path_in(directory, occasion)


def new_path_in(directory: Path, occasion: str) -> Path:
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
        source = Path(db.execute("PRAGMA database_list").fetchone()[2])
        with _draft_for(destination, source.parent) as draft:
            _copy(db, draft)
            files.put_in_place(draft, destination)
    finally:
        if db.in_transaction:
            db.execute("RELEASE snapshot")


def copy_without_writing(source: Path, destination: Path) -> None:
    """From a disk that is full or read-only, which is when a copy is most wanted."""
    with ExitStack() as held:
        try:
            held.enter_context(files.holding(source.parent, alone=True))
            is_alone = True
        except files.DirectoryInUse:  # Others may reach it by a mount that can be written.
            held.enter_context(files.holding(source.parent))
            is_alone = False
        db = held.enter_context(database.opened_to_read(source, is_at_rest=is_alone))
        schema.require_known(db, source)
        copy_to(db, destination)


def set_log_aside(path: Path) -> None:
    """For a write-ahead log whose database has gone. It would damage the one now at `path`."""
    log, index = database.companions(path)
    with _naming_the_file(log):
        if log.exists() and log.stat().st_size:
            log.rename(database.companions(new_path(path.parent, "stray"))[0])
        log.unlink(missing_ok=True)
        index.unlink(missing_ok=True)


@contextmanager
def working_copy(source: Path, path: Path) -> Iterator[Path]:
    """A checked copy, hidden beside `path`. It is gone afterwards, unless it is put in place."""
    database.require_recent_sqlite()
    with _draft_for(path, path.parent) as draft:
        _copy_if_sound(source, draft)
        yield draft


def swap_in(draft: Path, path: Path) -> Path | None:
    """Returns where the database that was there has been kept. Nobody else may have it open.

    Killed at any point, this leaves one whole database or the other. If the old one's log is left
    beside the new, the next process to open it sets that aside.
    """
    aside = new_path(path.parent, "replaced")
    logs = database.companions(path)[0], database.companions(aside)[0]
    for old, new in (logs, (path, aside)):  # Byte for byte, as it may be too damaged to read.
        if old.exists():
            with _draft_for(new, path.parent) as copy, progress.stage("Keeping the old database"):
                shutil.copyfile(old, copy)
                files.put_in_place(copy, new)
    with stopping.held_off():
        files.share(draft, like=path if path.exists() else None)
        files.put_in_place(draft, path)
        for companion in database.companions(path):
            companion.unlink(missing_ok=True)
    return aside if aside.exists() else None


def _copy_if_sound(source: Path, draft: Path) -> None:
    if not source.is_file():
        raise DoorError(f"There is no file {source}. Backups are usually in backups/.")
    with ExitStack() as reading:
        try:
            is_at_rest = not database.can_be_written(source)
            db = reading.enter_context(database.opened_to_read(source, is_at_rest=is_at_rest))
            schema.require_known(db, source)
            with progress.stage("Checking the backup"):
                database.make_room_for_a_check(db)
                (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok" or not schema.version(db):
                raise sqlite3.DatabaseError("it is empty or damaged")
        except sqlite3.Error as error:
            raise DoorError(f"Cannot restore {source}: {error}. Nothing was changed.") from error
        _copy(db, draft)


def _copy(source: sqlite3.Connection, path: Path) -> None:
    def count_pages(_status: int, remaining: int, total: int) -> None:
        copying.done, copying.total = total - remaining, total

    with progress.stage("Copying the database") as copying, closing(sqlite3.connect(path)) as copy:
        source.backup(copy, pages=PAGES_AT_A_TIME, progress=count_pages)
        copy.execute("PRAGMA journal_mode = DELETE")  # So that the copy is one file.


@contextmanager
def _draft_for(path: Path, data_dir: Path) -> Iterator[Path]:
    """It holds password hashes, so outside the data directory it is its maker's alone."""
    with _naming_the_file(path), atomic_write.beside(path) as draft:
        if path.parent.resolve() in (data_dir.resolve(), (data_dir / database.BACKUPS).resolve()):
            files.share(draft, like=data_dir)
        yield draft


@contextmanager
def _naming_the_file(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        otherwise = f"{error.strerror}. Check its directory."
        raise CannotWrite(f"Cannot write {path}: {files.disk_fault(error) or otherwise}") from error
    except sqlite3.Error as error:
        raise CannotWrite(f"Cannot write {path}: {database.disk_fault(error, path)}") from error


# The copies made before a sysop's change: TIME-before-COMMAND-SERIAL.db. Each command has an
# allowance of its own, so many small changes never push out a rare, large one. Their order is
# that of their serial numbers, as the clock may have been set back.


KEPT_FOR_EACH_COMMAND = 20

log = logging.getLogger(__name__)


def next_automatic_path(data_dir: Path, command: str) -> Path:
    made = _made(data_dir / database.BACKUPS, command)
    return new_path(data_dir, f"before-{command}-{made[-1][0] + 1 if made else 1}")


def prune_automatic(newest: Path, command: str) -> None:
    others = [path for _, path in _made(newest.parent, command) if path != newest]
    for old in others[: 1 - KEPT_FOR_EACH_COMMAND]:
        try:
            old.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Cannot remove the old backup %s: %s", old, error.strerror)


def _made(directory: Path, command: str) -> list[tuple[int, Path]]:
    """With their serial numbers, the oldest first. Those of release 1.0 mostly have none."""
    ours = re.compile(rf"\d{{8}}-\d{{6}}-before-{re.escape(command)}(?:-(\d+))?\.db")
    named = ((ours.fullmatch(path.name), path) for path in directory.glob("*.db"))
    return sorted((int(found[1] or 0), path) for found, path in named if found)
