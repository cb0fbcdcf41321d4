"""Doors and a server on one data directory, by the channels that every system has."""

import asyncio
import subprocess

import pytest

from tests.support.caller import Caller
from tests.support.hosts import connecting_back, door_player, inherited_socket, pipes
from tests.support.site import eventually

CHANNELS = {
    "socket": lambda site: inherited_socket(site, kind=2),
    "telnet": lambda site: inherited_socket(site, "--channel", "telnet", kind=2),
    "connect": lambda site: connecting_back(site, ("127.0.0.1", 0), kind=2),
    "stdio": pipes,
}


@pytest.mark.parametrize("channel", CHANNELS)
async def test_a_hang_up_ends_the_door_and_keeps_the_game(site, channel):
    caller = await CHANNELS[channel](site)
    await caller.sees("Who's on")
    site.load_dice("666", "123")
    await caller.does("grsr", "Rolled 1 2 3")
    assert b"\xdb\xdb" in caller.raw and b"\r\r" not in caller.raw
    caller.hang_up()
    assert await caller.process.wait() == 0
    assert site.sql("SELECT * FROM calls") == []
    await (await CHANNELS[channel](site)).has_groan(6, 54, 19)


async def test_doors_on_inherited_sockets_share_the_jackpot_and_outlive_a_kill(site):
    ann, bob = [await inherited_socket(site, name=name, kind=2) for name in ("Ann", "Bob")]
    await asyncio.gather(ann.sees("Who's on"), bob.sees("Who's on"))
    site.load_dice("666", "GG1", "123", "GG1", "456")
    ann.press("grr")
    await bob.sees("Jackpot 154 +Ann fed the pot 54")
    await bob.does("grrr", "Rolled 4 5 6")
    await ann.sees("Jackpot 160 +Bob fed the pot 6")
    bob.process.kill()
    await bob.process.wait()
    site.load_dice("111")
    await ann.does("r", "Rolled 1 1 1")
    await (await inherited_socket(site, name="Bob", kind=2)).has_groan(15, 0, 19)
    await site.passes_check()


@pytest.mark.parametrize("channel", ["socket", "telnet"])
async def test_one_call_opens_the_door_twice_and_goes_back_to_the_bbs(site, channel):
    caller = None
    for _ in range(2):
        caller = await inherited_socket(site, "--channel", channel, caller=caller, kind=2)
        await caller.sees("Who's on")
        await caller.does("q", "Thanks for playing")
        assert await caller.process.wait() == 0
    hearing = asyncio.create_task(asyncio.to_thread(caller.hosts_end.recv, 1))
    caller.hosts_end.sendall(b"Back at the BBS")
    await caller.sees("Back at the BBS")
    caller.press("x")
    assert await hearing == b"x"


async def test_doors_start_together_on_an_empty_directory(site):
    async def play(name):
        caller = await inherited_socket(site, name=name, kind=2, ansi=0)
        await caller.sees("Who's on", patience=90)
        await caller.does("gqy", "Final score")

    await asyncio.gather(*map(play, "ABCD"))
    assert len((await site.scores())["scores"]) == 4
    await site.passes_check()


async def test_play_through_pipes_beside_a_server(site, server):
    ann = await server.player("Ann")
    process = await site.spawn(site.command("play"), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    zoe = Caller(process.stdin.write, charset="utf-8").follow(process.stdout)
    await zoe.sign_up("Zoë")
    site.load_dice("666", "GG1")
    zoe.press("grr")
    await ann.sees("Jackpot 154 +Zoë fed the pot 54")
    await zoe.does("\x03", "Thanks for playing")
    assert await process.wait() == 0


async def test_a_restore_waits_for_every_door_even_a_killed_one(site):
    dora = await door_player(site)
    copy = site.directory / "a copy.db"
    await site.output("backup", copy)
    await site.output("jackpot", 50, "--yes")
    await dora.sees("Jackpot 150")
    assert "Somebody is on" in await site.error("restore", copy, "--yes")
    dora.process.kill()
    await dora.process.wait()
    await site.output("restore", copy, "--yes")
    assert (await site.scores())["jackpot"] == 100


async def test_a_full_log_is_set_aside(site):
    site.data_dir.mkdir()
    (site.data_dir / "dicedoor.log").write_bytes(b"x" * 1_000_000)
    (await door_player(site)).hang_up()
    await eventually(lambda: "'Dora' left" in site.log)
    assert len(site.log) < 1000 and (site.data_dir / "dicedoor.log.1").stat().st_size > 1_000_000


async def test_a_bulletin_follows_the_jackpot_with_no_game_finished(site):
    def shows(pot):
        paths = list(site.data_dir.glob("bulletins/[!.]*.asc"))
        try:
            return paths and all(f"Jackpot {pot} " in path.read_text("cp437") for path in paths)
        except PermissionError:  # On Windows, just as it is being replaced.
            return False

    dora = await door_player(site)
    site.load_dice("666", "GG1", "123", "GG1", "JJJ")
    for keys, pot in (("grr", 154), ("rr", 160), ("r", 100)):
        dora.press(keys)
        await eventually(lambda: shows(pot), f"a Jackpot of {pot}")  # noqa: B023
