"""This tree and an earlier one, each laid out and compiled as installing would leave it."""

import compileall
import shutil
import subprocess
from pathlib import Path

RELEASE = "fcaf424"

_PROJECT = Path(__file__).parents[2]
_SOURCES = ("door", "ansi", "data")


def install_commit(root: Path, commit: str) -> Path:
    command = ["git", "-C", _PROJECT, "archive", commit, *_SOURCES]
    try:
        archive = subprocess.run(command, check=True, capture_output=True).stdout
    except FileNotFoundError:
        raise SystemExit(f"It takes git to unpack commit {commit}.") from None
    except subprocess.CalledProcessError:
        raise SystemExit(f"Commit {commit} is not in this clone. Fetch all its history.") from None
    root.mkdir()
    subprocess.run(["tar", "-x", "-C", root], input=archive, check=True)
    return _install(root)


def install_present(root: Path) -> Path:
    """A copy, so that neither tree pays for the import hook of an editable install."""
    for name in _SOURCES:
        shutil.copytree(_PROJECT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    return _install(root)


def _install(root: Path) -> Path:
    package, *inner = (root / name for name in _SOURCES)
    for directory in inner:
        directory.rename(package / directory.name)
    compileall.compile_dir(package, quiet=1)
    return root
