"""Which automatic backups are removed, and which never are."""

import re
from pathlib import Path

import pytest

from door.store.backups import KEPT_FOR_EACH_COMMAND as KEPT


@pytest.fixture
def backups(site, store):
    (site.data_dir / "backups").mkdir()
    return site.data_dir / "backups"


def put(directory, *names):
    for name in names:
        (directory / name).touch()
    return {directory / name for name in names}


async def change_the_jackpot(site):
    return Path(re.search("as it was is in (.*)", await site.output("jackpot", 1, "--yes"))[1])


async def test_only_that_commands_own_oldest_are_removed(site, backups):
    others = put(
        backups,
        "2026-12-01-before-upgrade.db",
        "2001-01-01-before-jackpot.db",
        "20010101-120000-before-jackpot-keep.db",
        "20010101-120000-before-end-season.db",
        "20010101-120000-format-4.db",
        "20010101-120000-backup.db",
    )
    as_1_0_named = put(
        backups, *(f"20020101-1200{n:02}-before-jackpot.db" for n in range(KEPT + 2))
    )
    made = await change_the_jackpot(site)
    assert set(backups.iterdir()) == others | {made, *sorted(as_1_0_named)[3:]}


async def test_the_newest_are_kept_after_the_clock_is_set_back(site, backups):
    names = [f"29990101-120000-before-jackpot-{serial + 1}.db" for serial in range(KEPT)]
    put(backups, *names)
    made = {await change_the_jackpot(site) for _ in range(2)}
    assert set(backups.iterdir()) == made | {backups / name for name in names[2:]}
