"""Finding the dropfile, whatever its letter case, given it or its directory."""

import re
from pathlib import Path
from typing import NamedTuple

from door.dropfile.formats import FORMATS, Format
from door.errors import DoorError

# Hosts leave old files in a node's directory, and those describe an earlier caller.
SAME_CALL_SECONDS = 20
_NAMES = ", ".join(known.name for known in FORMATS)


class Found(NamedTuple):
    path: Path
    format: Format
    node: str  # DORINFOx.DEF has it in the file's name.


def find(path: Path) -> Found:
    try:
        if path.is_dir():
            return _best(list(path.iterdir()), f"{path}: expected it to hold one of {_NAMES}.")
        if path.exists():
            return _best([path], f"{path}: expected a file named one of {_NAMES}.")
        siblings = path.parent.iterdir() if path.parent.is_dir() else ()
        return _best(
            [other for other in siblings if other.name.lower() == path.name.lower()],
            f"{path}: expected a dropfile, but there is no such file. Check the BBS's door entry.",
        )
    except OSError as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, error: OSError) -> DoorError:
    return DoorError(f"{path}: {error.strerror}. The door's user must be able to read it.")


def _best(paths: list[Path], if_none: str) -> Found:
    paths = [path for path in paths if path.is_file()]
    candidates = [
        (rank, path.stat().st_mtime, Found(path, known, match.groupdict().get("node", "")))
        for rank, known in enumerate(FORMATS)
        for path in paths
        if (match := re.fullmatch(known.file_pattern, path.name.lower()))
    ]
    if not candidates:
        raise DoorError(if_none)
    newest = max(written for _, written, _ in candidates)
    fresh = [entry for entry in candidates if newest - entry[1] <= SAME_CALL_SECONDS]
    return min(fresh, key=lambda entry: (entry[0], -entry[1]))[2]
