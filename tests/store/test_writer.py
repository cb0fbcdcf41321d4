"""Whatever one command does, the writer goes on; and it knows when it was kept from writing."""

import asyncio
import resource
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from door.games import GAMES
from door.scores.opening import open_store
from door.settings import Settings
from door.store import writer
from door.store.transaction import Transaction
from door.store.writer import Unavailable
from tests.support.site import eventually

pytestmark = pytest.mark.timeout(30)


@pytest.fixture
async def store(store):
    await store.write(Transaction.run, "CREATE TABLE notes (id INTEGER PRIMARY KEY, note UNIQUE)")
    return store


def note(tx, text):
    tx.insert("notes", note=text)


def notes(site):
    return [text for (text,) in site.sql("SELECT note FROM notes ORDER BY id")]


def lose_the_transaction(tx):
    tx.run("INSERT OR ROLLBACK INTO notes (note) VALUES ('twice'), ('twice')")


def hide_a_lost_transaction(tx):
    with pytest.raises(sqlite3.IntegrityError):
        lose_the_transaction(tx)


def fail_at_the_commit(tx):
    tx.run("CREATE TABLE replies (note REFERENCES notes DEFERRABLE INITIALLY DEFERRED)")
    tx.run("INSERT INTO replies VALUES (99)")


MISTAKES = {
    "no error code": lambda tx: tx.rows("SELECT cast(x'ff' AS TEXT)"),
    "wrong bindings": lambda tx: tx.run("SELECT ?"),
    "no such table": lambda tx: tx.run("SELECT * FROM nowhere"),
    "no such function": lambda tx: tx.run("SELECT nothing_like_it()"),
    "stop iteration": lambda tx: next(iter(())),
    "rolled back": lose_the_transaction,
    "rolled back in secret": hide_a_lost_transaction,
    "fails at the commit": fail_at_the_commit,
}


@pytest.mark.parametrize("mistake", MISTAKES)
async def test_a_mistake_fails_alone_and_is_not_blamed_on_the_disk(store, site, mistake):
    def spoil(tx):
        note(tx, "spoilt")
        MISTAKES[mistake](tx)

    store.after_outage = lambda tx: note(tx, "outage")
    first, failed, last = await asyncio.gather(
        store.write(note, "a"), store.write(spoil), store.write(note, "b"), return_exceptions=True
    )
    assert first is last is None
    assert isinstance(failed, Exception) and not isinstance(failed, Unavailable)
    await store.write(note, "c")
    assert notes(site) == ["a", "b", "c"]


@pytest.mark.parametrize("mistake", ["no error code", "no such table", "stop iteration"])
async def test_a_mistake_in_a_query_is_raised_as_such(store, mistake):
    with pytest.raises((sqlite3.OperationalError, RuntimeError)):
        await store.read(MISTAKES[mistake])


async def test_a_damaged_table_fails_only_the_commands_that_use_it(site, monkeypatch):
    async with open_store(site.data_dir, Settings(), GAMES) as store:
        await store.write(Transaction.run, "CREATE TABLE notes (id INTEGER PRIMARY KEY, note)")
        await store.write(Transaction.run, "CREATE TABLE damaged (x)")
    [(page,)] = site.sql("SELECT rootpage FROM sqlite_master WHERE name = 'damaged'")
    with site.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    monkeypatch.setattr("door.store.opening.ALWAYS_CHECKED_BYTES", 0)
    async with open_store(site.data_dir, Settings(), GAMES) as store:
        failed, _ = await asyncio.gather(
            store.write(Transaction.rows, "SELECT * FROM damaged"),
            store.write(note, "a"),
            return_exceptions=True,
        )
    assert isinstance(failed, Unavailable) and notes(site) == ["a"]


@contextmanager
def locked(site):
    with closing(sqlite3.connect(site.database)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def disk_full(site):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    # Room for the test's own output, and none at the end of the write-ahead log.
    most = site.database.with_name("dicedoor.db-wal").stat().st_size
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


async def test_the_hook_runs_first_after_a_long_wait_and_not_after_a_short_one(store, site):
    store.after_outage = lambda tx: note(tx, "outage")
    for text, seconds in (("short", 0.3), ("long", writer.OUTAGE_SECONDS + 0.3)):
        with locked(site):
            waiting = store.write(note, text)
            await asyncio.sleep(seconds)
        await waiting
    await store.write(note, "later")
    assert notes(site) == ["short", "outage", "long", "later"]


@pytest.mark.parametrize("outage", [locked, disk_full])
async def test_the_hook_runs_after_a_failure_with_no_job_waiting(store, site, outage, caplog):
    tries = []

    def hook(tx):
        tries.append(time.monotonic())
        if is_over:
            note(tx, "outage")

    store.after_outage, is_over = hook, False
    with outage(site):
        with pytest.raises(Unavailable):
            await store.write(note, "refused")
        if outage is disk_full:  # A hook with nothing to write does not end it.
            await eventually(lambda: len(tries) >= 2)
            assert tries[1] - tries[0] >= writer.RETRY_SECONDS
        is_over = True
    await eventually(lambda: notes(site) == ["outage"])
    await store.write(note, "later")
    assert notes(site) == ["outage", "later"] and len(caplog.records) == 1


async def test_a_process_that_is_leaving_does_not_keep_trying(store, site):
    store.after_outage = lambda tx: note(tx, "outage")
    store.hurry()
    with locked(site), pytest.raises(Unavailable):
        await asyncio.wait_for(store.write(note, "refused"), writer.STUCK_SECONDS)
    await asyncio.sleep(2 * writer.RETRY_SECONDS)
    assert notes(site) == []


@pytest.mark.parametrize("mistake", ["no such table", "rolled back", "fails at the commit"])
async def test_a_mistake_in_the_hook_is_logged_and_stops_no_move(store, site, mistake, caplog):
    store.after_outage = MISTAKES[mistake]
    with disk_full(site), pytest.raises(Unavailable):
        await store.write(note, "refused")
    await asyncio.gather(store.write(note, "a"), store.write(note, "b"))
    assert notes(site) == ["a", "b"]
    assert caplog.text.count("Catching up after an outage failed") == 1


@pytest.mark.parametrize("is_leaving", [False, True])
async def test_a_lock_that_keeps_changing_hands_is_waited_for(store, site, caplog, is_leaving):
    if is_leaving:
        store.hurry()
    with closing(sqlite3.connect(site.database, isolation_level=None, timeout=20)) as others:
        others.execute("BEGIN IMMEDIATE")
        waiting = store.write(note, "ours")
        for turn in range(int(writer.STUCK_SECONDS / 0.4) + 2):
            await asyncio.sleep(0.4)
            others.commit()
            others.execute("BEGIN IMMEDIATE")
            others.execute("INSERT INTO notes (note) VALUES (?)", [turn])
    await waiting
    assert "ours" in notes(site) and not caplog.records
