"""A process: some tasks and some connections to the real file, which can die or stop together."""

import asyncio
import contextvars
import re
import sqlite3
from contextlib import nullcontext
from typing import NamedTuple

from door.errors import DoorError

BEFORE_COMMIT, AFTER_COMMIT = "just before a commit", "just after a commit"
LONGEST_HOP_SECONDS = 0.004  # To a connection's thread. It decides who gets there first.
LOST_RINGS = 0.05
_TABLE_WRITTEN = re.compile(r"(?:INTO|UPDATE(?: OR \w+)?|DELETE FROM) (\w+)")

current = contextvars.ContextVar("current", default=None)


class Dead(DoorError):
    """Tasks cannot vanish, so those of a dead process unwind. This keeps them from the file."""


class Doom(NamedTuple):
    """Left to chance, few crashes would land on the commits that matter."""

    when: str
    tables: set[str]  # It comes with the next commit that writes to any of these.


class Process:
    def __init__(self, machine, number):
        self.machine, self.number = machine, number
        self.is_dead = False
        self.is_running = asyncio.Event()
        self.is_running.set()
        self.tasks = {}  # As a set, but in an order that does not depend on addresses.
        self.on_ring = lambda: None
        self.doom = None
        self.witness = nullcontext  # It is entered for each commit that changes anything.

    def spawn(self, coroutine):
        """It, and every task that it starts, belongs to this process."""
        context = contextvars.Context()
        context.run(current.set, self)
        return context.run(asyncio.create_task, coroutine)

    def kill(self, when="between commits"):
        if not self.is_dead:
            self.is_dead = True
            self.is_running.set()
            self.machine.note_death(self, when)
            for task in self.tasks:
                task.cancel()

    def commit(self, commit, tables):
        """Of a transaction that has written to those tables."""
        if self.machine.is_disk_full and tables:
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error
        self._die_if_due(BEFORE_COMMIT, tables)
        with self.witness() if tables else nullcontext():
            commit()
            for look in self.machine.after_commit if tables else ():
                look()
        self._die_if_due(AFTER_COMMIT, tables)

    def _die_if_due(self, when, tables):
        if self.doom and self.doom.when == when and tables & self.doom.tables:
            self.kill(when)
            raise Dead


class _MortalDatabase(sqlite3.Connection):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self._written = set()

    def execute(self, sql, *values):
        cursor = super().execute(sql, *values)
        if cursor.rowcount > 0:
            self._written.add(_TABLE_WRITTEN.search(sql)[1])
        return cursor

    def commit(self):
        written, self._written = self._written, set()
        current.get().commit(super().commit, written)


class Connection:
    """Stands in for the store's, which has a thread."""

    def __init__(self, path, busy_seconds):
        self._db = sqlite3.connect(path, timeout=0, isolation_level=None, factory=_MortalDatabase)
        self._busy_seconds = busy_seconds
        self._process = current.get()

    @classmethod
    async def open(cls, path, busy_seconds):
        return cls(path, busy_seconds)

    async def run(self, work):
        await asyncio.sleep(self._process.machine.chance.uniform(0, LONGEST_HOP_SECONDS))
        await self._process.is_running.wait()
        if self._process.is_dead:
            raise Dead
        self._db.execute("PRAGMA synchronous = OFF")  # No real power is cut.
        try:
            return work(self._db)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                await asyncio.sleep(self._busy_seconds)
            raise

    async def close(self):
        self._db.close()


class Doorbell:
    """Stands in for the store's, which has a socket."""

    def __init__(self, on_ring):
        process = current.get()
        self._machine, self.port, process.on_ring = process.machine, process.number, on_ring

    def ring(self, ports):
        for port in ports:
            other = self._machine.processes.get(port)
            if other and port != self.port and self._machine.chance.random() > LOST_RINGS:
                other.on_ring()

    def close(self):
        pass
