"""Run PyInstaller. `scripts/package` runs this in its work directory, with the Python to ship."""

import os
import sys
from pathlib import Path

PATHS = [os.path.abspath(name) for name in ("project", "libraries", "tools")]
sys.path[:0] = PATHS
os.environ["PYTHONPATH"] = os.pathsep.join(PATHS)  # For the processes that PyInstaller starts.

from PyInstaller.__main__ import run  # noqa: E402

PROJECT, LIBRARIES = Path("project").resolve(), Path("libraries").resolve()
# Libraries import these only if they are there, or only for features that the door does not use.
UNUSED = ("tkinter", "readline", "curses", "setuptools", "pygments", "pydoc_data", "unittest")
# These are imported by name, which PyInstaller cannot see.
HIDDEN = {
    PROJECT: ("door/**/*.py",),
    LIBRARIES: ("asyncssh/*.py", "openskill/**/*.py", "rich/_unicode_data/*.py", "*__mypyc.*"),
}

arguments = ["--log-level=WARN", "--python-option=X utf8"]
arguments += ["--collect-data=confusable_homoglyphs", "--collect-all=tzdata"]
arguments += [f"--exclude-module={name}" for name in UNUSED]
for folder, patterns in HIDDEN.items():
    for path in (path for pattern in patterns for path in folder.glob(pattern)):
        parts = (*path.parent.relative_to(folder).parts, path.name.partition(".")[0])
        if parts[-1] != "__main__":
            arguments.append(f"--hidden-import={'.'.join(parts).removesuffix('.__init__')}")
for path in PROJECT.rglob("*.*"):
    if path.suffix != ".py" or path.parent.name == "migrations":
        arguments.append(f"--add-data={path}:{path.parent.relative_to(PROJECT)}")
run([*arguments, str(Path(__file__).with_name("dicedoor.py"))])
