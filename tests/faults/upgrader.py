"""A process that opens a data directory, and so upgrades it, and kills itself at a chosen step.

A step is an SQL statement, a few pages of the backup, or anything done to a file in the directory.
"""

import asyncio
import json
import os
import signal
import sqlite3
import sys
import time
from functools import partial

from door import settings
from door.games import GAMES
from door.plugin import settings_of
from door.scores.opening import open_store

NOW = 1_798_300_000.0  # So that every upgrade gives the same rows.
PAGES_A_STEP = 16


def upgrade(data_dir, fatal_step=None, report=None):
    """If it lives, it lists its steps in the file `report`."""
    steps = []

    def step(what):
        if len(steps) == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)
        steps.append(what)

    def step_if_a_file(event, details):
        if details and isinstance(details[0], str | os.PathLike):
            path = os.fspath(details[0])
            if path.startswith(str(data_dir)):
                step(f"file: {event} {os.path.basename(path)}")

    is_stepped = fatal_step is not None or report is not None
    if is_stepped:
        sys.addaudithook(step_if_a_file)
    sqlite3.connect = partial(_connect, sqlite3.connect, step if is_stepped else None)
    time.time = lambda: NOW
    asyncio.run(_open(data_dir))
    if report:
        report.write_text(json.dumps(steps))


async def _open(data_dir):
    async with open_store(data_dir, settings.load(data_dir, settings_of(GAMES)).settings, GAMES):
        pass


def _connect(connect, step, *args, factory=sqlite3.Connection, **options):
    class Stepping(factory):
        def backup(self, target, **_):
            super().backup(target, pages=PAGES_A_STEP, progress=lambda *_: step("file: backup"))

    db = connect(*args, factory=Stepping if step else factory, **options)
    db.create_function("strftime", 1, lambda _: int(NOW))
    if step:
        db.execute("PRAGMA cache_size = 1")  # As with a big file, pages spill before the commit.
        db.set_trace_callback(step)
    return db
