"""What a command or a query is given to work with.

Commands and queries are plain functions that take a `Transaction` first. They run on the
database's thread, by way of `Store.write` and `Store.read`.
"""

import json
import sqlite3
import time
from typing import Any, NamedTuple

from door.plugin import Games
from door.rules.dice import Dice
from door.settings import Settings

BROADCASTS_KEPT = 2000


class Broadcast(NamedTuple):
    """News of a commit, for every process. It says how things now stand, so one may be missed."""

    id: int
    topic: str
    body: str

    def details(self) -> Any:
        return json.loads(self.body)


class Transaction:
    def __init__(
        self, db: sqlite3.Connection, settings: Settings, dice: Dice, games: Games
    ) -> None:
        self.db = db
        self.settings = settings
        self.dice = dice
        self.games = games
        self.now = time.time()
        # The same in every process, and not moved by setting the date: for leases and deadlines.
        self.monotonic = time.monotonic()
        self.has_broadcasts = False

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self.db.execute(sql, values)

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self.db.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        return self.db.execute(sql, values).fetchone()

    def value(self, sql: str, *values: object) -> Any:
        row = self.row(sql, *values)
        return None if row is None else row[0]

    def insert(self, table: str, **columns: object) -> int:
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        return self.run(sql, *columns.values()).lastrowid or 0

    def broadcast(self, topic: str, details: object = None) -> None:
        broadcast_id = self.insert("broadcasts", topic=topic, body=json.dumps(details))
        if broadcast_id % 100 == 0:
            self.run("DELETE FROM broadcasts WHERE id <= ?", broadcast_id - BROADCASTS_KEPT)
        self.has_broadcasts = True

    def broadcasts_after(self, broadcast_id: int) -> list[Broadcast]:
        return [
            Broadcast(*row)
            for row in self.rows("SELECT * FROM broadcasts WHERE id > ?", broadcast_id)
        ]
