import sqlite3
import subprocess
from contextlib import closing

import pytest

from door.matches import play, post, talk
from door.rules.game import RESIGN
from tests.support.hosts import door32, door_caller, door_player
from tests.support.people import enrol
from tests.support.releases import RELEASE_1_1

NASTY = "@HANGUP@|07%UN"


async def logon(site, name="Dora", **facts):
    command = site.command("logon", door32(site, name, **facts))
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = await site.spawn(command, **pipes)
    printed, complaints = await process.communicate()
    assert (process.returncode, complaints) == (0, b"")
    return printed.decode("cp437")


@pytest.fixture
async def dora(site):
    caller = await door_player(site)
    caller.press("q")
    await caller.process.wait()
    return 1


def everything(site):
    with closing(sqlite3.connect(site.database)) as db:
        return list(db.iterdump())


async def test_three_lines_at_most_and_nothing_is_changed(site, dora, store):
    assert await logon(site) == ""
    for name in ("Ann", NASTY):
        other = await enrol(store, name)
        lost = await store.write(post.challenge, "zilch", other, dora)
        await store.write(post.accept, lost.id, dora)
        await store.write(play.act, lost.id, other, RESIGN)
        await store.write(post.challenge, "zilch", other, dora)
    await store.write(talk.leave_note, other, dora, "a secret")
    before = everything(site)
    assert await logon(site) == (
        "Zilch: Ann challenges you (and 1 more).\r\n"
        "Groan & Zilch: a note from aHANGUPa!07/UN.\r\n"
        "Zilch: Ann resigned, so you won (and 1 more).\r\n"
    )
    assert await logon(site, "Stranger", number=99) == ""
    assert everything(site) == before
    await (await door_caller(site)).sees("a secret")
    await site.output("ban", "Dora", "--yes")
    assert await logon(site) == ""


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
async def test_a_locked_database_does_not_hold_it_up(site, dora, lock):
    await site.output("note", "Dora", "hello")
    with closing(sqlite3.connect(site.database, isolation_level=None)) as db:
        if lock == "EXCLUSIVE":  # Which shuts out readers too.
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute(f"BEGIN {lock}")
        assert ("a note from the sysop" in await logon(site)) == (lock == "IMMEDIATE")


async def test_a_missing_old_or_damaged_database_is_left_as_it_is(site):
    assert await logon(site) == "" and not site.data_dir.exists()
    RELEASE_1_1.install(site)
    for contents in (site.database.read_bytes(), b"not a database" * 99):
        site.database.write_bytes(contents)
        assert await logon(site) == "" and site.database.read_bytes() == contents
    assert await site.output("logon", site.directory / "no such file") == ""
    assert "At logon" in site.log
