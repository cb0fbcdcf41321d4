"""Keeping the board open when dicedoor.toml has a mistake in it.

A door is a new process for each call, so the last settings that were right are kept in a file.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from door import files, settings
from door.errors import DoorError
from door.settings import Setting, Settings

FILE_NAME = "dicedoor.last-good.toml"


class InForce(NamedTuple):
    settings: Settings
    warning: str = ""  # For the sysop alone: the mistake, and what stands in for the file.


def look(data_dir: Path, of_games: Mapping[str, Setting]) -> InForce:
    """Changes nothing."""
    return _choose(data_dir, of_games)[0]


def load(data_dir: Path, of_games: Mapping[str, Setting]) -> InForce:
    """Also keeps a copy of a file that is right."""
    in_force, data = _choose(data_dir, of_games)
    copy = data_dir / FILE_NAME
    with suppress(DoorError, OSError):  # A full disk has its own way of being noticed.
        if not in_force.warning and data != _contents(copy):
            if data is None:
                copy.unlink()
            else:
                files.write(copy, data, files.PUBLIC)
    return in_force


def _choose(data_dir: Path, of_games: Mapping[str, Setting]) -> tuple[InForce, bytes | None]:
    path, copy, data = data_dir / settings.FILE_NAME, data_dir / FILE_NAME, None
    try:
        data = settings.read(path)
        return InForce(settings.parse(path, data, of_games)), data
    except DoorError as error:
        meanwhile = f"{error} Until that is put right,"
    with suppress(DoorError):
        if (kept := settings.read(copy)) is not None:
            warning = f"{meanwhile} the last good settings are used."
            return InForce(settings.parse(copy, kept, of_games), warning), data
    warning = f"{meanwhile} the lines that can be read are used, with defaults for the rest."
    return InForce(settings.salvage(data or b"", of_games), warning), data


def _contents(copy: Path) -> bytes | None:
    try:
        return settings.read(copy)
    except DoorError:
        return None
