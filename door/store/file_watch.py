"""Noticing that the database was deleted or replaced while in use.

SQLite does not notice. It goes on committing to a file that has no name, or lays the write-ahead
log of one file over another.
"""

import os
import sqlite3
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from door.errors import DoorError
from door.store import database

_MAGIC = b"SQLite format 3\0"
_WRITE_VERSION_AT = 18  # 2 for a file with a write-ahead log, and 1 for a backup.

Identity = tuple[int, int]


class FileLost(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} was deleted or replaced while in use")


class FileWatch:
    """Made once the connections are open, and used on the writer's thread."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._name = str(path)
        self._began_at = time.time()
        self._identity = _identity(os.stat(path))
        self._companions = {str(file): _identity(file.stat()) for file in database.companions(path)}
        self._modified_at = 0

    def require_in_place(self) -> None:
        if name := self._lost_database() or self._lost_companion():
            raise FileLost(name)

    def rescue(self, db: sqlite3.Connection) -> str:
        """Copy what the connection still holds into backups/. Returns advice for the sysop."""
        from door.store import backups

        occasion, copy = f"rescued-{self._identity[1]}", None
        try:
            # Every process that has the file open comes here, and one copy is enough.
            copies = self._path.parent.glob(f"{database.BACKUPS}/*-{occasion}.db")
            copy = next((one for one in copies if one.stat().st_mtime > self._began_at), None)
            if not copy:
                database.require_sound(db, self._path)
                copy = backups.new_path(self._path.parent, occasion)
                backups.copy_to(db, copy)
        except (DoorError, sqlite3.Error, OSError) as error:
            if not (copy and copy.exists()):
                return f"No copy could be rescued: {error}"
        if _stat(self._name, self._identity) is None and not self._lost_companion():
            with suppress(sqlite3.Error):  # Or the log would be laid over the next file.
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return f"Stop every door and server. To get it back, run: dicedoor restore {copy}"

    def _lost_database(self) -> str | None:
        if not (found := _stat(self._name, self._identity)):
            return self._name
        if found.st_mtime_ns != self._modified_at:  # A checkpoint, or `cp` over it.
            if _keeps_no_log(self._path):
                return self._name
            self._modified_at = found.st_mtime_ns
        return None

    def _lost_companion(self) -> str | None:
        for name, identity in self._companions.items():
            if not _stat(name, identity):
                return name
        return None


def has_stray_log(path: Path) -> bool:
    """Whether the write-ahead log beside this name belongs to a file that is no longer there."""
    return any(map(os.path.exists, database.companions(path))) and _keeps_no_log(path)


def _keeps_no_log(path: Path) -> bool:
    try:
        descriptor = _kept_open(path, _identity(path.stat()))
    except FileNotFoundError:
        return True
    except PermissionError:
        return False
    os.lseek(descriptor, 0, os.SEEK_SET)
    header = os.read(descriptor, _WRITE_VERSION_AT + 1)
    return not header or (header.startswith(_MAGIC) and header.endswith(b"\1"))


@cache
def _kept_open(path: Path, identity: Identity) -> int:
    """Never closed: that would drop every lock that SQLite holds on the file in this process."""
    return os.open(path, os.O_RDONLY)


def _stat(name: str, identity: Identity) -> os.stat_result | None:
    """None if that name no longer leads to that file."""
    try:
        found = os.stat(name)
    except OSError:
        return None
    return found if _identity(found) == identity else None


def _identity(found: os.stat_result) -> Identity:
    return found.st_dev, found.st_ino
