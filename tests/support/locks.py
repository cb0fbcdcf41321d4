"""A database locked by a stopped process."""

import asyncio
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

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
