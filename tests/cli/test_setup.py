"""Each printed entry, run as its host runs it."""

import asyncio
import json
import os
import re
import shutil
import socket
import tempfile
import tomllib
from pathlib import Path

import pytest

from tests.support.hosts import NO_STDIO, at_a_bbs, door32, door_player
from tests.support.site import IS_WINDOWS, eventually, posix_only

LONGEST = {"synchronet": 100, "mystic": 160, "wwiv": 79, "other": 999}
HOSTS = ["synchronet", "mystic", "enigma", "wwiv", "talisman", "magicka", "other"]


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
    if host == "magicka":
        dropfile.parent.rename(dropfile.parents[1] / "node3")
        return [re.search(r'(?:command = |bbs_run_door\(")([^"\n]*)', entry)[1], "3", "9"]
    entry = entry.replace("DROPFILE", "%E")
    line = re.search(r"(?:cmd =|Data|Filename|Command) +(.*%.*)", entry)[1]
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


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("directory", ["d", "a b c", "DOSgames"], ids=["d", "spaces", "dos"])
async def test_the_printed_entry_launches_the_door(short_directory, site, host, directory):
    site.data_dir = short_directory / directory
    caller = await launched(site, host, await site.output("setup", host))
    await caller.sees("Who's on")
    assert (site.data_dir / "dicedoor.db").exists()
    caller.press("q")
    assert await caller.process.wait() == 0


@posix_only
@pytest.mark.parametrize("host", HOSTS)
async def test_the_printed_logon_entry_tells_what_waits(short_directory, site, host):
    site.data_dir = short_directory / "a b"
    entry = await site.output("setup", host)
    await (await door_player(site)).does("q", "")
    await site.output("note", "Dora", "hello")
    entry = re.split(r"DICELOGN|dicedoorLogon|callers at logon|\[\[loginitem", entry, maxsplit=1)[1]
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


def a_bbs(site):
    home = site.directory / "bbs"
    for folder in ("xtrn", "data", "config"):
        (home / folder).mkdir(parents=True)
    return home


@pytest.mark.parametrize(
    ("host", "file"),
    [("synchronet", "xtrn/dicedoor/install-xtrn.ini"), ("enigma", "config/menus/dicedoor.hjson")],
)
async def test_what_is_written_is_what_was_printed_and_an_edited_copy_is_kept(site, host, file):
    path = a_bbs(site) / file
    assert f"Wrote {path}." in await site.output("setup", host, "--write", site.directory / "bbs")
    assert path.read_text("utf-8") in await site.output("setup", host)
    path.write_text("my own")
    assert "kept the old one" in await site.output("setup", host, "--write", site.directory / "bbs")
    assert Path(f"{path}.old").read_text() == "my own"


async def test_a_hosts_own_file_is_added_to_once_and_is_otherwise_left_as_it_was(site):
    path, theirs = a_bbs(site) / "data/loginitems.toml", b'# \xe9\r\n[[loginitem]]\r\ncommand = "X"'
    path.write_bytes(theirs)
    for _ in range(2):
        said = await site.output("setup", "talisman", "--write", path.parents[1])
    items = tomllib.loads(path.read_text("latin-1"))["loginitem"]
    assert (
        path.read_bytes().startswith(theirs) and len(items) == 2 and Path(items[1]["data"]).exists()
    )
    assert "Add this to data/bulletins.toml" in said  # Which is not there to be added to.


async def test_a_directory_that_is_not_the_hosts_is_refused(site):
    assert "no xtrn folder" in await site.error("setup", "synchronet", "--write", site.directory)


async def test_the_bulletin_that_an_entry_names_is_the_one_that_is_written(site):
    site.configure(news_bulletin="elsewhere/dice")
    await site.output("config")
    await (await door_player(site)).does("grsqy", "Final score")
    named = Path(re.search(r"(?m)^ +(.*\.ans)$", await site.output("setup", "other"))[1])
    await eventually(named.exists)
