"""Run PyInstaller. `scripts/package` runs this in its work directory, with the Python to ship."""

import os
import sys
from pathlib import Path

PATHS = [os.path.abspath(name) for name in ("project", "libraries", "tools")]
sys.path[:0] = PATHS
os.environ["PYTHONPATH"] = os.pathsep.join(PATHS)  # For the processes that PyInstaller starts.

from PyInstaller.__main__ import run  # noqa: E402

PROJECT = Path("project").resolve()
# Libraries import these only if they are there, or only for features that the door does not use.
UNUSED = ("tkinter", "readline", "curses", "setuptools", "pygments", "pydoc_data", "unittest")

arguments = ["--log-level=WARN", "--python-option=X utf8", "--collect-data=confusable_homoglyphs"]
arguments += ["--collect-all=tzdata"]
arguments += [f"--exclude-module={name}" for name in UNUSED]
for path in (path.relative_to(PROJECT) for path in PROJECT.rglob("*") if path.is_file()):
    # The door imports much of itself by name, which PyInstaller cannot see.
    if path.suffix == ".py" and path.stem != "__main__":
        module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        arguments.append(f"--hidden-import={module}")
    if path.suffix != ".py" or path.parent.name == "migrations":
        arguments.append(f"--add-data={PROJECT / path}:{path.parent}")
run([*arguments, str(Path(__file__).with_name("dicedoor.py"))])
