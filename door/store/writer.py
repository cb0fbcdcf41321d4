"""The one writer of a process.

Commands queue up, and all that are waiting go into one transaction, so a busy server pays for
one disk flush and not for hundreds. Nobody hears a result until it is committed, and a caller
who goes away cannot cancel a command that is queued.

A transaction fails in one of two ways. In an outage (a lock, a full disk, a deleted file) nothing
can be written, and the writer keeps trying until something can. Anything else is the fault of one
command, which fails alone.
"""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from door.errors import Refusal
from door.rules.dice import Dice
from door.store import database, imports, schema
from door.store.database import Connection
from door.store.file_watch import FileLost, FileWatch
from door.store.transaction import Broadcast, Transaction

STUCK_SECONDS = 3.0
LEAVING_SECONDS = 1.5  # A door whose caller has hung up is keeping a node busy.
LONGEST_QUEUE_SECONDS = 30.0


class LockWait:
    """Waiting for the write lock, and telling a long queue from a lock that is stuck. While other
    processes go on committing, the lock is only in demand, and our turn will come.
    """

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


RETRY_SECONDS = 0.4
OUTAGE_SECONDS = 1.0  # A shorter wait for the lock is only a queue.

Command = Callable[[Transaction], Any]

log = logging.getLogger(__name__)


class Unavailable(Refusal):
    """The database cannot be used just now. Nothing was changed."""

    def __init__(self, cause: Exception) -> None:
        if isinstance(cause, FileLost):
            super().__init__("Not done: the score file was deleted or replaced. Tell the sysop.")
        else:
            reason = "the score file is locked" if database.is_busy(cause) else str(cause)
            super().__init__(f"Not done: {reason}. Nothing is lost; try again soon.")
        self.cause = cause


class Job(NamedTuple):
    command: Command
    answer: asyncio.Future[Any]
    queued: float


class Commit(NamedTuple):
    results: list[Any]  # For each job, its value or its exception.
    broadcasts: list[Broadcast]
    doorbells: list[int]


