"""Getting into a data directory that other processes, of any release, may be using.

Every process holds the directory, shared, while it has the database open. What would pull the file
from under the others, such as an upgrade, is done only while holding the directory alone.
"""

import asyncio
import random
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

from door import files, progress
from door.errors import DoorError
from door.store import database, schema
from door.store.database import Connection
from door.store.file_watch import has_stray_log
from door.system import stopping

# Checking a larger file would hold up a door's start. A server checks any.
ALWAYS_CHECKED_BYTES = 512 * 1024
SHARING_PATIENCE_SECONDS = 30.0  # Somebody else's upgrade of a large file takes a while.
ALONE_PATIENCE_SECONDS = 5.0

Migrate = Callable[[sqlite3.Connection], None]


class _MustBeAlone(DoorError):
    """Its message is for when the others do not leave."""


def require_played(path: Path) -> None:
    if not path.exists() or not path.stat().st_size:
        raise DoorError(
            f"There is no database in {path.parent}: nobody has played there yet. "
            "If the game lives elsewhere, give --data-dir."
        )


@asynccontextmanager
async def connected(path: Path, migrate: Migrate | None) -> AsyncIterator[Connection]:
    """Hold the directory and open its database. With no `migrate`, the format is left as it is."""
    database.require_recent_sqlite()
    files.create_data_dir(path.parent)
    give_up = None
    while True:
        async with AsyncExitStack() as stack:
            stack.enter_context(await _share(path.parent))
            try:
                connection = await _connect_among_others(path, migrate)
            except _MustBeAlone:
                give_up = give_up or time.monotonic() + ALONE_PATIENCE_SECONDS
                if time.monotonic() > give_up:
                    raise
            else:
                stack.push_async_callback(connection.close)
                yield connection
                return
        try:
            with files.holding(path.parent, alone=True):
                await _put_right_alone(path, migrate)
            give_up = None
        except files.DirectoryInUse:  # Perhaps only by others who are starting, so look again.
            await _pause()


async def examine(path: Path) -> bool:
    """Raise whatever would stop a door, and change nothing. Says whether an upgrade is due."""

    def look(db: sqlite3.Connection) -> bool:
        database.require_sound(db, path)
        db.execute(f"PRAGMA busy_timeout = {ALONE_PATIENCE_SECONDS * 1000:.0f}")
        db.execute("BEGIN IMMEDIATE")
        db.rollback()
        return _is_older_format(db)

    async with connected(path, migrate=None) as connection:
        try:
            return await connection.run(look)
        except sqlite3.Error as error:
            raise database.explain(error, path) from error


async def _share(directory: Path) -> ExitStack:
    hold, give_up = ExitStack(), time.monotonic() + SHARING_PATIENCE_SECONDS
    with progress.stage("Waiting for a restore or an upgrade"):
        while True:
            try:
                hold.enter_context(files.holding(directory))
                return hold
            except files.DirectoryInUse:
                if time.monotonic() > give_up:
                    raise
                await _pause()


async def _pause() -> None:
    await asyncio.sleep(random.uniform(0.02, 0.3))  # Uneven, so that one gets there first.


async def _connect_among_others(path: Path, migrate: Migrate | None) -> Connection:
    if has_stray_log(path):
        raise _MustBeAlone(
            f"{path} was deleted or replaced while in use. "
            "Stop every door and server, and see dicedoor.log."
        )
    files.create(path)
    return await database.connect(path, partial(_prepare_among_others, path, migrate))


def _prepare_among_others(path: Path, migrate: Migrate | None, db: sqlite3.Connection) -> None:
    schema.require_known(db, path)
    if migrate:
        _refuse_older_format(db, path)
    if path.stat().st_size <= ALWAYS_CHECKED_BYTES:
        database.require_sound(db, path)
    if migrate:
        db.execute("PRAGMA journal_mode = WAL")
        if not schema.version(db):
            with schema.changing(db):
                _refuse_older_format(db, path)  # An older release may have just got there first.
                migrate(db)


def _is_older_format(db: sqlite3.Connection) -> bool:
    return 0 < schema.version(db) < len(schema.MIGRATIONS)


def _refuse_older_format(db: sqlite3.Connection, path: Path) -> None:
    if _is_older_format(db):
        raise _MustBeAlone(
            f"{path} needs an upgrade, but an older dicedoor is still using it, so it was left "
            "untouched. Stop every door, server and --watch, and try again."
        )


async def _put_right_alone(path: Path, migrate: Migrate | None) -> None:
    from door.store import backups

    if has_stray_log(path):
        backups.set_log_aside(path)
    if migrate and path.exists():
        await (await database.connect(path, partial(_upgrade, path, migrate))).close()


def _upgrade(path: Path, migrate: Migrate, db: sqlite3.Connection) -> None:
    from door.store import backups

    schema.require_known(db, path)
    if not _is_older_format(db):
        return
    database.require_sound(db, path)
    backup = backups.new_path(path.parent, f"format-{schema.version(db)}")
    backups.copy_to(db, backup)
    # Until the commit nothing has changed, and every try would add another copy.
    with progress.stage("Upgrading the database"), ExitStack() as upgrading:
        try:
            with stopping.if_stopped(backup.unlink):
                upgrading.enter_context(schema.changing(db))
                migrate(db)
        except Exception:
            backup.unlink()
            raise
