"""Rewriting the file, so that what was deleted cannot be read from its unused space or its log.

The need is stored with the deletion. So if that process is stopped, the next one does it.
"""

import logging
import sqlite3

from door.store import facts
from door.store.database import Connection
from door.store.store import Store
from door.store.transaction import Transaction

PATIENCE_SECONDS = 15.0
_OWED = "scrub owed"

log = logging.getLogger(__name__)


def owe(tx: Transaction) -> None:
    facts.put(tx, _OWED, tx.now)


def owed_since(tx: Transaction) -> float | None:
    since: float | None = facts.get(tx, _OWED)
    return since


async def catch_up(store: Store, patience: float = PATIENCE_SECONDS) -> bool:
    """Callers' moves wait meanwhile. False if it could not be done."""
    since = await store.read(owed_since)
    connection = await Connection.open(store.path, patience)
    try:
        is_done = await connection.run(_rewrite)
    except sqlite3.Error as error:
        log.warning("Cannot rewrite %s: %s", store.path, error)
        return False
    finally:
        await connection.close()
    if is_done:
        await store.write(_settle, since)
    return is_done


def _settle(tx: Transaction, since: float | None) -> None:
    if owed_since(tx) == since:  # Or something more has been deleted meanwhile.
        facts.drop(tx, _OWED)


def _rewrite(db: sqlite3.Connection) -> bool:
    db.execute("PRAGMA wal_autocheckpoint = 0")  # See `database.checkpoint`.
    db.execute("VACUUM")
    # This kind takes the write lock for itself.
    is_blocked, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_blocked
