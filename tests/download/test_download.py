"""The Linux archive that `scripts/package` built: unpacked, and run as a BBS would run it."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from door import __version__
from door.cli.serve import A_CROWD
from tests.support.hosts import door32
from tests.support.releases import RELEASE_1_0, RELEASE_1_1
from tests.support.site import ROOT, Site
from tests.support.ways_in import ALL_WAYS, by_ssh, signed_in_page, web_page

NEWEST_GLIBC = 28
NOBODY = 65534


@pytest.fixture(scope="module")
def download():
    [archive] = (ROOT / "dist").glob(f"dicedoor-{__version__}-linux-*.tar.gz")
    with tempfile.TemporaryDirectory(prefix="any place ") as place:
        os.chmod(place, 0o755)
        subprocess.run(["tar", "-xf", archive, "-C", place], check=True)
        yield Path(place, "dicedoor")


class Elsewhere(Site):
    """Its processes have an empty environment, and under root another user."""

    def command(self, *words):
        return [str(word) for word in (self.program, *words, "--data-dir", self.data_dir)]

    async def spawn(self, command, **options):
        if any(str(self.program) in word or word.endswith(".sh") for word in command):
            options |= {"env": {}, "cwd": "/"}
            if os.geteuid() == 0:
                subprocess.run(["chown", "-R", str(NOBODY), self.directory], check=True)
                options |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        return await super().spawn(command, **options)


@pytest.fixture
async def site(download):
    site = Elsewhere(Path(tempfile.mkdtemp()))
    site.program = download / "dicedoor"
    yield site
    await site.close()
    assert "Traceback" not in site.log, site.log
    shutil.rmtree(site.directory)


async def test_setup_and_doctor_and_then_a_call_by_the_entry(site):
    found = json.loads(await site.output("doctor", "--json"))
    assert {one["health"] for one in found} == {"ok"} and "main menu" in found[-1]["words"]
    script = re.search("cmd = (.*) --untranslated %f", await site.output("setup", "synchronet"))[1]
    caller = await site.on_pty([script, str(door32(site, "Zoë"))], controlling=False)
    await caller.sees(r"████[^\0]*Who's on")
    await caller.does("grsqy", "Final score")
    await caller.does("v", "Expected score")
    await caller.does("qqzmr", "rolled")
    assert (await site.scores())["scores"][0]["name"] == "Zoë"


async def test_a_server_answers_telnet_the_page_and_ssh(site):
    server = await site.serve(*ALL_WAYS)
    await (await server.player("Ann")).does("grsqy", "Final score")
    await (await signed_in_page(server, "Bob")).does("gr", "Rolled")
    assert "Ann" in web_page(server, "/scores") and "<svg" in web_page(server, "/art/logo.svg")
    cy = await by_ssh(server, "Cy")
    await cy.sees("Choose a password:")


async def test_a_crowded_server_starts_its_worker(site):
    server = await site.serve()
    ann, *_ = [await server.player("Ann"), *[await server.call() for _ in range(A_CROWD)]]
    await ann.does("grsqyv", "Expected score")
    children = ["ps", "-ww", "-o", "args=", "--ppid", str(server.process.pid)]
    assert "--multiprocessing-fork" in subprocess.check_output(children, text=True)


@pytest.mark.parametrize("release", [RELEASE_1_0, RELEASE_1_1], ids=["1.0", "1.1"])
async def test_it_upgrades_an_earlier_releases_data(site, release):
    release.install(site)
    await site.passes_check()
    assert "Ann" in await site.output("scores", "--season", "all")
    assert "Dora" in await site.output("players")


async def test_the_sysops_own_program_is_not_given_its_libraries(site):
    site.configure(notify_command=["/usr/bin/env"])
    said = await site.output("notify", "--test")
    assert "LD_LIBRARY_PATH" not in said and "_PYI" not in said


def test_it_has_its_licences_and_manual(download):
    licensed = {
        path.name.lower().rpartition("-")[0]
        for path in download.glob("licences/*")
        if any(path.iterdir())
    }
    required = re.findall(
        r"(?m)^    ([a-z0-9-]+)>=", (ROOT / "setup.cfg").read_text().partition("dev =")[0]
    )
    assert {*required, "python", "openssl", "libsqlite"} <= licensed
    assert (download / "docs" / "bbs.md").exists()


def test_it_needs_no_newer_system_than_the_manual_says(download):
    for path in [download / "dicedoor", *download.rglob("*.so*")]:
        versions = re.findall(rb"GLIBC_2\.(\d+)", data := path.read_bytes())
        assert max(map(int, versions), default=0) <= NEWEST_GLIBC, path
        assert not re.search(rb"/tmp/tmp\.\w+/python", data), (
            f"anybody could plant files for {path}"
        )
