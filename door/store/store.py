"""One process's handle on the shared database: writes, reads, and news of everybody's commits."""

import asyncio
import logging
import socket
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from door import settings
from door.errors import DoorError
from door.plugin import Games, settings_of
from door.rules.dice import Dice, fair_dice
from door.settings import Settings
from door.store import database, opening, schema
from door.store.database import Connection
from door.store.transaction import Broadcast, Transaction
from door.store.writer import Unavailable, Writer

LOOPBACK = "127.0.0.1"
RINGS_READ_AT_ONCE = 64


class Doorbell:
    """Tells the other processes to look at the broadcasts now, not at their next poll. A ring is
    one byte of loopback UDP and carries no data, so a lost or forged one is harmless.
    """

    def __init__(self, on_ring: Callable[[], None]) -> None:
        self._on_ring = on_ring
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._socket.bind((LOOPBACK, 0))
        self.port: int = self._socket.getsockname()[1]
        asyncio.get_running_loop().add_reader(self._socket, self._hear)

    def ring(self, ports: Iterable[int]) -> None:
        for port in ports:
            if port != self.port:
                with suppress(OSError):
                    self._socket.sendto(b"!", (LOOPBACK, port))

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self._socket)
        self._socket.close()

    def _hear(self) -> None:
        with suppress(OSError):
            for _ in range(RINGS_READ_AT_ONCE):
                self._socket.recv(1)
        self._on_ring()


# Some broadcasts were deleted unread, so whoever follows any must look again.
MISSED_TOPIC = "missed"
POLL_SECONDS = 1.0
GATHERING_SECONDS = 0.004
LONGEST_REST_SECONDS = 0.05

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[Transaction, P], T]
Subscriber = Callable[[Broadcast], None]

log = logging.getLogger(__name__)


