"""Opening the SQLite file, and keeping its write-ahead log safe."""

import os
import random
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import aiosqlite

from door import files
from door.errors import DoorError

FILE_NAME = "dicedoor.db"
WAL_LIMIT_BYTES = 4 * 1024 * 1024
OPEN_PATIENCE_SECONDS = 15.0
# Short, so that a door whose caller hung up can exit while another process holds the lock.
BUSY_SLICE_SECONDS = 0.2

T = TypeVar("T")


class Connection(aiosqlite.Connection):
    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do a whole piece of work on the connection's thread, for the price of one await."""
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


async def connect(path: Path, prepare: Callable[[sqlite3.Connection], None] | None) -> Connection:
    if not os.access(path, os.R_OK | os.W_OK):  # SQLite would quietly open it read-only.
        raise files.forbidden(path)
    connection = Connection(lambda: _connect(path), iter_chunk_size=64)
    try:
        await connection
        await connection.run(lambda db: _set_up_patiently(db, path, prepare))
    except BaseException as error:
        await connection.close()
        if isinstance(error, sqlite3.Error):
            raise explain(error, path) from error
        raise
    return connection


def is_busy(error: sqlite3.Error) -> bool:
    return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL)


def is_fault_of_the_file(error: Exception) -> bool:
    """Locked, full, unreadable or damaged, as against a mistake in one statement."""
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)


def companions(path: Path) -> tuple[Path, Path]:
    """The write-ahead log and its index."""
    return path.with_name(path.name + "-wal"), path.with_name(path.name + "-shm")


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection for a moment's work, on the thread that asks for it."""
    with closing(_connect(path)) as db:
        _configure(db)
        yield db


def checkpoint(writer: sqlite3.Connection, path: Path) -> None:
    """Copy the log into the database while nobody can write.

    SQLite before 3.51.3 can silently drop a commit made during another connection's checkpoint,
    so no connection checkpoints by itself, and this one holds the write lock meanwhile.
    """
    writer.execute("BEGIN IMMEDIATE")
    try:
        with opened(path) as second:
            second.execute("PRAGMA wal_checkpoint(PASSIVE)")
    finally:
        writer.rollback()


def require_sound(db: sqlite3.Connection, path: Path) -> None:
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def explain(error: sqlite3.Error, path: Path) -> DoorError:
    if is_busy(error):
        return DoorError(f"{path} is locked. Look for a stopped process that has it open.")
    if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
        return damaged(path, str(error))
    return _first_forbidden(path) or DoorError(f"Cannot use {path}: {error}. Check the disk.")


def damaged(path: Path, symptom: str) -> DoorError:
    return DoorError(
        f"{path} is damaged ({symptom}) and was left untouched. "
        "Bring back a backup with: dicedoor restore FILE"
    )


def _first_forbidden(path: Path) -> DoorError | None:
    for file in (path, *companions(path)):
        if not os.access(file if os.path.exists(file) else file.parent, os.R_OK | os.W_OK):
            return files.forbidden(file)
    return None


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=BUSY_SLICE_SECONDS, isolation_level=None)


def _configure(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA wal_autocheckpoint = 0")  # See `checkpoint`.
    db.execute(f"PRAGMA journal_size_limit = {WAL_LIMIT_BYTES}")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA foreign_keys = ON")


def _set_up_patiently(
    db: sqlite3.Connection, path: Path, prepare: Callable[[sqlite3.Connection], None] | None
) -> None:
    give_up = time.monotonic() + OPEN_PATIENCE_SECONDS
    while True:
        try:
            _configure(db)
            if prepare:
                prepare(db)
            break
        except sqlite3.Error as error:
            db.rollback()
            # Processes that open a new file together get "busy" at once, with no waiting.
            if not is_busy(error) or time.monotonic() > give_up:
                raise
            time.sleep(random.uniform(0.005, 0.05))
    for companion in companions(path):
        files.share(companion, path.stat().st_mode & 0o777)
