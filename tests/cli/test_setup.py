"""Each printed entry, run as its host runs it."""

import asyncio
import json
import os
import re
import shutil
import socket
import tempfile
from pathlib import Path

import pytest

from tests.support.hosts import NO_STDIO, at_a_bbs, door32, door_player
from tests.support.site import IS_WINDOWS, posix_only

LONGEST = {"synchronet": 100, "mystic": 160, "wwiv": 79}


@pytest.fixture
def short_directory():
    """pytest's own are too long for some hosts' entries."""
    path = Path(tempfile.mkdtemp(dir="C:\\" if IS_WINDOWS else "/tmp"))
    yield path
    shutil.rmtree(path, ignore_errors=True)


def command_from(host, entry, dropfile):
    if host == "talisman":
        assert 'hotkey = "G"' not in entry  # Its stock menus log off with that.
        (dropfile.parents[1] / "temp").mkdir()
        dropfile.parent.rename(dropfile.parents[1] / "temp" / "3")
        script = json.loads(re.search("data = (.*)", entry)[1])
        return f'"{script}" 3' if IS_WINDOWS else [script, "3"]
    line = re.search(r"(?:cmd =|Data|Filename) +(.*%.*)", entry)[1]
    assert len(line) <= LONGEST[host]
    if host == "mystic":
        line = re.sub("(?i)/dos", "", line, count=1)
    if host == "synchronet":  # Or it puts the door's directory in front.
        assert line[1] == ":" or line[0] == "/"
    line = line.replace("%P", f"{dropfile.parent}{os.sep}")
    line = line.replace("%f", str(dropfile)).replace("%E", str(dropfile))
    if IS_WINDOWS:
        return line
    return line.split(" ") if host == "synchronet" and '"' not in line else ["sh", "-c", line]


async def as_enigma(site, entry, **stdio):
    program, arguments = (
        json.loads(re.search(rf"{key}: (.*)", entry)[1]) for key in ("cmd", "args")
    )
    assert "io: socket" in entry
    with socket.create_server(("127.0.0.1", 0)) as host:
        host.setblocking(False)
        known = {"dropFilePath": door32(site, kind=2), "srvPort": host.getsockname()[1]}
        command = [program, *(word.format(**known) for word in arguments)]
        process = await site.spawn(command, **{**NO_STDIO, **stdio})
        connection, _ = await asyncio.get_running_loop().sock_accept(host)
    caller = await site.on_socket(connection)
    caller.process = process
    return caller


async def launched(site, host, entry):
    if host == "enigma":
        return await as_enigma(site, entry)
    if not IS_WINDOWS:
        command = command_from(host, entry, door32(site))
        return await site.on_pty(["env", "-C", str(site.directory), *command])
    caller = await at_a_bbs(site)
    handle = caller.hosts_end.fileno()
    command = command_from(host, entry, door32(site, kind=2, handle=handle))
    caller.process = await site.spawn(command, pass_fds=[handle], cwd=site.directory, **NO_STDIO)
    return caller


@pytest.mark.parametrize("host", ["synchronet", "mystic", "enigma", "wwiv", "talisman"])
@pytest.mark.parametrize("directory", ["d", "a b c", "DOSgames"], ids=["d", "spaces", "dos"])
async def test_the_printed_entry_launches_the_door(short_directory, site, host, directory):
    site.data_dir = short_directory / directory
    caller = await launched(site, host, await site.output("setup", host))
    await caller.sees("Who's on")
    assert (site.data_dir / "dicedoor.db").exists()
    caller.press("q")
    assert await caller.process.wait() == 0


@posix_only
@pytest.mark.parametrize("host", ["synchronet", "mystic", "enigma", "wwiv", "talisman"])
async def test_the_printed_logon_entry_tells_what_waits(short_directory, site, host):
    site.data_dir = short_directory / "a b"
    entry = await site.output("setup", host)
    await (await door_player(site)).does("q", "")
    await site.output("note", "Dora", "hello")
    entry = re.split(r"at logon", entry, maxsplit=1)[1]
    if host == "enigma":
        program, words = (
            json.loads(re.search(rf"{key}: (.*)", entry)[1]) for key in ("cmd", "args")
        )
        command = [program, *(word.format(dropFilePath=door32(site, kind=2)) for word in words)]
    else:
        entry = entry.replace("LOGON_CMD =", "cmd =").replace("%1", "%E")
        command = command_from(host, entry, door32(site))
    caller = await site.on_pty(["env", "-C", str(site.directory), *command])
    await caller.sees("a note from the sysop")
    assert await caller.process.wait() == 0


async def test_an_entry_that_cannot_fit_is_warned_of(site):
    site.data_dir = site.directory / ("long" * 10)
    entry = await site.output("setup", "wwiv")
    assert "//CE" in entry and "WARNING: this BBS takes 79 characters" in entry


@posix_only
async def test_under_enigma_the_door_has_the_ptys_size_and_needs_no_signal_to_leave(site):
    import termios

    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (25, 50))
    caller = await as_enigma(site, await site.output("setup", "enigma"), stdin=slave, stdout=slave)
    await caller.sees("Who's on")
    await caller.does("i", "Roll three dice")
    assert max(map(len, caller.text.splitlines())) < 50
    caller.hang_up()
    assert await caller.process.wait() == 0 and site.sql("SELECT * FROM calls") == []
    os.close(master)
    os.close(slave)
