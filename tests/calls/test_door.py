import asyncio
import fcntl
import json
import os
import pty
import signal
import socket
import subprocess
import termios
import tty

import pytest

from tests.support.caller import DO, IAC, NAWS, SB, SE
from tests.support.hosts import (
    NO_STDIO,
    connecting_back,
    door32,
    door_caller,
    door_player,
    inherited_socket,
    pipes,
)
from tests.support.site import eventually


async def pty_and_a_decoy_socket(site, raw=False, **facts):
    decoy, other = socket.socketpair()
    with decoy, other:
        command = site.command("door", door32(site, kind=0, handle=decoy.fileno(), **facts))
        caller = await site.on_pty(command, pass_fds=[decoy.fileno()], controlling=not raw)
    if raw:
        tty.setraw(caller.slave, termios.TCSANOW)
    return caller


def close(caller):
    caller.hang_up()


def sends(*numbers):
    return lambda caller: [caller.process.send_signal(number) for number in numbers]


def sighup_and_close(caller):
    caller.process.send_signal(signal.SIGHUP)
    caller.hang_up()


HOSTS = {
    "Synchronet socket": (lambda site: inherited_socket(site, kind=2), close),
    "Synchronet standard": (door_caller, sends(signal.SIGHUP)),
    "Synchronet, after 5 s": (door_caller, sends(signal.SIGTERM)),
    "ENiGMA stdio": (lambda site: door_caller(site, kind=2, handle=-1), sends(signal.SIGHUP)),
    "ENiGMA socket": (
        lambda site: connecting_back(site, ("127.0.0.1", 0), kind=2),
        sighup_and_close,
    ),
    "WWIV stdio": (
        lambda site: pty_and_a_decoy_socket(site, board="WWIV 5.9.0", time=3600),
        sighup_and_close,
    ),
    "WWIV socket": (lambda site: inherited_socket(site, "--channel", "telnet", kind=0), close),
    "WWIV as it comes": (
        lambda site: inherited_socket(site, kind=0, board="WWIV 5.9.0", time=3600),
        close,
    ),
    "WWIV listen": (
        lambda site: connecting_back(site, str(site.directory / "s")),
        sends(signal.SIGKILL),
    ),
    "Mystic": (lambda site: door_caller(site, kind=2, handle=0), close),
    "Talisman": (lambda site: pty_and_a_decoy_socket(site, raw=True), close),
    "pipes": (pipes, close),
}


@pytest.mark.parametrize("host", HOSTS)
async def test_a_game_then_a_hang_up_in_each_hosts_way(site, host):
    launch, hang_up = HOSTS[host]
    caller = await launch(site)
    await caller.sees(r"60 min left[^\0]*Who's on")
    site.load_dice("666", "123")
    await caller.does("grsr", "Rolled 1 2 3")
    assert b"\xdb\xdb" in caller.raw and not any(byte in caller.raw for byte in (IAC, b"[6n"))
    assert caller.raw.count(b"Who's on") == 1 and b"grsr" not in caller.raw
    hang_up(caller)
    status = await asyncio.wait_for(caller.process.wait(), 10)
    assert status == (-signal.SIGKILL if host == "WWIV listen" else 0)
    board = "WWIV" if host in ("WWIV stdio", "WWIV as it comes") else "Test BBS"
    await (await door_caller(site, board=board)).has_groan(6, 54, 19)


async def test_a_broken_pipe_ends_the_door(site):
    reading, writing = os.pipe()
    os.close(reading)
    command = site.command("door", door32(site))
    process = await site.spawn(command, stdin=subprocess.PIPE, stdout=writing)
    os.close(writing)
    assert await process.wait() == 0


async def test_the_terminal_goes_back_as_it_was(site):
    caller = await door_caller(site)
    await caller.sees("Who's on")
    await caller.does("\x03q", "Thanks for playing")
    assert await caller.process.wait() == 0
    assert termios.tcgetattr(caller.slave) == caller.mode and os.get_blocking(caller.slave)


@pytest.mark.parametrize("channel", ["socket", "telnet"])
async def test_the_socket_goes_back_open_and_blocking(site, channel):
    caller = await inherited_socket(site, "--channel", channel, kind=2)
    await caller.sees("Who's on")
    caller.send(IAC + SB + NAWS + b"\0G\0H" + IAC + SE + IAC + DO + b"\x03")
    await caller.does("q", "Thanks for playing")
    assert await caller.process.wait() == 0
    assert not fcntl.fcntl(caller.hosts_end, fcntl.F_GETFL) & os.O_NONBLOCK
    caller.hosts_end.sendall(b"Back at the BBS")
    await caller.sees("Back at the BBS")
    assert site.sql("SELECT * FROM matches WHERE phase = 'playing'") == []


