"""The way that we get a function onto aiosqlite's thread, and the oldest SQLite."""

import asyncio
import sqlite3
import sys
import threading
from subprocess import PIPE

import pytest

from door.store.database import Connection


async def test_a_piece_of_work_costs_one_hop_to_the_thread(tmp_path, monkeypatch):
    def work(db):
        db.executescript("CREATE TABLE t (x); INSERT INTO t VALUES (7)")
        return threading.current_thread(), db.execute("SELECT x FROM t").fetchall()

    connection = await Connection.open(tmp_path / "a.db", 1)
    loop, hops = asyncio.get_running_loop(), []
    come_back = loop.call_soon_threadsafe
    monkeypatch.setattr(loop, "call_soon_threadsafe", lambda *call: hops.append(come_back(*call)))
    thread, rows = await connection.run(work)
    await connection.run(lambda db: None)  # By now the first has been counted.
    assert len(hops) <= 2
    assert thread is not threading.current_thread() and rows == [(7,)]
    with pytest.raises(sqlite3.OperationalError):
        await connection.run(work)
    await connection.close()


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["restore", "x.db"]])
async def test_an_old_sqlite_is_refused_in_one_line(site, command):
    old = (
        "import sqlite3; sqlite3.sqlite_version_info = 3, 24, 0; sqlite3.sqlite_version = '3.24.0';"
        "import door.cli; exit(door.cli.main())"
    )
    words = [sys.executable, "-c", old, *command, "--data-dir", site.data_dir]
    process = await site.spawn(words, stderr=PIPE)
    message = (await asyncio.wait_for(process.stderr.read(), 20)).decode()
    assert "has SQLite 3.24.0, and dicedoor needs 3.25" in message and message.count("\n") == 1
    assert await process.wait() == 1 and not site.database.exists()
