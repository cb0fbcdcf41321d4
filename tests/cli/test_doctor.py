import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from tests.support.hosts import door_player
from tests.support.site import IS_WINDOWS, ROOT, posix_only

needs_root = pytest.mark.skipif(IS_WINDOWS or os.geteuid(), reason="only root can be two users")


async def troubles(site):
    ran = await site.run("doctor", "--json")
    found = {one["subject"]: one for one in json.loads(ran.stdout) if one["health"] != "ok"}
    assert ran.returncode == any(one["health"] == "failed" for one in found.values())
    found.pop("Python", None)  # The tests' own may be in a home directory.
    return {subject: f"{one['health']}: {one['words']}" for subject, one in found.items()}


async def test_a_healthy_board_is_played_and_left_as_it_was(site):
    assert re.search(r"ok +First screen +A door drew", await site.output("doctor"))
    assert not site.data_dir.exists()
    await door_player(site)
    assert await troubles(site) == {}
    assert site.sql("SELECT name FROM players") == [("Dora",)]


async def test_each_trouble_is_named_with_its_remedy(site):
    (site.directory / "file").touch()
    site.configure(fame_bulletin=str(site.directory / "file" / "fame"))
    (site.data_dir / "ansi").mkdir()
    (site.data_dir / "ansi" / "LOGO.ANS").write_text("█", "utf-8")
    found = await troubles(site)
    assert re.match("warning: .*cannot write in .*change fame_bulletin", found.pop("Bulletins"))
    assert re.match("warning: .*LOGO.ANS.*save it as CP437", found.pop("Art")) and not found

    site.configure(idle_second=5)
    site.database.write_bytes(b"not a database" * 100)
    found = await troubles(site)
    assert re.match("warning: .*Did you mean idle_seconds", found["Settings"])
    assert re.match("failed: .*damaged.*dicedoor restore", found["Database"])
    warned = await site.run("setup", "enigma")
    assert "abracadabra" in warned.stdout and re.search("WARNING +Settings", warned.stderr)

    site.data_dir = site.directory / "file" / "data"
    assert "another --data-dir" in (await troubles(site))["Data directory"]


@posix_only
async def test_a_lock_that_is_never_let_go(site):
    from tests.support.locks import locked

    await door_player(site)
    async with locked(site, 0):
        assert "stopped process" in (await troubles(site))["Database"]


@needs_root
async def test_a_user_who_is_not_there(site):
    assert "There is no user" in await site.error("doctor", "--user", "no such user")


@pytest.fixture
def public():
    """An installation that anybody can run: the system's Python, and copies of the rest."""
    python, version = "/usr/bin/python3", "Python {}.{}.".format(*sys.version_info)
    if not (shutil.which(python) and subprocess.getoutput(f"{python} -V").startswith(version)):
        pytest.skip("the system's Python is not the tests' version")
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        root = Path(name)
        root.chmod(0o755)
        subprocess.run([python, "-m", "venv", "--without-pip", root / "venv"], check=True)
        [packages] = root.glob("venv/lib/*/site-packages")
        for source, copy in (("door", "door"), ("ansi", "door/ansi"), ("data", "door/data")):
            shutil.copytree(ROOT / source, packages / copy)
        for library in ("aiosqlite", "tzlocal"):
            shutil.copytree(Path(sysconfig.get_path("purelib"), library), packages / library)
        subprocess.run(["chmod", "-R", "a+rX", root], check=True)
        yield root


def run_in(root, *words):
    command = [root / "venv/bin/python", "-m", "door", *words, "--data-dir", root / "data"]
    ran = subprocess.run(command, cwd=root, capture_output=True, text=True)
    return ran.returncode, " ".join((ran.stdout + ran.stderr).split())


@needs_root
def test_as_the_bbs_user(public):
    (public / "data").mkdir(0o755)
    status, said = run_in(public, "doctor", "--user", "nobody")
    assert status == 1 and re.search("User nobody cannot write in .*chmod -R g", said)
    (public / "data").chmod(0o777)
    status, said = run_in(public, "doctor", "--user", "nobody")
    assert status == 0 and said.endswith("A door starts as nobody.")

    shutil.rmtree(next(public.glob("venv/lib/*/site-packages/door/ansi")))
    status, said = run_in(public, "doctor", "--user", "nobody")
    assert (
        status == 1
        and re.search("A door drew no menu: .*door.ansi", said)
        and "Traceback" not in said
    )


@needs_root
def test_a_python_that_links_into_a_private_home(public):
    home = public / "home"
    home.mkdir(0o700)
    for link in public.glob("venv/bin/python*"):
        link.unlink()
        link.symlink_to(home / "python3")
    shutil.copy("/usr/bin/python3", home)
    status, said = run_in(public, "doctor", "--user", "nobody")
    assert status == 1 and f"links to {home}/python3, and {home} is closed to nobody" in said
    for words in (["doctor"], ["setup", "mystic"]):
        status, said = run_in(public, *words)
        assert status == 0 and f"{home} is closed to other users" in said
