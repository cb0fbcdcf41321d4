"""An aiosqlite connection that does a whole piece of work for the price of one await.

aiosqlite makes a hop to its thread for each statement, and has no public call that runs a function
there. But it lets us choose the class of the sqlite3 connection, and it hands a script to that
connection on the thread. So ours takes a script that carries a Python function.
"""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from door import progress

T = TypeVar("T")


class _PythonScript(str):
    run: Callable[[sqlite3.Connection], None]


class _RunsPython(sqlite3.Connection):
    def executescript(self, script: str, /) -> sqlite3.Cursor:
        if not isinstance(script, _PythonScript):
            return super().executescript(script)
        try:
            script.run(self)
        except StopIteration as error:  # No future can carry it, so the await would never end.
            raise RuntimeError("StopIteration on the database's thread") from error
        return self.cursor()


class Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    @classmethod
    async def open(cls, path: Path, busy_seconds: float) -> Self:
        return cls(
            await aiosqlite.connect(
                path, timeout=busy_seconds, isolation_level=None, factory=_RunsPython
            )
        )

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        results: list[T] = []
        script = _PythonScript()
        script.run = lambda db: results.append(work(db))
        with progress.stage("Working in the database"):
            await self._connection.executescript(script)
        return results.pop()

    async def close(self) -> None:
        await self._connection.close()
