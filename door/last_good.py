"""Keeping the board as it was when dicedoor.toml has a mistake in it, or is missing.

A door is a new process for each call, so the values that were last in force are kept in a file.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from door import files, settings
from door.errors import DoorError
from door.settings import Setting, Settings

FILE_NAME = "dicedoor.last-good.toml"

_BLANK = b"\xef\xbb\xbf \t\r\n"  # With a byte order mark.


class InForce(NamedTuple):
    settings: Settings
    warning: str = ""  # For the sysop alone: the mistake, and what stands in for it.


def look(data_dir: Path, of_games: Mapping[str, Setting]) -> InForce:
    """Changes nothing. Raises if the file cannot be read and nothing can stand in for it."""
    given, warning = _choose(data_dir, of_games)
    return InForce(settings.of(given), warning)


def load(data_dir: Path, of_games: Mapping[str, Setting]) -> InForce:
    """Also keeps the values, for the day that the file is wrong."""
    given, warning = _choose(data_dir, of_games)
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in given.items())
    copy, data = data_dir / FILE_NAME, "".join(lines).encode()
    with suppress(DoorError):  # A full disk has its own way of being noticed.
        kept = settings.read(copy)
        has_file = (data_dir / settings.FILE_NAME).exists()
        if data != kept and has_file:
            files.write(copy, data, files.PUBLIC)
    return InForce(settings.of(given), warning)


def _choose(data_dir: Path, of_games: Mapping[str, Setting]) -> tuple[dict[str, Any], str]:
    path, copy = data_dir / settings.FILE_NAME, data_dir / FILE_NAME
    try:
        data = settings.read(path) or b""
        found = settings.parse(path, data, of_games) if data.strip(_BLANK) else None
    except DoorError as error:
        if (kept := _kept(copy, of_games)) is None:
            raise
        return kept, f"{error} Until that is put right, the last good settings are used."
    if found and not found.mistakes:
        return found.right, ""
    kept = _kept(copy, of_games) or {}
    if found is None:
        warning = (
            f"{path} is missing or empty, so the last good settings are used. "
            f"To go back to the defaults, delete {copy} too."
        )
        return kept, warning if kept else ""
    # An unknown key may be a misspelling of any that the file lacks.
    if found.mistakes.keys() <= Settings().in_force(of_games).keys():
        kept = {key: kept[key] for key in found.mistakes if key in kept}
    meanwhile = "its last good value" if kept else "its default"
    mistake = next(iter(found.mistakes.values()))
    return kept | found.right, f"{mistake} Until that is put right, that setting keeps {meanwhile}."


def _kept(copy: Path, of_games: Mapping[str, Setting]) -> dict[str, Any] | None:
    with suppress(DoorError):
        if (data := settings.read(copy)) is not None:
            return settings.parse(copy, data, of_games).right if data else {}
    return None
