"""Long commands show progress, stop when told, and leave nothing half made."""

import os
import signal
import subprocess

import pytest

from door.store import schema
from door.sysop.check import audit
from tests.support.hosts import door32
from tests.support.people import scored
from tests.support.site import eventually

SIGNALS = pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])


@pytest.fixture
async def played(site):
    await site.output("motd", "Hello")


def endless(site, work, *words):
    python, flag, _, *rest = site.command(*words)
    return [python, flag, "tests.support.endless", work, *rest]


def hidden(site):
    return list(site.data_dir.rglob(".*"))


@pytest.mark.parametrize(
    ("work", "words", "shown"),
    [
        ("query", ["check"], "Step 2 of 5: references"),
        ("query", ["games"], "Working in the database"),
        ("copy", ["backup"], r"Copying the database\.\.\. 100%"),
        ("copy", ["jackpot", "5", "--yes"], "Copying the database"),
        ("upgrade", ["scores"], "Upgrading the database"),
        ("upgrade", ["serve", "--port", "0"], "Upgrading the database"),
    ],
    ids=lambda given: given[0] if isinstance(given, list) else "",
)
async def test_progress_is_shown_and_ctrl_c_changes_nothing(site, played, work, words, shown):
    sysop = await site.on_pty(endless(site, work, *words))
    await sysop.sees(rf"{shown}.*\(\d+ s\)")
    await sysop.does("\x03", r"\AStopped\.\s*\Z")
    assert await sysop.process.wait() == 130
    assert hidden(site) == list(site.data_dir.glob("backups/*")) == []
    assert site.sql("PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
    assert "100 seeded + 0 fed + 0 adjusted" in await site.output("check")


@SIGNALS
async def test_a_stopped_restore_leaves_the_database_and_no_draft(site, played, number):
    await site.output("backup", copy := site.directory / "copy.db")
    await site.output("motd", "Later")
    command = endless(site, "copy", "restore", copy, "--yes")
    process = await site.spawn(command, stderr=subprocess.PIPE)
    await eventually(lambda: len(hidden(site)) > 1, "a draft and its companion")
    process.send_signal(number)
    assert await process.communicate() == (None, b"") and process.returncode == 128 + number
    assert hidden(site) == [] and "Later" in await site.output("motd")


async def test_a_draft_is_cleared_only_once_its_process_has_gone(site, played):
    process = await site.spawn(endless(site, "copy", "backup"))
    await eventually(lambda: len(hidden(site)) > 1, "a draft and its companion")
    await site.output("backup")
    assert hidden(site)
    process.kill()
    await process.wait()
    (site.data_dir / f"backups/.20300101-120000-backup.db.{process.pid}").touch()  # As 1.0 left.
    (own := site.data_dir / f"backups/.mine.db.{process.pid}").touch()
    await site.output("who")
    assert hidden(site) == [own]


async def test_a_caller_is_shown_no_progress(site, played):
    caller = await site.on_pty(endless(site, "upgrade", "door", door32(site)))
    await eventually(lambda: list(site.data_dir.glob("backups/*-format-*")))
    sysop = await site.on_pty(site.command("who"))
    await sysop.sees(r"Waiting for a restore or an upgrade.*\([2-9] s\)")
    assert caller.raw == b""
    os.kill(caller.process.pid, signal.SIGHUP)
    await sysop.sees(r"\A[^.]*0 players on")


async def test_the_check_costs_the_same_for_each_game(store):
    def steps_of_the_check(tx):
        steps = []
        tx.db.set_progress_handler(lambda: steps.append(1), 10)
        assert not audit(tx).problems
        tx.db.set_progress_handler(None, 0)
        return len(steps)

    costs = []
    for batch in range(3):
        for number in range(60):
            await scored(store, f"P{batch} {number % 6}", number)
        costs.append(await store.read(steps_of_the_check))
    assert costs[2] - costs[1] == pytest.approx(costs[1] - costs[0], rel=0.05)


@pytest.mark.parametrize(
    ("tampering", "problem"),
    [
        ("UPDATE seats SET fed = 3", "The games of Ann and the ledger differ by 6 fed and 0 won"),
        ("UPDATE ledger SET pot = 7", "Ledger entry 1 leaves 7"),
        ("UPDATE standings SET games = 3", "Groan, all time"),
        ("UPDATE results SET set_aside = 'struck' WHERE score = 9", "Groan, all time"),
        ("DELETE FROM standings", "Groan, all time"),
    ],
)
async def test_the_check_finds_what_is_wrong(site, store, tampering, problem):
    for score in (9, 5):
        await scored(store, "Ann", score)
    site.sql(tampering)
    found = await store.read(audit)
    assert problem in " ".join([*found.problems, *found.miscounted])
