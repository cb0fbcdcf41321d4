"""Single facts about the whole board, by name."""

from typing import Any

from door.store.transaction import Transaction


def get(tx: Transaction, name: str) -> Any:
    return tx.value("SELECT value FROM facts WHERE name = ?", name)


def put(tx: Transaction, name: str, value: object) -> None:
    tx.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


def drop(tx: Transaction, name: str) -> None:
    tx.run("DELETE FROM facts WHERE name = ?", name)
