"""Whatever would keep a door from starting or from looking right, each with its remedy."""

import asyncio
import os
import platform
import sys
from collections.abc import Callable, Iterator
from enum import StrEnum
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from door import files, log, settings
from door.core.plugin import Games, settings_of
from door.errors import DoorError
from door.store import database, opening
from door.sysop import bulletins, trial_call
from door.system import launching, other_users, owners
from door.term import art
from door.text import counted

BULLETIN_SUFFIX = "_bulletin"
REINSTALL = (
    "Make the virtual environment again in a public place, from a Python installed for all users, "
    "as the README shows."
)


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"  # A door starts, but the sysop should know.
    FAILED = "failed"


class Diagnosis(NamedTuple):
    subject: str
    health: Health
    words: str


async def examine(data_dir: Path, games: Games, *, is_bbs_user: bool) -> list[Diagnosis]:
    def read_settings() -> str:
        path = data_dir / settings.FILE_NAME
        in_force.update(settings.load(data_dir, settings_of(games)).in_force(settings_of(games)))
        return str(path) if path.exists() else "The defaults"

    in_force: dict[str, str] = {}
    found = [
        _interpreter(is_bbs_user),
        _attempt("SQLite", _sqlite),
        _attempt("Data directory", lambda: _data_directory(data_dir)),
    ]
    if found[-1].health is Health.OK:
        found += [_attempt("Settings", read_settings), await _database(data_dir)]
        found += [*_bulletins(in_force, data_dir), *_art(data_dir / "ansi")]
    if all(one.health is not Health.FAILED for one in found):
        found.append(await asyncio.to_thread(_attempt, "First screen", lambda: _call(data_dir)))
    return found


def closed_to(user: str | None) -> str:
    """What in this installation a user cannot reach. With no name, just anybody."""
    needed = (sys.executable, launching.program()[0], os.__file__, __file__)
    for path in map(Path, needed):
        if barrier := other_users.barrier_to(path, user):
            leads = f"links to {path.resolve()}, and" if path.is_symlink() else "is needed, but"
            return f"{path} {leads} {barrier} is closed to {user or 'other users'}."
    return ""


def _attempt(subject: str, check: Callable[[], str]) -> Diagnosis:
    try:
        return Diagnosis(subject, Health.OK, check())
    except DoorError as error:
        return Diagnosis(subject, Health.FAILED, str(error))


def _interpreter(is_bbs_user: bool) -> Diagnosis:
    if not is_bbs_user and (trouble := closed_to(None)):
        outcome = "If the BBS runs as one, the door will exit at once, with no log."
        return Diagnosis("Python", Health.WARNING, f"{trouble} {outcome} {REINSTALL}")
    return Diagnosis("Python", Health.OK, f"{platform.python_version()}, {sys.executable}")


def _sqlite() -> str:
    database.require_recent_sqlite()
    return database.SQLITE_VERSION


def _data_directory(data_dir: Path) -> str:
    is_there = os.path.isdir(data_dir)
    if cause := _why_unwritable(data_dir):
        making = "" if is_there else "Make it by hand, or give another --data-dir. "
        raise DoorError(f"{cause} {making}{owners.how_to_share(data_dir)}")
    logged = data_dir / log.FILE_NAME
    if logged.exists() and not owners.may_write(logged):
        raise files.forbidden(logged)
    return str(data_dir) if is_there else f"{data_dir}, which the first call will make"


async def _database(data_dir: Path) -> Diagnosis:
    path = data_dir / database.FILE_NAME
    if not path.exists():
        return Diagnosis("Database", Health.OK, "None yet: nobody has played here")
    try:
        is_older = await opening.examine(path)
    except DoorError as error:
        return Diagnosis("Database", Health.FAILED, str(error))
    return Diagnosis("Database", Health.OK, "Sound" + ", and due for an upgrade" * is_older)


def _bulletins(in_force: dict[str, str], data_dir: Path) -> Iterator[Diagnosis]:
    stems = {
        key: bulletins.stem_of(key.removesuffix(BULLETIN_SUFFIX), wanted, data_dir)
        for key, wanted in in_force.items()
        if key.endswith(BULLETIN_SUFFIX) and wanted
    }
    for directory in dict.fromkeys(stem.parent for stem in stems.values()):
        if cause := _why_unwritable(directory):
            keys = ", ".join(key for key, stem in stems.items() if stem.parent == directory)
            remedy = f"Open it to that user, or change {keys} in {settings.FILE_NAME}."
            yield Diagnosis("Bulletins", Health.WARNING, f"{cause} {remedy}")
        else:
            yield Diagnosis("Bulletins", Health.OK, str(directory))


def _art(directory: Path) -> list[Diagnosis]:
    try:
        theirs = sorted(directory.iterdir()) if directory.exists() else []
    except OSError as error:
        words = f"Cannot read {directory}: {error.strerror}. Open it to {owners.current_user()}."
        return [Diagnosis("Art", Health.WARNING, words)]
    theirs = [path for path in theirs if path.suffix.lower() == ".ans"]
    troubles = [
        Diagnosis("Art", Health.WARNING, f"{path} is not used: {cause}.")
        for path in theirs
        if (cause := _why_unusable(path))
    ]
    summary = f"{counted(len(theirs), 'file')} of your own" if theirs else "The game's own"
    return troubles or [Diagnosis("Art", Health.OK, summary)]


def _why_unusable(path: Path) -> str:
    ours = resources.files("door.ansi")
    if not (ours / path.name.lower()).is_file():
        return f"give it one of the names in {ours}"
    try:
        with path.open("rb") as file:
            art.parse(file.read(art.LARGEST_BYTES + 1))
    except OSError as error:
        return f"{error.strerror}; open it to {owners.current_user()}"
    except art.ArtError as error:
        return str(error)
    return ""


def _call(data_dir: Path) -> str:
    try:
        return f"A door drew the main menu in {trial_call.place(data_dir):.2f} s"
    except OSError as error:
        raise DoorError(f"Cannot start a door: {error}. {REINSTALL}") from error
    except DoorError as error:
        raise DoorError(f"{str(error).rstrip('.')}. If that is no help: {REINSTALL}") from error


def _why_unwritable(directory: Path) -> str:
    """Found by trying, in the nearest directory that is there."""
    nearest = next(path for path in (directory, *directory.parents) if _is_there(path))
    probe = nearest / f".doctor.{os.getpid()}"
    try:
        probe.touch()
        try:
            probe.write_bytes(b"x")
        finally:
            probe.unlink()
    except OSError as error:
        doing = f"write in {nearest}" if nearest == directory else f"reach or make {directory}"
        where = "" if nearest == directory else f" at {nearest}"
        return f"User {owners.current_user()} cannot {doing}: {error.strerror}{where}."
    return ""


def _is_there(path: Path) -> bool:
    return path == path.parent or os.path.exists(path)
