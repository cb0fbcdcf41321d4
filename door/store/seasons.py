"""Seasons: the stretches of time that each have a high-score file of their own."""

from door.store.transaction import Transaction

ALL_TIME = 0


def current(tx: Transaction) -> int:
    return tx.value("SELECT max(id) FROM seasons") or tx.insert(
        "seasons", name="1", began_at=tx.now
    )


def latest(tx: Transaction) -> int:
    return tx.value("SELECT max(id) FROM seasons") or 1