class Store:
    _reader: Connection
    _writer: Writer
    doorbell: Doorbell

    def __init__(
        self, data_dir: Path, settings: Settings, games: Games, dice: Dice, set_up: Work[[], None]
    ) -> None:
        self.data_dir = data_dir
        self.path = data_dir / database.FILE_NAME
        self.settings = settings
        self.games = games
        # Runs first in the first transaction after this process was kept from writing.
        self.after_outage: Callable[[Transaction], None] = lambda tx: None
        self._dice = dice
        self._set_up = set_up
        self._subscribers: dict[str, list[Subscriber]] = {}
        self._rung = asyncio.Event()
        self._apart = asyncio.Lock()
        self._onlookers_reader: Connection | None = None
        self._cleanup = AsyncExitStack()

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        data_dir: Path,
        settings: Settings,
        games: Games,
        dice: Dice = fair_dice,
        *,
        set_up: Work[[], None],
        create: bool = True,
    ) -> AsyncIterator[Self]:
        store = cls(data_dir, settings, games, dice, set_up)
        if not create:
            opening.require_played(store.path)
        async with store._cleanup:  # A connection left open would hang the process at exit.
            await store._connect()
            yield store

    def settings_mistake(self) -> str:
        """What is wrong with dicedoor.toml at this moment, if anything. Not for callers' eyes."""
        try:
            return settings.look(self.data_dir, settings_of(self.games)).warning
        except DoorError as error:
            return str(error)

    def write(self, command: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Queue a command. It runs whether or not its result is awaited to the end."""
        return self._writer.submit(lambda tx: command(tx, *args, **kwargs))

    def post(self, command: Work[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Queue a command that nobody waits for."""
        self.write(command, *args, **kwargs).add_done_callback(_log_surprise)

    async def read(self, query: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query on one snapshot. It never waits for a writer."""
        return await self._read_on(self._reader, query, *args, **kwargs)

    async def read_apart(self, query: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For onlookers: on a connection of their own, so that no caller queues behind them."""
        async with self._apart:
            if self._onlookers_reader is None:
                self._onlookers_reader = await database.connect(self.path, None)
                self._cleanup.push_async_callback(self._onlookers_reader.close)
            began = time.monotonic()
            answer = await self._read_on(self._onlookers_reader, query, *args, **kwargs)
            # Its thread shares the interpreter with the callers, so it rests as long as it ran.
            await asyncio.sleep(min(time.monotonic() - began, LONGEST_REST_SECONDS))
            return answer

    async def _read_on(
        self, reader: Connection, query: Work[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def on_snapshot(db: sqlite3.Connection) -> T:
            db.execute("BEGIN")
            try:
                return query(self._begin(db), *args, **kwargs)
            finally:
                db.rollback()

        try:
            return await reader.run(on_snapshot)
        except sqlite3.Error as error:
            if not database.is_fault_of_the_file(error):
                raise
            log.error("%s", database.explain(error, self.path))
            raise Unavailable(error) from error

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers.setdefault(topic, []).append(subscriber)

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers[topic].remove(subscriber)
        if not self._subscribers[topic]:
            del self._subscribers[topic]

    async def follow(self) -> None:
        """From now on, pass every process's broadcasts to the subscribers, in commit order."""
        self._writer.last_broadcast_id = await self.read(
            lambda tx: tx.value("SELECT coalesce(max(id), 0) FROM broadcasts")
        )
        self._cleanup.callback(asyncio.create_task(self._poll()).cancel)

    async def settle(self) -> None:
        """Wait until every command queued so far has been run."""
        await self._writer.finish()

    def expect_a_crowd(self) -> None:
        """Make fewer and fuller commits. With one caller, that would only keep them waiting."""
        self._writer.gathering_seconds = GATHERING_SECONDS

    def hurry(self) -> None:
        """The process is leaving: from now on it waits for the lock only while that is moving."""
        self._writer.hurry()

    async def _connect(self) -> None:
        writing = await self._cleanup.enter_async_context(
            opening.connected(self.path, self._bring_up_to_date)
        )
        self._reader = await database.connect(self.path, None)
        self._cleanup.push_async_callback(self._reader.close)
        self.doorbell = Doorbell(self._rung.set)
        self._cleanup.callback(self.doorbell.close)
        self._writer = Writer(
            writing, self.path, self._begin, self._spread, lambda tx: self.after_outage(tx)
        )
        self._cleanup.push_async_callback(self._writer.close)

    def _begin(self, db: sqlite3.Connection) -> Transaction:
        return Transaction(db, self.settings, self._dice, self.games)

    def _bring_up_to_date(self, db: sqlite3.Connection) -> None:
        """Inside a write transaction, on a file that is new or has been backed up."""
        schema.migrate(db)
        self._set_up(self._begin(db))

    def _spread(self, broadcasts: list[Broadcast], doorbells: list[int]) -> None:
        self.doorbell.ring(doorbells)
        self._deliver(broadcasts)

    async def _poll(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            backstop = loop.call_later(POLL_SECONDS, self._rung.set)
            await self._rung.wait()
            backstop.cancel()
            self._rung.clear()
            try:
                seen = self._writer.last_broadcast_id or 0
                self._deliver(await self.read(Transaction.broadcasts_after, seen))
            except Unavailable:
                pass  # `read` has logged it.
            except Exception:
                log.exception("Could not read the other processes' news")

    def _deliver(self, broadcasts: list[Broadcast]) -> None:
        for broadcast in broadcasts:
            last_id = self._writer.last_broadcast_id or 0
            if broadcast.id <= last_id:
                continue  # The writer and the poll both fetched it.
            self._writer.last_broadcast_id = broadcast.id
            if broadcast.id > last_id + 1:
                self._pass_on(Broadcast(last_id + 1, MISSED_TOPIC, "null"))
            self._pass_on(broadcast)

    def _pass_on(self, broadcast: Broadcast) -> None:
        for subscriber in tuple(self._subscribers.get(broadcast.topic, ())):
            try:
                subscriber(broadcast)
            except Exception:
                log.exception("A subscriber to %s failed", broadcast.topic)


def _log_surprise(answer: asyncio.Future[object]) -> None:
    if (error := answer.exception()) and not isinstance(error, DoorError):
        log.error("A command failed", exc_info=error)
