"""The sysop and the BBS as two Unix users. Root can be both; anybody else checks the modes."""

import asyncio
import multiprocessing
import os
import stat
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from door.errors import DoorError
from door.games import GAMES
from door.scores import jackpot
from door.scores.opening import open_store
from door.settings import Settings
from tests.support.hosts import door_player

GROUP = 60_000
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can be two users")


async def add_a_point(directory):
    async with open_store(directory, Settings(), GAMES) as store:
        return await store.write(jackpot.adjust, 1, "")


def as_user(user, directory):
    with tempfile.TemporaryDirectory() as scratch:  # Imports, while the code can still be read.
        asyncio.run(add_a_point(Path(scratch)))
    os.setgroups([GROUP])
    os.setgid(user)
    os.setuid(user)
    os.umask(0o077)
    return asyncio.run(add_a_point(directory))


async def run_as(user, directory):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return await asyncio.wrap_future(pool.submit(as_user, user, directory))


@pytest.fixture
def shared_directory():
    with tempfile.TemporaryDirectory() as name:
        os.chown(name, 0, GROUP)
        os.chmod(name, 0o770)
        yield Path(name)


@needs_root
async def test_two_users_share_a_group_writable_directory(shared_directory):
    async with open_store(shared_directory, Settings(), GAMES):
        assert await run_as(60_001, shared_directory) == 101
    assert await run_as(60_002, shared_directory) == 102


@needs_root
async def test_a_permission_problem_names_the_file_and_the_remedy(shared_directory):
    await add_a_point(shared_directory)
    (shared_directory / "dicedoor.db").chmod(0o644)
    with pytest.raises(DoorError, match=r"may not write .*dicedoor\.db.*chmod -R g\+rwX"):
        await run_as(60_001, shared_directory)


@pytest.mark.parametrize(("directory", "file"), [(0o770, 0o660), (0o755, 0o600)])
async def test_files_are_open_to_whoever_may_write_the_directory(site, directory, file):
    site.data_dir.mkdir()
    site.data_dir.chmod(directory)
    await door_player(site)
    modes = {stat.S_IMODE(path.stat().st_mode) for path in site.data_dir.glob("dicedoor.*")}
    assert modes == {file}
