"""A restore takes play back, and gives nobody back what the sysop has taken away."""

import os
import re
import stat
import subprocess
import sys
from itertools import count

import pytest

from door.games import GAMES
from door.players import ssh_keys
from door.scores.opening import open_store
from door.settings import Settings
from door.store import backups
from tests.support.caller import PASSWORD
from tests.support.hosts import door_caller, door_player
from tests.support.people import enrol
from tests.support.releases import RELEASE_1_0
from tests.support.site import Site, posix_only
from tests.support.ways_in import add_board, by_page, by_rlogin, signed_in_page

BBS_USER = 60_001
KILLED_AT_A_STEP = """
import os, signal, sys
from door.cli import main
steps = iter(range(int(sys.argv[1]), -1, -1))
def step(event, details):
    if event in ("os.rename", "os.remove") and not next(steps):
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(step)
main(sys.argv[2:])
"""


async def test_access_stays_as_it_is_and_the_rest_is_listed_before_the_question(site, tmp_path):
    secret = await add_board(site, "FAR")
    server = await site.serve("--web-port", 0)
    ann = await signed_in_page(server, "Ann")
    bob, *_ = [await server.player(name) for name in ("Bob", "Mal", "Quentin", "Sam")]
    await site.output("sysop", "Sam")
    await site.output("backup", copy := tmp_path / "copy.db")

    await bob.does("gqy", "Final score")
    password = (await site.output("password", "Bob", "-y")).split()[-1]
    for name, number in (("Troll", 7), ("Newt", 8)):
        (caller := await door_player(site, name, number=number)).hang_up()
        await caller.process.wait()
    for command in ("ban Mal -y", "ban Troll -y", "ban 192.0.2.7 -y", "forget Quentin -y"):
        await site.output(*command.split())
    await site.output("sysop", "Sam", "--off")
    await site.output("board", "revoke", "FAR")
    await server.kill()

    asked = (await site.run("restore", copy, typed="n\n")).stdout
    assert re.search(r"Forgotten.*: Quentin\.\n.*lost: Newt\.\n1 finished game[^?]*\? \[y/N", asked)
    assert "Quentin" not in await site.output("players")
    await site.output("restore", copy, typed="y\n")

    server = await site.serve("--web-port", 0, "--rlogin-port", 0)
    await (await by_page(server, ann.cookie)).is_let_go("signed out")
    bob = await server.call()
    await bob.does(f"Bob\r{PASSWORD}\r", "not the password")
    await bob.does(f"{password}\r", "Who's on")
    await (await server.call()).log_in("Mal", "barred you")
    await (await door_caller(site, "Troll", number=7)).sees("barred you")
    await (await by_rlogin(server, secret, "[FAR]Rae")).sees("revoked")
    assert "192.0.2.7" in await site.output("bans")
    assert "sysop" not in await site.output("players")
    await site.passes_check()


async def test_it_says_when_nothing_can_be_carried_over(site, tmp_path):
    RELEASE_1_0.install(site)
    await site.output("backup", copy := tmp_path / "copy.db")
    assert "are kept" in await site.output("restore", copy, "-y")
    site.database.write_bytes(b"rubbish" * 1000)
    assert "nothing is carried over" in await site.output("restore", copy, "-y")
    await site.passes_check()


@posix_only
async def test_killed_at_any_step_it_leaves_one_whole_database_or_the_other(tmp_path):
    seen = set()
    for step in count():
        (tmp_path / str(step)).mkdir()
        site = Site(tmp_path / str(step))
        RELEASE_1_0.install(site)
        server = await site.serve()
        await site.output("backup", copy := site.directory / "copy.db")
        await site.output("jackpot", 1, "-y")
        await server.kill()  # Which leaves the change in the write-ahead log.
        command = [
            sys.executable,
            "-c",
            KILLED_AT_A_STEP,
            str(step),
            *site.command("restore", copy, "-y")[4:],
        ]
        was_killed = subprocess.run(command, capture_output=True).returncode
        seen.add(pot := await site.output("jackpot"))
        await site.passes_check()
        if not was_killed or (
            pot == "Jackpot 428\n" and not list(site.data_dir.glob("backups/*stray*"))
        ):
            break
    assert seen == {"Jackpot 429\n", "Jackpot 428\n"}


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid(), reason="only root can be two users")
async def test_what_root_makes_is_the_boards_users(site, tmp_path):
    RELEASE_1_0.install(site)
    for path in (site.data_dir, *site.data_dir.iterdir()):
        os.chown(path, BBS_USER, BBS_USER)
    await site.output("backup", copy := tmp_path / "copy.db")
    await site.output("restore", copy, "-y")
    assert {path.stat().st_uid for path in site.data_dir.rglob("*")} == {BBS_USER}
    assert copy.stat().st_uid == 0


@posix_only
@pytest.mark.parametrize("mode", [0o777, 0o1777, 0o775])
async def test_a_backup_in_an_open_directory_is_private(site, store, tmp_path, mode):
    (elsewhere := tmp_path / "open").mkdir()
    elsewhere.chmod(mode)
    await site.output("backup", elsewhere)
    assert [stat.S_IMODE(path.stat().st_mode) for path in elsewhere.iterdir()] == [0o600]


@posix_only
async def test_a_backup_and_its_name_are_flushed_to_the_disk(store, tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(os.fstat(descriptor).st_ino))
    await store.read(backups.back_up, copy := tmp_path / "copy.db")
    assert flushed == [copy.stat().st_ino, tmp_path.stat().st_ino]
    assert await store.write(lambda tx: tx.value("PRAGMA fullfsync"))


async def test_a_ban_needs_no_backup_and_a_merge_does(site, server):
    mal, _ = await server.player("Mal"), await server.player("Ann")
    (site.data_dir / "backups").write_text("in the way")
    assert "Cannot write" in await site.error("merge", "Mal", "Ann", "-y")
    assert "No backup was made" in await site.output("ban", "Mal", "-y")
    await mal.sees("barred you")


async def test_undoing_a_merge_gives_neither_player_the_others_key_or_ban(site, tmp_path):
    site.data_dir.mkdir(exist_ok=True)
    async with open_store(site.data_dir, Settings(), GAMES) as store:
        for name in ("Ann", "Mal"):
            key = ssh_keys.PublicKey(name.encode(), name)
            await store.write(ssh_keys.add, await enrol(store, name), key)
    await site.output("ban", "Mal", "-y")
    await site.output("backup", copy := tmp_path / "copy.db")
    await site.output("merge", "Mal", "Ann", "-y")
    await site.output("restore", copy, "-y")
    query = "SELECT label, comment, is_banned FROM ssh_keys JOIN players ON id = player_id"
    assert sorted(site.sql(query)) == [("Ann", "Ann", 0), ("Mal", "Mal", 1)]
