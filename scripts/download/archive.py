"""Add the manual and the licences to what PyInstaller made, and pack it into dist/."""

import json
import platform
import re
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path

from door import __version__

FOLDER = Path("dist/dicedoor")
LICENCES = FOLDER / "licences"
# PyInstaller would take this machine's copies, which may not run on an older system.
ON_EVERY_LINUX = ("libstdc++.so.6", "libgcc_s.so.1")
PREFACE = "# Groan & Zilch\n\nStart with [Installing](docs/install.md).\n\n"
LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice|authors")


def add_licences_of_wheels() -> None:
    shipped = [
        *distributions(path=["libraries"]),
        *distributions(name="pyinstaller", path=["tools"]),
    ]
    for library in shipped:
        (folder := LICENCES / f"{library.name}-{library.version}").mkdir(parents=True)
        own = [file for file in library.files or () if file.parts[0].endswith(".dist-info")]
        texts = [file for file in own if LICENCE_FILE.search(str(file))]
        # A wheel that has no such file names its licence in its metadata.
        for file in texts or [file for file in own if file.name == "METADATA"]:
            shutil.copyfile(
                str(file.locate()), folder / "-".join(file.parts[1:]).removeprefix("licenses-")
            )


def add_licences_of_python() -> None:
    """And of each system library that came with it, if PyInstaller took any of that."""
    taken = {path.name for path in FOLDER.rglob("*") if re.search(r"\.(so|dll)\b", path.name)}
    for record in Path("python/conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if taken & {Path(file).name for file in package["files"]}:
            (folder := LICENCES / f"{package['name']}-{package['version']}").mkdir(parents=True)
            if (texts := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
                shutil.copytree(texts, folder, dirs_exist_ok=True)
            else:
                (folder / "LICENSE").write_text(f"{package['name']}: {package['license']}\n")


def main(root: Path) -> None:
    for name in ON_EVERY_LINUX:
        (FOLDER / "_internal" / name).unlink(missing_ok=True)
    add_licences_of_wheels()
    add_licences_of_python()
    contents = (root / "README.md").read_text("utf-8").partition("## Limits")[2]
    (FOLDER / "README.md").write_text(f"{PREFACE}## Limits{contents}", "utf-8")
    for name in ("CHANGELOG.md", "data/dicedoor.toml"):
        (FOLDER / name).parent.mkdir(exist_ok=True)
        shutil.copy(root / name, FOLDER / name)
    shutil.copytree(root / "ansi", FOLDER / "ansi", ignore=shutil.ignore_patterns("*.py", "__*"))
    shutil.copytree(root / "docs", FOLDER / "docs", ignore=shutil.ignore_patterns("images"))
    for path in (FOLDER, *FOLDER.rglob("*")):  # The BBS may run as any user.
        path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
    is_windows = (FOLDER / "dicedoor.exe").exists()
    system = "windows-x86_64" if is_windows else f"linux-{platform.machine()}"
    name = root / "dist" / f"dicedoor-{__version__}-{system}"
    form = "zip" if is_windows else "gztar"
    print(
        shutil.make_archive(str(name), form, FOLDER.parent, FOLDER.name, owner="root", group="root")
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
