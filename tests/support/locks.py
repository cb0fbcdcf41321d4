"""Stopped processes: one that has the database locked, and one that has not."""

import asyncio
import signal
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing, contextmanager

HOLDER = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1], timeout=20)
db.execute("BEGIN IMMEDIATE")
print(flush=True)
input()
db.rollback()
"""


@asynccontextmanager
async def locked(site, seconds):
    command = [sys.executable, "-c", HOLDER, site.database]
    holder = await site.spawn(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    await holder.stdout.readline()
    holder.send_signal(signal.SIGSTOP)
    long_enough = asyncio.create_task(asyncio.sleep(seconds))
    yield
    await long_enough
    holder.send_signal(signal.SIGCONT)
    await holder.communicate(b"\n")


@contextmanager
def stopped(site, process):
    """Between two of its writes, so that it holds nobody up."""
    with closing(sqlite3.connect(site.database, timeout=20)) as db:
        db.execute("BEGIN IMMEDIATE")
        process.send_signal(signal.SIGSTOP)
    yield
    process.send_signal(signal.SIGCONT)
