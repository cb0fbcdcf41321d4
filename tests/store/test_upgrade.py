"""Upgrading a file that processes of either release may be using."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from subprocess import PIPE

import pytest

from door.errors import DoorError
from door.games import GAMES
from door.scores.opening import open_store
from door.settings import Settings
from door.store import opening, schema
from door.store.backups import KEPT_FOR_EACH_COMMAND

FORMAT = len(schema.MIGRATIONS)
# The release after this one, whose migration leaves a row each time that it is run.
NEXT_RELEASE = """
import sys
from door.cli import main
from door.store import schema

def migrate(db):
    db.execute("CREATE TABLE IF NOT EXISTS upgrades (x)")
    db.execute("INSERT INTO upgrades VALUES (1)")
    db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

schema.MIGRATIONS, schema.migrate = (*schema.MIGRATIONS, "next"), migrate
print(flush=True)
input()
sys.exit(main(sys.argv[1:]))
"""
# As release 1.0 holds the directory.
HOLDER = """
import fcntl, os, sys
fcntl.flock(os.open(sys.argv[1], os.O_RDONLY), getattr(fcntl, sys.argv[2]))
print(flush=True)
input()
"""


@pytest.fixture(autouse=True)
async def played(site):
    async with open_store(site.data_dir, Settings(), GAMES):
        pass


async def ready(site, script, *words):
    command = [sys.executable, "-c", script, *words]
    process = await site.spawn(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    await process.stdout.readline()
    return process


async def next_release(site, *words):
    return await ready(site, NEXT_RELEASE, *words, "--data-dir", site.data_dir)


async def complaint(process):
    _, said = await process.communicate(b"\n")
    assert bool(said) == bool(process.returncode)
    return said.decode()


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return schema.version(db)


def copies(site):
    return list(site.data_dir.glob("backups/*"))


async def test_many_that_start_together_all_get_in_after_one_backup_and_one_migration(site):
    servers = await asyncio.gather(*(next_release(site, "serve", "--port", "0") for _ in range(12)))
    for server in servers:
        server.stdin.write(b"\n")
    for server in servers:  # Each stays, and so holds the directory against the rest.
        assert b"Listening" in await server.stdout.readline(), await server.stderr.read()
    [copy] = copies(site)
    assert copy.name.endswith(f"-format-{FORMAT}.db") and format_of(copy) == FORMAT
    assert site.sql("SELECT * FROM upgrades") == [(1,)]
    assert "newer version" in await site.error("who")


async def test_an_older_server_keeps_the_file_as_it_is_and_plays_on(site, server):
    ann = await server.player("Ann")
    said = await complaint(await next_release(site, "who"))
    assert "an older dicedoor is still using it" in said and said.count("\n") == 1
    assert format_of(site.database) == FORMAT and not copies(site)
    await ann.does("gr", "Rolled")
    await server.kill()
    assert not await complaint(await next_release(site, "check"))
    assert site.sql("SELECT * FROM upgrades") == [(1,)]


async def test_a_refused_upgrade_changes_no_byte(site, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "next"))
    monkeypatch.setattr(opening, "ALONE_PATIENCE_SECONDS", 0.3)
    before = site.database.read_bytes()
    await ready(site, HOLDER, site.data_dir, "LOCK_SH")
    with pytest.raises(DoorError, match="left untouched"):
        async with open_store(site.data_dir, Settings(), GAMES):
            pass
    assert site.database.read_bytes() == before and not copies(site)


async def test_a_directory_that_is_held_alone_is_waited_for_a_while(site, monkeypatch):
    async def get_in():
        async with open_store(site.data_dir, Settings(), GAMES):
            pass

    holder = await ready(site, HOLDER, site.data_dir, "LOCK_EX")
    patient = asyncio.create_task(get_in())
    await asyncio.sleep(0)
    monkeypatch.setattr(opening, "SHARING_PATIENCE_SECONDS", 0.3)
    with pytest.raises(DoorError, match="restoring a backup, or upgrading"):
        await get_in()
    await holder.communicate(b"\n")
    await patient


async def test_a_failed_upgrade_leaves_the_file_as_it_was_and_no_pile_of_copies(site, monkeypatch):
    def migrate(db):
        db.execute("DROP TABLE events")
        db.execute("SELECT * FROM nowhere")

    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "next"))
    monkeypatch.setattr(schema, "migrate", migrate)
    before = site.database.read_bytes()
    with pytest.raises(DoorError, match="no such table"):
        async with open_store(site.data_dir, Settings(), GAMES):
            pass
    assert site.database.read_bytes() == before and not copies(site)


async def test_backup_copies_an_older_format_as_it_is_even_under_its_server(site, server):
    assert not await complaint(await next_release(site, "backup"))
    [copy] = copies(site)
    assert format_of(copy) == format_of(site.database) == FORMAT


async def test_a_restored_older_format_is_upgraded_and_the_replaced_file_is_never_pruned(
    site, tmp_path
):
    await site.output("backup", tmp_path / "old.db")
    assert not await complaint(await next_release(site, "restore", tmp_path / "old.db", "--yes"))
    assert format_of(site.database) == FORMAT + 1
    for number in range(KEPT_FOR_EACH_COMMAND + 1):
        (site.data_dir / f"backups/99990101-120000-before-jackpot-{number}.db").touch()
    assert not await complaint(await next_release(site, "jackpot", "1", "--yes"))
    [replaced] = site.data_dir.glob("backups/*-replaced.db")
    assert format_of(replaced) == format_of(tmp_path / "old.db") == FORMAT
