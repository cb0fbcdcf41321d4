"""How long at a stretch the sysop's corrections hold the write lock, on a large board."""

import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing

from door.store import database
from scripts.bench.report import Row
from scripts.bench.site import Site

MOST_MILLISECONDS = 250
LOOK_SECONDS = 0.002


def run(site: Site) -> Iterator[Row]:
    [(groan,), (rated,)] = site.rows(
        "SELECT min(match_id) FROM results WHERE ladder IN ('groan', 'zilch') GROUP BY ladder"
    )
    for words in (["void", str(groan), str(rated)], ["merge", "#5", "#6"], ["recount"]):
        began = time.monotonic()
        held = _longest_lock(site, words)
        what = f"`{words[0]}` ({time.monotonic() - began:.0f} s in all), longest lock"
        yield Row(what, 1000 * held, "ms", MOST_MILLISECONDS)


def _longest_lock(site: Site, words: list[str]) -> float:
    """As another process finds it, by trying for the lock again and again."""
    command = [sys.executable, "-m", "door", *words, "--yes", "--data-dir", str(site.data_dir)]
    path, longest = site.data_dir / database.FILE_NAME, 0.0
    with (
        closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as db,
        subprocess.Popen(command, stdout=subprocess.DEVNULL) as sysop,
    ):
        last_free = time.monotonic()
        while sysop.poll() is None:
            time.sleep(LOOK_SECONDS)
            try:
                db.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                longest = max(longest, time.monotonic() - last_free)
            else:
                db.rollback()
                last_free = time.monotonic()
    if sysop.returncode:
        raise SystemExit(f"`{words[0]}` failed.")
    return longest
