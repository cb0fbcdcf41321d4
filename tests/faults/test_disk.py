"""A disk that fills up, and a data directory that may not be written."""

import asyncio
import errno
import os
import resource
import subprocess
from contextlib import contextmanager

import pytest

from tests.support import tables
from tests.support.hosts import door32, door_caller, door_player
from tests.support.site import Site, eventually, program

REFUSED = "Not done: .*Nothing is lost"


@contextmanager
def no_file_may_grow(site):
    """Fails the same writes as a full disk does, and needs no privilege."""
    running = [process.pid for process in site.processes if process.returncode is None]
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in running:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    for pid in running:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def no_space_is_left(site):
    ballast = site.data_dir / "ballast"
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError) as full:
        while True:
            file.write(bytes(4096))
    assert full.value.errno == errno.ENOSPC
    yield
    ballast.unlink()


def pytest_generate_tests(metafunc):
    if "full_disk" in metafunc.fixturenames:
        real = [no_space_is_left] * metafunc.config.getoption("tmpfs")
        metafunc.parametrize("full_disk", [no_file_may_grow, *real], indirect=True)


@pytest.fixture
def full_disk(request, site):
    if request.param is no_file_may_grow:
        yield request.param
        return
    site.data_dir.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", site.data_dir]).returncode:
        pytest.skip("this user may not mount a tmpfs")
    yield request.param
    log = site.log
    subprocess.run(["umount", "--lazy", site.data_dir], check=True)
    assert "Traceback" not in log, log


async def test_a_full_disk_is_owned_up_to_and_play_goes_on_afterwards(site, full_disk):
    server = await site.serve()
    gil, ann, bob = await asyncio.gather(
        door_player(site, "Gil"), server.player("Ann"), door_player(site, "Bob")
    )
    await tables.start(site, [ann, bob])
    site.load_dice("111234", "123")
    await ann.does("ra", "Selected 1000")
    await gil.does("gr", "Rolled 1 2 3")

    with full_disk(site):
        await gil.does("s", REFUSED)
        await gil.does("x", r"Next roll.*\s+Tip:.*\s+R Roll")
        await gil.does("r", REFUSED)
        await gil.has_groan(6, 0, 20)
        await ann.does("s", REFUSED)
        assert "banked" not in ann.text + bob.text
        newcomer = await server.call()
        await newcomer.sees("Handle:")
        await newcomer.does("Nell\ropen sesame\ropen sesame\r", REFUSED)
        if full_disk is no_space_is_left:
            await (await door_caller(site, "Dora")).sees(f"{REFUSED}|Check the disk")

    await gil.does("s", "Saved 6")
    await gil.has_groan(0, 6, 19)
    ann.press("s")
    await tables.all_see([ann, bob], "Ann banked 1000")
    await newcomer.sign_up("Nell")
    await site.passes_check()


@pytest.fixture
def read_only(site, monkeypatch):
    if os.geteuid() == 0:  # Root heeds modes only when it gives up the right not to.
        humbly, command = [program("setpriv"), "--bounding-set=-dac_override"], site.command
        monkeypatch.setattr(site, "command", lambda *words: humbly + command(*words))

    @contextmanager
    def read_only():
        subprocess.run(["chmod", "-R", "a-w", site.data_dir], check=True)
        try:
            yield
        finally:
            subprocess.run(["chmod", "-R", "u+w", site.data_dir], check=True)

    return read_only


@pytest.mark.parametrize("has_been_played", [False, True])
async def test_nothing_starts_in_a_read_only_directory(site, read_only, has_been_played):
    site.data_dir.mkdir()
    if has_been_played:
        await site.output("door", door32(site))
    with read_only():
        assert "may not write" in await site.error("serve", "--port", 0)
        caller = await door_caller(site)
        await caller.sees("may not write")
        assert await caller.process.wait() == 1
    await door_player(site)


