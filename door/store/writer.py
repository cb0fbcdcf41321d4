"""The one writer of a process.

Commands queue up, and all that are waiting go into one transaction, so a busy server pays for
one disk flush and not for hundreds. Nobody hears a result until it is committed, and a caller
who goes away cannot cancel a command that is queued.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from door.errors import Refusal
from door.store import database
from door.store.transaction import Broadcast, Transaction

GATHERING_SECONDS = 0.004
LOCK_PATIENCE_SECONDS = 3.0

log = logging.getLogger(__name__)


class Unavailable(Refusal):
    """The database cannot be used just now. Nothing was changed."""

    def __init__(self, cause: sqlite3.Error) -> None:
        reason = "the score file is locked" if database.is_busy(cause) else str(cause)
        super().__init__(f"Not done: {reason}. Nothing is lost; try again soon.")
        self.cause = cause


class Job(NamedTuple):
    command: Callable[[Transaction], Any]
    answer: asyncio.Future[Any]
    queued: float


class Commit(NamedTuple):
    results: list[Any]  # For each job, its value or its exception.
    broadcasts: list[Broadcast]
    doorbells: list[int]


class Writer:
    def __init__(
        self,
        connection: database.Connection,
        path: Path,
        begin: Callable[[sqlite3.Connection], Transaction],
        on_broadcasts: Callable[[list[Broadcast], list[int]], None],
    ) -> None:
        self._connection = connection
        self._path = path
        self._wal = database.companions(path)[0]
        self._begin = begin
        self._on_broadcasts = on_broadcasts
        self._jobs: list[Job] = []
        self._task: asyncio.Task[None] | None = None
        self._patience = LOCK_PATIENCE_SECONDS
        self._last_trouble = ""
        self.last_broadcast_id: int | None = None  # None while this process follows no broadcasts.

    def submit(self, command: Callable[[Transaction], Any]) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._jobs.append(Job(command, answer, time.monotonic()))
        if self._task is None:
            self._task = asyncio.create_task(self._work())
        return answer

    def stop_waiting_for_locks(self) -> None:
        self._patience = 0

    async def finish(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    async def _work(self) -> None:
        while self._jobs:
            jobs, self._jobs = self._jobs, []
            try:
                commit = await self._connection.run(partial(self._commit, jobs))
            except sqlite3.Error as error:
                self._fail_or_requeue(jobs, error)
                continue
            self._last_trouble = ""
            if commit.doorbells or commit.broadcasts:
                self._on_broadcasts(commit.broadcasts, commit.doorbells)
            for job, result in zip(jobs, commit.results, strict=True):
                _settle(job, result)
            if len(jobs) + len(self._jobs) > 1:  # Busy: let the next transaction fill a little.
                await asyncio.sleep(GATHERING_SECONDS)
        self._task = None

    def _fail_or_requeue(self, jobs: list[Job], error: sqlite3.Error) -> None:
        patience = self._patience if database.is_busy(error) else 0
        cutoff = time.monotonic() - patience
        self._jobs[:0] = [job for job in jobs if job.queued > cutoff]
        failed = [job for job in jobs if job.queued <= cutoff]
        for job in failed:
            _settle(job, Unavailable(error))
        if failed and str(error) != self._last_trouble:
            self._last_trouble = str(error)
            log.error("%s", database.explain(error, self._path))

    def _commit(self, jobs: list[Job], db: sqlite3.Connection) -> Commit:
        db.execute("BEGIN IMMEDIATE")
        try:
            tx = self._begin(db)
            commit = Commit([_attempt(job, tx) for job in jobs], [], [])
            if tx.has_broadcasts:
                commit.doorbells.extend(port for (port,) in tx.rows(_DOORBELLS))
                if self.last_broadcast_id is not None:
                    commit.broadcasts.extend(tx.broadcasts_after(self.last_broadcast_id))
            db.commit()
        except BaseException:
            db.rollback()
            raise
        with suppress(sqlite3.Error, OSError):  # The commit stands; the next one tries again.
            if self._wal.stat().st_size > database.WAL_LIMIT_BYTES:
                database.checkpoint(db, self._path)
        return commit


_DOORBELLS = "SELECT doorbell FROM processes"


def _attempt(job: Job, tx: Transaction) -> Any:
    """Run one command so that its failure undoes nothing of its neighbours'."""
    tx.run("SAVEPOINT command")  # Left open: the commit releases them all.
    try:
        return job.command(tx)
    except Exception as error:
        if database.is_fault_of_the_file(error):
            raise
        tx.run("ROLLBACK TO command")
        return error


def _settle(job: Job, result: Any) -> None:
    if job.answer.cancelled():
        return
    if isinstance(result, Exception):
        job.answer.set_exception(result)
    else:
        job.answer.set_result(result)
