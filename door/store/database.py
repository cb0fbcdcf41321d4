"""Opening the SQLite file, and keeping its write-ahead log safe."""

import os
import random
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from door import files, progress
from door.errors import DoorError
from door.system import owners

FILE_NAME = "dicedoor.db"
BACKUPS = "backups"
OLDEST_SQLITE = (3, 25)  # Window functions came with it.
WAL_LIMIT_BYTES = 4 * 1024 * 1024
OPEN_PATIENCE_SECONDS = 15.0
# Short, so that a door whose caller hung up can exit while another process holds the lock.
BUSY_SLICE_SECONDS = 0.2
CHECKING_CACHE_KB = 256 * 1024  # At most: it grows only as pages are read.

_BUSY = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL}
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_OUTAGE = _BUSY | {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOLFS,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}

Error = sqlite3.Error
SQLITE_VERSION = sqlite3.sqlite_version


# An aiosqlite connection that does a whole piece of work for the price of one await. aiosqlite
# makes a hop to its thread for each statement, and has no public call that runs a function there.
# But it lets us choose the class of the sqlite3 connection, and it hands a script to that
# connection on the thread. So ours takes a script that carries a Python function.


T = TypeVar("T")


class _PythonScript(str):
    run: Callable[[sqlite3.Connection], None]


class _RunsPython(sqlite3.Connection):
    def executescript(self, script: str, /) -> sqlite3.Cursor:
        if not isinstance(script, _PythonScript):
            return super().executescript(script)
        try:
            script.run(self)
        except StopIteration as error:  # No future can carry it, so the await would never end.
            raise RuntimeError("StopIteration on the database's thread") from error
        return self.cursor()


class Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    @classmethod
    async def open(cls, path: Path, busy_seconds: float) -> Self:
        return cls(
            await aiosqlite.connect(
                path, timeout=busy_seconds, isolation_level=None, factory=_RunsPython
            )
        )

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        results: list[T] = []
        script = _PythonScript()
        script.run = lambda db: results.append(work(db))
        with progress.stage("Working in the database"):
            await self._connection.executescript(script)
        return results.pop()

    async def close(self) -> None:
        await self._connection.close()


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DoorError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and dicedoor needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Upgrade SQLite, or use another Python."
        )


async def connect(path: Path, prepare: Callable[[sqlite3.Connection], None] | None) -> Connection:
    if not owners.may_write(path):  # SQLite would quietly open it read-only.
        raise files.forbidden(path)
    try:
        connection = await Connection.open(path, BUSY_SLICE_SECONDS)
        try:
            await connection.run(lambda db: _set_up_patiently(db, path, prepare))
        except BaseException:
            await connection.close()
            raise
    except sqlite3.Error as error:
        raise explain(error, path) from error
    return connection


def is_busy(error: Exception) -> bool:
    return _code(error) in _BUSY


def is_outage(error: Exception) -> bool:
    """Locked, full or out of reach: no statement would have fared better, and it may pass."""
    return _code(error) in _OUTAGE


def is_fault_of_the_file(error: Exception) -> bool:
    """An outage or damage, as against a mistake in one statement."""
    return is_outage(error) or _code(error) in _DAMAGE


def _code(error: Exception) -> int:
    """Errors that Python's sqlite3 module raises by itself have none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def companions(path: Path) -> tuple[Path, Path]:
    """The write-ahead log and its index."""
    return path.with_name(path.name + "-wal"), path.with_name(path.name + "-shm")


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection for a moment's work, on the thread that asks for it."""
    with closing(sqlite3.connect(path, timeout=BUSY_SLICE_SECONDS, isolation_level=None)) as db:
        _configure(db)
        yield db


def opened_to_read(path: Path, *, is_at_rest: bool) -> closing[sqlite3.Connection]:
    """Even to read, SQLite writes an index beside the file, unless told that it cannot change."""
    log = companions(path)[0]
    is_whole = is_at_rest and not (log.exists() and log.stat().st_size)
    uri = f"{path.resolve().as_uri()}?mode=ro&immutable={is_whole:d}"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None))


@contextmanager
def glance(path: Path, patience_milliseconds: int) -> Iterator[sqlite3.Connection]:
    """One snapshot of a file that is in use, for a reader who cannot wait for a lock."""
    with opened_to_read(path, is_at_rest=False) as db:
        db.execute(f"PRAGMA busy_timeout = {patience_milliseconds}")
        db.execute("BEGIN")
        yield db


def can_be_written(path: Path) -> bool:
    return not (files.disk_state(path.parent) or _first_forbidden(path))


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


def make_room_for_a_check(db: sqlite3.Connection) -> None:
    """A full check looks up every row in every index, and with 2 MB would read a page for each."""
    db.execute(f"PRAGMA cache_size = -{CHECKING_CACHE_KB}")


def require_sound(db: sqlite3.Connection, path: Path) -> None:
    with progress.stage("Checking the file"):
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def explain(error: Exception, path: Path) -> DoorError:
    if is_busy(error):
        return DoorError(f"{path} is locked. Look for a stopped process that has it open.")
    if _code(error) in _DAMAGE:
        return damaged(path, str(error))
    if not is_outage(error):
        return DoorError(f"Cannot use {path}: {error}.")
    return _first_forbidden(path) or DoorError(f"Cannot use {path}: {disk_fault(error, path)}")


def disk_fault(error: Exception, path: Path) -> str:
    """The cause and the remedy, for an outage."""
    if _code(error) == sqlite3.SQLITE_FULL:
        return files.FULL
    return files.disk_state(path.parent) or f"{error}. Check the disk."


def damaged(path: Path, symptom: str) -> DoorError:
    return DoorError(
        f"{path} is damaged ({symptom}) and was left untouched. "
        "Bring back a backup with: dicedoor restore FILE"
    )


def _first_forbidden(path: Path) -> DoorError | None:
    for file in (path, *companions(path)):
        if not owners.may_write(file if os.path.exists(file) else file.parent):
            return files.forbidden(file)
    return None


def _configure(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA wal_autocheckpoint = 0")  # See `checkpoint`.
    db.execute(f"PRAGMA journal_size_limit = {WAL_LIMIT_BYTES}")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # See `disks.flush`.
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
        files.share(companion, path.stat().st_mode & 0o777, like=path)
