"""The package as users get it: built, and run away from the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.site import ROOT, Server, program


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture
def source(tmp_path):
    git = program("git")
    clone = tmp_path / "source"
    ignored = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "tests", "docs")
    shutil.copytree(ROOT, clone, ignore=ignored)
    run(git, "init", "-q", cwd=clone)
    run(git, "add", ".", cwd=clone)
    run(git, "-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-qm.", cwd=clone)
    return clone


@pytest.mark.parametrize("origin", ["wheel", "git"])
async def test_an_installed_copy_serves_its_art(site, tmp_path, source, origin):
    requirement = f"git+{source.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", source)
        [requirement] = (tmp_path / "dist").glob("*.whl")
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", requirement)
    shutil.rmtree(source)

    command = [venv / "bin/dicedoor", "serve", "--port", "0"]
    env = {**os.environ, "DICEDOOR_DATA_DIR": str(site.data_dir)}
    process = await site.spawn(command, stdout=subprocess.PIPE, env=env)
    server = Server(site, process, (await process.stdout.readline()).decode())
    caller = await server.call()
    await caller.sees("████")
    await caller.sign_up("Ann")
    await caller.does("gr", r"████[^\0]*Rolled")
    said = run(venv / "bin/dicedoor", "doctor", env=env, cwd=tmp_path)
    assert "A door drew the main menu" in said


def test_the_manual_makes_the_user_and_group_that_the_unit_needs():
    unit, manual = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("dicedoor.service", "server.md")
    )
    user, group = (re.search(rf"(?m)^{key}=(.*)", unit)[1] for key in ("User", "Group"))
    assert re.search(rf"groupadd .*{group}\n.*useradd .*--gid {group} .*{user}\n", manual)


def test_the_scripts_make_their_environment_again_when_its_python_has_changed(tmp_path):
    (project := tmp_path / "project" / "scripts").mkdir(parents=True)
    shutil.copy(ROOT / "scripts/_venv", project)
    (project.parent / "setup.cfg").write_text(
        "[metadata]\nname = tiny\n[options]\npy_modules = tiny\n"
    )
    shutil.copy(ROOT / "pyproject.toml", project.parent)
    (project.parent / "tiny.py").touch()
    (project / "try").write_text(
        'extras=\n. "$(dirname "$0")/_venv"\n"$venv/bin/python" -Ic "import tiny"'
    )
    env = {key: one for key, one in os.environ.items() if key != "DICEDOOR_VENV"}
    run("sh", "-e", project / "try", env=env)
    [libraries] = project.parent.glob(".venv/lib/python3*")
    libraries.rename(libraries.with_name("python3.2"))  # As it looks to a newer Python.
    run("sh", "-e", project / "try", env=env)
    assert libraries.exists()
