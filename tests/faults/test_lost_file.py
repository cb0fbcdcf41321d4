"""The database deleted or replaced under running processes."""

import shutil

import pytest

from tests.support.hosts import door_player
from tests.support.site import eventually

REFUSED = "Not done: the score file was deleted or replaced"
LOGGED = "deleted or replaced while in use, so moves are refused"


def remove(*suffixes):
    def mishap(site, backup):
        for suffix in suffixes:
            site.database.with_name(f"dicedoor.db{suffix}").unlink()

    return mishap


def remove_directory(site, backup):
    """Moved first, or a bulletin that the server writes meanwhile would stop the removal."""
    shutil.rmtree(site.data_dir.rename(site.directory / "removed"))


MISHAPS = {
    "rm": remove(""),
    "rm wal": remove("-wal"),
    "rm shm": remove("-shm"),
    "rm all": remove("", "-wal", "-shm"),
    "rm -r": remove_directory,
    "mv": lambda site, backup: backup.replace(site.database),
    "cp": lambda site, backup: shutil.copyfile(backup, site.database),
}


@pytest.fixture
async def backup(site, server):
    """From before anybody had played."""
    await site.output("backup", site.directory / "backup.db")
    return site.directory / "backup.db"


@pytest.fixture
async def gil(site, server, backup):
    gil = await server.player("Gil")
    site.load_dice("666")
    await gil.does("grsqy", "Final score 54")
    await gil.does("\r", "Who's on")
    await eventually((site.data_dir / "bulletins/groan.asc").exists)
    return gil


async def stop(process):
    process.terminate()
    await process.wait()


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_moves_are_refused_and_the_games_are_rescued(site, server, backup, gil, mishap):
    await gil.does("g", "Turns Left")
    MISHAPS[mishap](site, backup)
    await gil.does("r", REFUSED)
    await stop(server.process)
    [rescued] = site.data_dir.glob("backups/*-rescued-*.db")
    assert site.log.count("ERROR") == 1
    assert LOGGED in site.log and f"dicedoor restore {rescued}" in site.log
    await site.output("restore", rescued, "--yes")
    assert [(row["name"], row["score"]) for row in (await site.scores())["scores"]] == [("Gil", 54)]
    await site.passes_check()


async def test_idle_processes_notice_and_a_newcomer_does_not_start_afresh(site, server, gil):
    await door_player(site)
    site.database.unlink()
    assert "deleted or replaced while in use" in await site.error("serve", "--port", 0)
    assert not site.database.exists()
    await eventually(lambda: site.log.count(LOGGED) == 2)


async def test_a_file_that_is_moved_back_is_played_on(site, gil):
    await gil.does("g", "Turns Left")
    away = site.database.rename(site.directory / "away.db")
    await gil.does("r", REFUSED)
    away.rename(site.database)
    site.load_dice("123")
    await gil.does("r", "Rolled 1 2 3")
    await site.passes_check()


@pytest.mark.parametrize("mishap", ["mv", "cp"])
async def test_a_dead_servers_log_is_not_laid_over_a_backup(site, server, backup, gil, mishap):
    await server.kill()
    MISHAPS[mishap](site, backup)
    assert (await site.scores())["scores"] == []
    assert list(site.data_dir.glob("backups/*-stray.db-wal"))
    await site.passes_check()
