"""`dicedoor` on a board so large that one kind of work never ends.

python -m tests.support.endless WORK ..., where the rest is as for `tests.support.rigged`.
"""

import runpy
import sqlite3
import sys

from door.matches import history
from door.store import schema
from door.sysop import check

FOR_EVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"
connect = sqlite3.connect


class EndlessCopy:
    def backup(self, target, **options):
        super().backup(target, **options)
        target.execute("BEGIN")
        target.execute("CREATE TABLE more (pages)")  # So that the draft has companions.
        target.execute(FOR_EVER).fetchall()


def connect_to_copy_for_ever(*args, factory=sqlite3.Connection, **options):
    return connect(*args, factory=type("Endless", (EndlessCopy, factory), {}), **options)


def references(tx):
    yield from tx.rows(FOR_EVER)


def migrate(db):
    db.execute("DELETE FROM ledger")
    db.execute(FOR_EVER).fetchall()


if __name__ == "__main__":
    match sys.argv.pop(1):
        case "query":
            check._references = references
            history.finished = lambda tx, *_: tx.rows(FOR_EVER)
        case "copy":
            sqlite3.connect = connect_to_copy_for_ever
        case "upgrade":
            schema.MIGRATIONS, schema.migrate = (*schema.MIGRATIONS, "next"), migrate
    runpy.run_module("tests.support.rigged", run_name="__main__")
