"""SIGKILL at any step of the upgrade from a release leaves the old file or the new one, whole."""

import json
import multiprocessing
import shutil
import signal
import sqlite3
from collections import Counter
from contextlib import closing
from importlib.resources import files

import pytest

from door.store import schema
from tests.faults import upgrader
from tests.support.cases import CASES
from tests.support.site import posix_only


@posix_only
@pytest.mark.parametrize(("version", "its_format"), [("1.0.0", 4), ("1.1.0", 12)])
async def test_a_killed_upgrade_leaves_the_old_file_or_the_new(
    site, tmp_path, pytestconfig, version, its_format
):
    release = CASES / "releases" / version

    def contents(directory, name="dicedoor.db"):
        """Of a copy, so that recovering from the kill is left for the next upgrade to do."""
        return dump(fresh_copy(directory, tmp_path / "copy") / name)

    old = contents(release)
    assert upgrade(fresh_copy(release, site.data_dir), report=tmp_path / "steps") == 0
    new, steps = contents(site.data_dir), json.loads((tmp_path / "steps").read_text())
    assert (old[0], new[0]) == (its_format, len(schema.MIGRATIONS))
    chosen = (
        range(len(steps)) if pytestconfig.getoption("every_step") else landmarks(steps, its_format)
    )
    left = Counter()
    for number in chosen:
        where = f"killed at step {number}: {steps[number]}"
        assert upgrade(fresh_copy(release, site.data_dir), number) == -signal.SIGKILL, where
        found, backups = contents(site.data_dir), list(site.data_dir.glob("backups/[!.]*.db"))
        assert found == old or (found == new and backups), where
        assert all(contents(backup.parent, backup.name) == old for backup in backups), where
        assert upgrade(site.data_dir) == 0 and contents(site.data_dir) == new, where
        left["old" if found == old else "new"] += 1
    print(f"\nKilled at {len(chosen)} of {len(steps)} steps, leaving {dict(left)}")
    assert left["old"] and left["new"]
    await site.passes_check()


def landmarks(steps, its_format):
    """Within the backup; at the end of each migration; and either side of the commit."""
    commit = steps.index("COMMIT")
    chosen = [steps.index("file: backup"), steps.index("BEGIN IMMEDIATE"), commit, commit + 1]
    for name in schema.MIGRATIONS[its_format:]:
        script = (files("door.data") / "migrations" / name).read_text(encoding="utf-8")
        chosen.append(max(at for at, step in enumerate(steps[:commit]) if step in script))
    return sorted(chosen)


def upgrade(data_dir, fatal_step=None, report=None):
    """Returns its exit code. Forking saves importing the game for every step."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([upgrader.__name__, "door.scores.upgrading", "openskill.models"])
    process = context.Process(target=upgrader.upgrade, args=(data_dir, fatal_step, report))
    process.start()
    process.join()
    return process.exitcode


def fresh_copy(directory, destination):
    shutil.rmtree(destination, ignore_errors=True)
    return shutil.copytree(directory, destination)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        parts = db.execute("SELECT type, name, sql FROM sqlite_master ORDER BY name").fetchall()
        tables = [name for kind, name, _ in parts if kind == "table"]
        rows = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in tables}
        return schema.version(db), parts, rows