async def test_a_directory_made_read_only_under_a_server_loses_nothing(site, read_only):
    """Modes do not bind a file that is already open, so its callers play on, and are stored."""
    server = await site.serve()
    gil = await server.player("Gil")
    site.load_dice("666", "555")
    with read_only():
        await gil.does("grsqy", "Final score 54")
        await (await door_caller(site)).sees("may not write")
        await gil.does("gr", "Rolled 5 5 5")
        await server.kill()

    gil = await (await (await site.serve()).call()).log_in("Gil", "Rolled 5 5 5")
    await gil.does("qy", "with your best of 54")
    bulletin = site.data_dir / "bulletins/groan.asc"
    await eventually(lambda: bulletin.exists() and "Gil" in bulletin.read_text("cp437"))
    await site.passes_check()


@pytest.fixture
def cramped(site, monkeypatch):
    """Commands started inside it can write no file past a few bytes."""

    @contextmanager
    def cramped():
        limit, command = [program("prlimit"), "--fsize=20"], site.command
        with monkeypatch.context() as patch:
            patch.setattr(site, "command", lambda *words: limit + command(*words))
            patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
            yield

    return cramped


async def test_a_file_that_does_not_fit_is_not_left_half_written(site, cramped):
    site.data_dir = site.directory / ("long" * 30)  # So that an entry needs a script.
    with cramped():
        for words in (["config"], ["setup", "synchronet"]):
            assert "the disk is full" in await site.error(*words)
    assert list(site.data_dir.iterdir()) == []
    (site.data_dir / "dicedoor.toml").touch()
    assert "Wrote" in await site.output("config")


async def test_output_that_does_not_fit_is_one_line(site, store):
    with open("/dev/full", "wb") as full:
        process = await site.spawn(site.command("scores"), stdout=full, stderr=subprocess.PIPE)
    _, said = await process.communicate()
    assert said.count(b"\n") == process.returncode == 1 and b"the disk is full" in said


@pytest.mark.parametrize("is_in_use", [False, True])
async def test_a_backup_needs_only_to_read(site, read_only, is_in_use):
    if is_in_use:
        await site.serve()
    await site.output("motd", "The last word")
    with read_only():
        assert "dicedoor backup FILE" in await site.error("backup")
        await site.output("backup", site.directory / "copy.db")
    elsewhere = Site(site.directory / "new")
    await elsewhere.output("restore", site.directory / "copy.db")
    assert "The last word" in await elsewhere.output("motd")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        ('mount -o remount,ro "$0"', "mounted read-only"),
        ('cat /dev/zero > "$0/ballast" 2>&-', "the disk is full"),
    ],
    ids=["read-only", "full"],
)
async def test_a_real_disk_is_named_as_the_cause_and_can_be_backed_up(
    site, monkeypatch, spoil, cause
):
    """Each command gets a mount that only it can see."""
    apart = [program("unshare"), "--map-root-user", "--mount"]
    if subprocess.run([*apart, "mount", "-t", "tmpfs", "tmpfs", site.directory]).returncode:
        pytest.skip("this user may not mount a tmpfs")
    await site.output("motd", "The last word")
    played, command = site.database.rename(site.directory / "played.db"), site.command
    script = (
        f'mount -t tmpfs -o size=2m tmpfs "$0" && cp "{played}" "$0/dicedoor.db"; {spoil}; "$@"'
    )
    mounted = [*apart, "sh", "-c", script, str(site.data_dir)]
    with monkeypatch.context() as patch:
        patch.setattr(site, "command", lambda *words: mounted + command(*words))
        for name in ("config", "backup", "scores"):
            assert cause in await site.error(name)
        diagnosis = (await site.run("doctor", "--json")).stdout
        assert cause in diagnosis and "chmod" not in diagnosis
        await site.output("backup", site.directory / "copy.db")
    await site.output("restore", site.directory / "copy.db")
    assert "The last word" in await site.output("motd")
