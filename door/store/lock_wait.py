"""Waiting for the write lock, and telling a long queue from a lock that is stuck.

While other processes go on committing, the lock is only in demand, and our turn will come.
"""

import sqlite3
import time
from contextlib import suppress

from door.store import database

STUCK_SECONDS = 3.0
LEAVING_SECONDS = 1.5  # A door whose caller has hung up is keeping a node busy.
LONGEST_QUEUE_SECONDS = 30.0


class LockWait:
    def __init__(self) -> None:
        self._began_at: float | None = None
        self._moved_at = 0.0  # When the lock was last seen to change hands.
        self._data_version: int | None = None

    @property
    def is_waiting(self) -> bool:
        return self._began_at is not None

    @property
    def is_stuck(self) -> bool:
        return time.monotonic() - self._moved_at > STUCK_SECONDS

    def is_worth_waiting(self, queued_at: float, *, is_leaving: bool) -> bool:
        now = time.monotonic()
        if now - queued_at > LONGEST_QUEUE_SECONDS:
            return False
        if is_leaving:
            return now - self._moved_at < LEAVING_SECONDS
        return now - max(queued_at, self._moved_at) < STUCK_SECONDS

    def begin(self, db: sqlite3.Connection) -> float:
        """Try briefly for the lock. Returns the seconds since the first try in this wait."""
        began_at = self._began_at
        if began_at is None:
            began_at = self._moved_at = time.monotonic()
            self._data_version = None
        self._began_at = None
        try:
            db.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if database.is_busy(error):
                self._began_at = began_at
                self._look_for_commits(db)
            raise
        return time.monotonic() - began_at

    def _look_for_commits(self, db: sqlite3.Connection) -> None:
        with suppress(sqlite3.Error):
            (version,) = db.execute("PRAGMA data_version").fetchone()
            if version != self._data_version:
                self._data_version, self._moved_at = version, time.monotonic()
