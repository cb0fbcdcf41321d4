"""Rewriting the file, so that what was deleted cannot be read from its unused space or its log."""

import logging
import sqlite3
from pathlib import Path

from door.store.connection import Connection

PATIENCE_SECONDS = 15.0

log = logging.getLogger(__name__)


async def scrub(path: Path) -> bool:
    """Callers' moves wait meanwhile. False if it could not be done."""
    connection = await Connection.open(path, PATIENCE_SECONDS)
    try:
        return await connection.run(_rewrite)
    except sqlite3.Error as error:
        log.warning("Cannot rewrite %s: %s", path, error)
        return False
    finally:
        await connection.close()


def _rewrite(db: sqlite3.Connection) -> bool:
    db.execute("PRAGMA wal_autocheckpoint = 0")  # See `database.checkpoint`.
    db.execute("VACUUM")
    # This kind takes the write lock for itself.
    is_blocked, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_blocked
