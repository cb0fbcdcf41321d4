"""Finding the dropfile, whatever its letter case, given it or its directory."""

import re
from pathlib import Path
from typing import NamedTuple

from door.dropfile.formats import FORMATS, Format
from door.errors import DoorError

_NAMES = ", ".join(known.name for known in FORMATS)


class Found(NamedTuple):
    path: Path
    format: Format
    node: str  # DORINFOx.DEF has it in the file's name.
    written_at: float = 0


def find(path: Path) -> list[Found]:
    """Every one that the path could mean, in order of preference."""
    try:
        if path.is_dir():
            return _dropfiles(list(path.iterdir()), f"{path}: expected it to hold one of {_NAMES}.")
        if path.exists():
            return _dropfiles([path], f"{path}: expected a file named one of {_NAMES}.")
        siblings = path.parent.iterdir() if path.parent.is_dir() else ()
        return _dropfiles(
            [other for other in siblings if other.name.lower() == path.name.lower()],
            f"{path}: expected a dropfile, but there is no such file. Check the BBS's door entry.",
        )
    except OSError as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, error: OSError) -> DoorError:
    return DoorError(f"{path}: {error.strerror}. The door's user must be able to read it.")


def _dropfiles(paths: list[Path], if_none: str) -> list[Found]:
    paths = sorted(filter(Path.is_file, paths), key=lambda path: -path.stat().st_mtime)
    found = [
        Found(path, known, match.groupdict().get("node", ""), path.stat().st_mtime)
        for known in FORMATS
        for path in paths
        if (match := re.fullmatch(known.file_pattern, path.name.lower()))
    ]
    if not found:
        raise DoorError(if_none)
    return found