async def test_an_idle_door_on_a_socket_sleeps(site):
    caller = await inherited_socket(site, kind=2)
    await caller.sees("Who's on")

    def is_asleep():
        with open(f"/proc/{caller.process.pid}/stat") as status:
            return status.read().split()[2] == "S"

    for _ in range(5):
        await eventually(is_asleep)
        await caller.does("\x1b[B?", "Press any key")
        caller.press("x")
        await caller.loses_sight_of("Press any key")


async def test_an_inherited_serial_descriptor(site):
    master, slave = pty.openpty()
    caller = await site.on_descriptor(master)
    caller.slave = slave
    command = site.command("door", door32(site, kind=1, handle=slave), "--channel", "serial")
    await site.spawn(command, pass_fds=[slave], **NO_STDIO)
    await caller.sees("Who's on")
    await caller.does("gr", "Rolled")


async def test_doors_and_a_server_share_the_jackpot(site, server):
    ann, dora = await server.player("Ann"), await door_player(site)
    site.load_dice("666", "GG1", "123", "GG1")
    dora.press("grr")
    await ann.sees("Jackpot 154 +Dora fed the pot 54")
    ann.press("grr")
    await dora.sees("Jackpot 160 +Ann fed the pot 6")


async def test_a_bbs_caller_is_not_the_account_or_another_boards_caller(site, server):
    dora = await server.player("Dora")
    await door_player(site)
    await (await door_caller(site, "Dora", "--board", "North")).sees("Who's on")
    await dora.does("w", r"Dora +At[^\0]*Dora \(Test BBS\)[^\0]*Dora \(North\)")


async def test_time_is_warned_of_and_enforced(site):
    caller = await door_caller(site, board="WWIV 5.9", time=3)
    await caller.sees("1 minute left")
    await caller.does("g", "Your time is up")
    assert await caller.process.wait() == 0


@pytest.mark.parametrize("minutes", [0, -1, 10**18])
async def test_no_time_unknown_time_and_huge_time_all_play(site, minutes):
    caller = await door_caller(site, time=minutes)
    await caller.sees("Who's on")
    await caller.does("gr", "Rolled")


async def test_a_non_ansi_caller_with_a_hostile_name_gets_harmless_plain_text(site):
    caller = await door_caller(site, "Do\x1b\x07\x0c\x00ra", ansi=0)
    await caller.sees("Welcome, Do ra")
    await caller.does("grq", "Give up")
    await caller.does("y\rq", "Thanks for playing")
    assert not set(caller.raw) & set(b"\x1b\x07\x0c\x00")


async def test_utf_8_by_flag(site):
    command = site.command("door", door32(site), "--charset", "UTF-8")
    await (await site.on_pty(command, charset="utf-8")).sees("████")


async def test_a_bad_dropfile_is_told_to_the_caller_and_the_log(site):
    path = door32(site, level="high")
    assert f"{path}, line 8: expected" in await site.error("door", path)
    assert f"{path}, line 8: expected" in site.log
    assert "no such file" in await site.error("door", site.directory / "door.sys")
    caller = await connecting_back(site, ("127.0.0.1", 0), path)
    await caller.is_let_go()
    assert b"line 8: expected" in caller.raw and await caller.process.wait() == 1


async def test_a_channel_that_is_not_there_is_one_line(site):
    assert "not an open socket" in await site.error("door", door32(site), "--fd", 77)
    assert "Cannot connect" in await site.error("door", door32(site), "--connect", site.directory)


async def test_32_doors_start_together_on_an_empty_directory(site):
    async def play(number):
        caller = await door_caller(site, f"P{number}", ansi=0)
        await caller.sees("Who's on", patience=90)
        await caller.does("grrrrqy", "Final score")

    await asyncio.gather(*map(play, range(32)))
    assert len((await site.scores())["scores"]) == 32
    await site.passes_check()


async def test_the_dropfile_command(site):
    path = door32(site, kind=2, handle=99)
    assert "Channel       stdio" in await site.output("dropfile", path)
    shown = json.loads(await site.output("dropfile", path.parent, "--json", "--connect", 4000))
    assert shown.items() >= {"format": "DOOR32.SYS", "name": "Dora", "node": 1}.items()
    assert shown["channel"] == "socket, connecting to 4000"
    assert not site.data_dir.exists()