class Writer:
    def __init__(
        self,
        connection: Connection,
        path: Path,
        begin: Callable[[sqlite3.Connection], Transaction],
        on_broadcasts: Callable[[list[Broadcast], list[int]], None],
        after_outage: Command,
    ) -> None:
        self._connection = connection
        self._path = path
        self._wal = str(database.companions(path)[0])
        self._watch = FileWatch(path)
        self._begin = begin
        self._on_broadcasts = on_broadcasts
        self._after_outage = after_outage
        self._jobs: list[Job] = []
        self._task: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._lock_wait = LockWait()
        self._is_leaving = False
        self._had_outage = False  # Until `after_outage` is committed.
        self._last_trouble = ""
        self.gathering_seconds = 0.0  # When it is busy, to let the next transaction fill.
        self.last_broadcast_id: int | None = None  # None while this process follows no broadcasts.

    def submit(self, command: Command) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._jobs.append(Job(command, answer, time.monotonic()))
        self._start()
        return answer

    def hurry(self) -> None:
        self._is_leaving = True
        self._cancel_retry()

    async def finish(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    async def close(self) -> None:
        self.hurry()
        await self.finish()

    def _start(self) -> None:
        if self._task is None:
            self._cancel_retry()
            self._task = asyncio.create_task(self._work())

    def _cancel_retry(self) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None

    async def _work(self) -> None:
        try:
            while True:
                jobs, self._jobs = self._jobs, []
                self._jobs[:0] = await self._run(jobs)
                if len(jobs) + len(self._jobs) > 1:
                    await asyncio.sleep(self.gathering_seconds)
                if not self._jobs:
                    break
        finally:
            self._task = None
        if (self._had_outage or self._lock_wait.is_waiting) and not self._is_leaving:
            self._retry = asyncio.get_running_loop().call_later(RETRY_SECONDS, self._start)

    async def _run(self, jobs: list[Job], *, may_split: bool = True) -> list[Job]:
        """One transaction. Returns the jobs that are to be tried again."""
        try:
            commit = await self._connection.run(partial(self._commit, jobs))
        except Exception as error:
            if database.is_busy(error):
                return self._keep_the_patient(jobs, error)
            if isinstance(error, FileLost) or database.is_outage(error):
                await self._fail_all(jobs, error)
            elif may_split and len(jobs) + self._had_outage > 1:
                return await self._run_one_by_one(jobs)
            else:
                self._fail_alone(jobs, error)
            return []
        self._last_trouble = ""
        try:
            if commit.doorbells or commit.broadcasts:
                self._on_broadcasts(commit.broadcasts, commit.doorbells)
        except Exception:
            log.exception("A commit could not be announced")
        for job, result in zip(jobs, commit.results, strict=True):
            _settle(job, result)
        return []

    def _keep_the_patient(self, jobs: list[Job], error: Exception) -> list[Job]:
        if self._lock_wait.is_stuck:
            self._log_once(error)
        patient = []
        for job in jobs:
            if self._lock_wait.is_worth_waiting(job.queued, is_leaving=self._is_leaving):
                patient.append(job)
            else:
                _settle(job, Unavailable(error))
        return patient

    async def _fail_all(self, jobs: list[Job], error: Exception) -> None:
        self._had_outage = True
        if not isinstance(error, FileLost):
            self._log_once(error)
        elif self._last_trouble != FileLost.__name__:  # Once, however many of its files go.
            self._last_trouble = FileLost.__name__
            advice = await self._connection.run(self._watch.rescue)
            log.error("%s, so moves are refused. %s", error, advice)
        for job in jobs:
            _settle(job, Unavailable(error))

    async def _run_one_by_one(self, jobs: list[Job]) -> list[Job]:
        """One command, or `after_outage`, brought down the transaction, so give each its own."""
        again = await self._run([]) if self._had_outage else []
        for job in jobs:
            again += [job] if again else await self._run([job], may_split=False)
        return again

    def _fail_alone(self, jobs: list[Job], error: Exception) -> None:
        if not jobs:
            self._had_outage = False
            log.error("Catching up after an outage failed", exc_info=error)
        elif database.is_fault_of_the_file(error):
            self._log_once(error)
            _settle(jobs[0], Unavailable(error))
        else:
            _settle(jobs[0], error)

    def _log_once(self, error: Exception) -> None:
        if str(error) != self._last_trouble:
            self._last_trouble = str(error)
            log.error("%s", database.explain(error, self._path))

    # The rest runs on the connection's thread.

    def _commit(self, jobs: list[Job], db: sqlite3.Connection) -> Commit:
        dice = imports.SameDice(self._begin(db).dice)
        while True:
            try:
                return self._try_commit(jobs, db, dice)
            except imports.ImportWanted as wanted:
                imports.load(wanted)
                dice.rewind()

    def _try_commit(self, jobs: list[Job], db: sqlite3.Connection, dice: Dice) -> Commit:
        self._watch.require_in_place()
        if self._lock_wait.begin(db) > OUTAGE_SECONDS:
            self._had_outage = True
        try:
            tx = self._begin(db)
            tx.dice = dice
            with imports.held_back():
                if self._had_outage:
                    self._catch_up(tx)
                commit = Commit([_attempt(job.command, tx) for job in jobs], [], [])
            if tx.has_broadcasts:
                commit.doorbells.extend(port for (port,) in tx.rows(_DOORBELLS))
                if self.last_broadcast_id is not None:
                    commit.broadcasts.extend(tx.broadcasts_after(self.last_broadcast_id))
            db.commit()
        except BaseException:
            db.rollback()
            raise
        self._had_outage = False
        # The commit stands, and the next one tries again.
        with suppress(sqlite3.Error, OSError, FileLost):
            if os.stat(self._wal).st_size > database.WAL_LIMIT_BYTES:
                self._watch.require_in_place()  # A checkpoint opens the file by its name.
                database.checkpoint(db, self._path)
        return commit

    def _catch_up(self, tx: Transaction) -> None:
        # A transaction that writes nothing would succeed on a disk that is still full.
        tx.run(f"PRAGMA user_version = {schema.version(tx.db)}")
        if isinstance(error := _attempt(self._after_outage, tx), Exception):
            log.error("Catching up after an outage failed", exc_info=error)


_DOORBELLS = "SELECT doorbell FROM processes"


def _attempt(command: Command, tx: Transaction) -> Any:
    """Run one command so that its failure undoes nothing of its neighbours'."""
    tx.run("SAVEPOINT command")  # Left open: the commit releases them all.
    try:
        result = command(tx)
    except Exception as error:
        if database.is_fault_of_the_file(error) or not tx.db.in_transaction:
            raise
        tx.run("ROLLBACK TO command")
        return error
    if not tx.db.in_transaction:  # Those after it would each be committed on the spot.
        raise RuntimeError("A command lost its transaction, and hid the error")
    return result


def _settle(job: Job, result: Any) -> None:
    if job.answer.cancelled():
        return
    if isinstance(result, StopIteration):  # No future can carry it.
        cause, result = result, RuntimeError("A command raised StopIteration")
        result.__cause__ = cause
    if isinstance(result, Exception):
        job.answer.set_exception(result)
    else:
        job.answer.set_result(result)
