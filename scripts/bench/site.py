"""A temporary data directory: its accounts, its database and its server."""

import asyncio
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import argon2

from door.games import GAMES
from door.players import players
from door.players.players import Identity, Kind, Options
from door.rules.dice import fair_dice
from door.scores.opening import open_store, with_stored_calendar
from door.settings import Settings
from door.store import database
from door.store.store import Work
from door.store.transaction import Transaction
from scripts.bench.server import Server, running

PASSWORD = "sesame"
BOARD, USER_NUMBER = "The Bench", "1"
# Unlike in length and letters, as real handles are: the news line is sent as a difference.
NAMES = ("Ada", "Night Owl", "Zaphod", "The Baud Baron", "Kit", "Marguerite", "Lord Ansi")

T = TypeVar("T")


class Account(NamedTuple):
    id: int
    handle: str

    @property
    def login_keys(self) -> bytes:
        return f"{self.handle}\r{PASSWORD}\r".encode()


class Site:
    def __init__(self, data_dir: Path, reader: sqlite3.Connection) -> None:
        self.data_dir = data_dir
        self._reader = reader

    @classmethod
    @contextmanager
    def temporary(cls) -> Iterator[Self]:
        with tempfile.TemporaryDirectory(prefix="dicedoor-bench-") as directory:
            data_dir = Path(directory)
            asyncio.run(_write(data_dir, lambda tx: None))
            with reading(data_dir) as reader:
                yield cls(data_dir, reader)

    def serve(self, *flags: str) -> AbstractContextManager[Server]:
        return running("door", "serve", "--port", "0", "--data-dir", str(self.data_dir), *flags)

    def write(self, command: Work[..., T], *args: object) -> T:
        """Commit one of the store's commands, as another process of the door would."""
        return asyncio.run(_write(self.data_dir, command, *args))

    def read(self, query: Work[..., T], *args: object) -> T:
        tx = Transaction(self._reader, Settings(), fair_dice, GAMES)
        tx.settings = with_stored_calendar(tx)
        return query(tx, *args)

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self._reader.execute(sql, values).fetchall()

    def make_accounts(self, count: int) -> list[Account]:
        return self.write(_enrol, count, Identity(Kind.ACCOUNT, ""), False)

    def make_bbs_users(self, count: int, *, is_animated: bool = False) -> list[Account]:
        return self.write(_enrol, count, Identity(Kind.BBS, "", BOARD, USER_NUMBER), is_animated)


def reading(data_dir: Path) -> AbstractContextManager[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{(data_dir / database.FILE_NAME).as_uri()}?mode=ro", uri=True))


def handle_for(number: int) -> str:
    return f"{NAMES[number % len(NAMES)]} {number}"


def cheap_hash() -> str:
    """Logging in is not what is measured."""
    return argon2.PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)


async def _write(data_dir: Path, command: Work[..., T], *args: object) -> T:
    async with open_store(data_dir, Settings(), GAMES) as store:
        return await store.write(command, *args)


def _enrol(tx: Transaction, count: int, origin: Identity, is_animated: bool) -> list[Account]:
    password_hash, accounts = cheap_hash(), []
    for handle in map(handle_for, range(count)):
        player = players.enrol(tx, origin._replace(name=handle), password_hash)
        players.set_options(tx, player.id, Options(animation=is_animated))
        accounts.append(Account(player.id, handle))
    return accounts
