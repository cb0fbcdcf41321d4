"""`dicedoor doctor`: what would keep a door from starting or from looking right."""

import asyncio
import json
import os
import platform
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from door import atomic_write, files, log, settings
from door.errors import DoorError
from door.plugin import Games, settings_of
from door.store import database, opening
from door.sysop import bulletins, flags, wiring
from door.sysop.flags import Parser
from door.system import launching, other_users, owners, stopping
from door.term.art import ArtError
from door.text import counted, printable
from door.view import art

BULLETIN_SUFFIX = "_bulletin"
REINSTALL = (
    "Unpack the download again in a public place, such as /opt."
    if launching.IS_THE_DOWNLOAD
    else "Use the download, or make the virtual environment again in a public place, from a Python"
    " installed for all users."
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
    found = [
        _interpreter(is_bbs_user),
        _attempt("SQLite", _sqlite),
        _attempt("Data directory", lambda: _data_directory(data_dir)),
    ]
    if found[-1].health is Health.OK:
        try:
            chosen, warning = settings.look(data_dir, settings_of(games))
        except DoorError as error:
            return [*found, Diagnosis("Settings", Health.FAILED, str(error))]
        found += [_settings(data_dir, warning), await _database(data_dir)]
        found += _bulletins(chosen.in_force(settings_of(games)), data_dir)
        found += _art(data_dir / "ansi")
    if all(one.health is not Health.FAILED for one in found):
        found.append(await asyncio.to_thread(_attempt, "First screen", lambda: _trial(data_dir)))
    return found


def closed_to(user: str | None) -> str:
    """Says what part of this installation the user cannot reach. None stands for any user."""
    for path in launching.parts_needed():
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
    making = "" if is_there else "Make it by hand, or give another --data-dir. "
    if trouble := _why_unwritable(data_dir, making + owners.how_to_share(data_dir)):
        raise DoorError(trouble)
    logged = data_dir / log.FILE_NAME
    if logged.exists() and not owners.may_write(logged):
        raise files.forbidden(logged)
    return str(data_dir) if is_there else f"{data_dir}, which the first call will make"


def _settings(data_dir: Path, warning: str) -> Diagnosis:
    if warning:
        return Diagnosis("Settings", Health.WARNING, warning)
    path = data_dir / settings.FILE_NAME
    return Diagnosis("Settings", Health.OK, str(path) if path.exists() else "The defaults")


async def _database(data_dir: Path) -> Diagnosis:
    path = data_dir / database.FILE_NAME
    if not path.exists():
        return Diagnosis("Database", Health.OK, "None yet: nobody has played here")
    try:
        is_older = await opening.examine(path)
    except DoorError as error:
        return Diagnosis("Database", Health.FAILED, str(error))
    words = "Sound, and due for an upgrade" if is_older else "Sound"
    return Diagnosis("Database", Health.OK, words)


def _bulletins(in_force: dict[str, str], data_dir: Path) -> Iterator[Diagnosis]:
    stems = {
        key: bulletins.stem_of(key.removesuffix(BULLETIN_SUFFIX), wanted, data_dir)
        for key, wanted in in_force.items()
        if key.endswith(BULLETIN_SUFFIX) and wanted
    }
    for directory in dict.fromkeys(stem.parent for stem in stems.values()):
        keys = ", ".join(key for key, stem in stems.items() if stem.parent == directory)
        remedy = f"Open it to that user, or change {keys} in {settings.FILE_NAME}."
        if trouble := _why_unwritable(directory, remedy):
            yield Diagnosis("Bulletins", Health.WARNING, trouble)
        else:
            yield Diagnosis("Bulletins", Health.OK, str(directory))


def _art(directory: Path) -> list[Diagnosis]:
    try:
        theirs = sorted(directory.iterdir()) if directory.exists() else []
    except OSError as error:
        words = f"Cannot read {directory}: {error.strerror}. Open it to {owners.current_user()}."
        return [Diagnosis("Art", Health.WARNING, words)]
    theirs = [path for path in theirs if path.suffix.lower() == ".ans"]
    summary = f"{counted(len(theirs), 'file')} of your own" if theirs else "The game's own"
    return list(filter(None, map(_own_art, theirs))) or [Diagnosis("Art", Health.OK, summary)]


def _own_art(path: Path) -> Diagnosis | None:
    try:
        picture, remark = art.read_own(path)
    except ArtError as error:
        return Diagnosis("Art", Health.WARNING, f"{path} is not used: {error}.")
    if remark:
        return Diagnosis("Art", Health.WARNING, remark)
    if picture.is_simple:
        return None
    words = (
        f"{path} has bright backgrounds, or symbols such as a heart. A browser and a UTF-8 terminal"
        " show those; other terminals get the nearest that they have."
    )
    return Diagnosis("Art", Health.OK, words)


def _trial(data_dir: Path) -> str:
    try:
        with stopping.held_off():  # It has a process and a directory to clear away.
            return f"A door drew the main menu in {_time_trial_call(data_dir):.2f} s"
    except OSError as error:
        if fault := files.disk_fault(error):
            raise DoorError(f"Cannot try a door in the temporary directory: {fault}") from error
        raise DoorError(f"Cannot start a door: {error}. {REINSTALL}") from error
    except DoorError as error:
        raise DoorError(f"{str(error).rstrip('.')}. If that is no help: {REINSTALL}") from error


def _why_unwritable(directory: Path, remedy: str) -> str:
    """Try a write in the nearest directory that exists. `remedy` is the advice for permissions."""
    nearest = next(path for path in (directory, *directory.parents) if _is_there(path))
    try:
        with atomic_write.beside(nearest / "doctor") as probe:
            probe.write_bytes(b"x")
    except OSError as error:
        if fault := files.disk_fault(error):
            return f"Cannot write in {nearest}: {fault}"
        doing = f"write in {nearest}" if nearest == directory else f"reach or make {directory}"
        where = "" if nearest == directory else f" at {nearest}"
        return f"User {owners.current_user()} cannot {doing}: {error.strerror}{where}. {remedy}"
    return ""


def _is_there(path: Path) -> bool:
    return path == path.parent or os.path.exists(path)


LABELS = {Health.OK: "ok", Health.WARNING: "WARNING", Health.FAILED: "FAILED"}
VERDICTS = {
    Health.OK: "A door starts as {user}.",
    Health.WARNING: "A door starts as {user}, but see the warnings.",
    Health.FAILED: "A door will not start as {user}. Put that right, and run this again.",
}


def _doctor_flags(command: Parser) -> None:
    flags.bbs_user(command)
    command.add_argument("--json", action="store_true", help="print JSON")


@flags.given_by(_doctor_flags)
async def run(args: Namespace) -> int:
    found = await diagnose(args)
    worst = max((one.health for one in found), key=list(Health).index)
    if args.json:
        print(json.dumps([one._asdict() for one in found], indent=2))
    else:
        print(*map(described, found), sep="\n")
        print(f"\n{VERDICTS[worst].format(user=args.user or owners.current_user())}")
        if not args.user:
            print(how_to_try_as_the_bbs(args))
    return int(worst is Health.FAILED)


async def diagnose(args: Namespace) -> list[Diagnosis]:
    if args.user in (None, owners.current_user()):
        return await examine(wiring.data_dir(args), args.games, is_bbs_user=bool(args.user))
    return _ask_as(args.user, [*_command(args), f"--user={args.user}", "--json"])


def described(one: Diagnosis) -> str:
    """A command to copy is never broken across lines."""
    margin = f"{LABELS[one.health]:<9}{one.subject:<16}"
    words, colon, command = printable(one.words).partition(" run: ")
    lines = textwrap.wrap(
        words + colon,
        max(40, shutil.get_terminal_size().columns - len(margin) - 1),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return margin + f"\n{' ' * len(margin)}".join(filter(None, [*lines, command]))


def how_to_try_as_the_bbs(args: Namespace) -> str:
    return other_users.HOW_TO_TRY.format(doctor=launching.join(_command(args)))


def _command(args: Namespace) -> list[str]:
    return [*launching.program(), "doctor", "--data-dir", str(wiring.data_dir(args))]


def _ask_as(user: str, command: list[str]) -> list[Diagnosis]:
    """Run the doctor as that user, which also checks that this installation runs for them."""
    becoming = other_users.becoming(user)
    try:
        ran = subprocess.run(
            command, capture_output=True, cwd="/", env=launching.HOSTS_ENVIRONMENT, **becoming
        )
        return [
            Diagnosis(one["subject"], Health(one["health"]), one["words"])
            for one in json.loads(ran.stdout)
        ]
    except OSError as error:
        symptom = str(error)
    except ValueError:
        symptom = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    cause = closed_to(user) or f"It does not run as {user}: {symptom}."
    return [Diagnosis("Python", Health.FAILED, f"{cause} {REINSTALL}")]


# A trial call: a real door, on a scratch copy of the settings and the art.

PATIENCE_SECONDS = 60
LOOK_SECONDS = 0.1
DROPFILE = b"2\n-1\n38400\nTrial\n1\nTrial\nTrial\n10\n60\n1\n1\n"
STDERR_NAME = "stderr"
MAIN_MENU = re.compile(rb"Jackpot.*Who's", re.DOTALL)


def _time_trial_call(data_dir: Path) -> float:
    """Returns the seconds until the main menu was drawn."""
    with tempfile.TemporaryDirectory(prefix="dicedoor-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        (scratch / "door32.sys").write_bytes(DROPFILE)
        for file in (settings.FILE_NAME, settings.LAST_GOOD_NAME):
            with suppress(OSError):
                shutil.copyfile(data_dir / file, scratch / file)
        with suppress(OSError):
            shutil.copytree(data_dir / "ansi", scratch / "ansi", copy_function=shutil.copyfile)
        with socket.create_server(("127.0.0.1", 0)) as host:
            return _launch(host, scratch, data_dir)


def _launch(host: socket.socket, scratch: Path, data_dir: Path) -> float:
    arguments = ["--connect", str(host.getsockname()[1]), "--data-dir", str(scratch)]
    began = time.monotonic()
    with (scratch / STDERR_NAME).open("wb") as stderr:
        door = subprocess.Popen(
            [*launching.program(), "door", *arguments],
            cwd=scratch,
            env=launching.HOSTS_ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
        )
    try:
        with suppress(OSError), _answer(host, door) as line:
            shown = b""
            while data := line.recv(65536):
                shown += data
                if MAIN_MENU.search(shown):
                    return time.monotonic() - began
    finally:
        with suppress(subprocess.TimeoutExpired):  # It has been hung up on, and should leave.
            door.wait(PATIENCE_SECONDS / 6)
        door.kill()
        door.wait()
    last_words = _last_words(scratch).replace(str(scratch), str(data_dir))
    raise DoorError(f"A door drew no menu: {last_words}")


def _last_words(scratch: Path) -> str:
    """The last line of the last error that was logged, or else of what Python itself said."""
    logged = scratch / log.FILE_NAME
    records = logged.read_text("utf-8", "replace") if logged.exists() else ""
    errors = re.findall(r" ERROR (.*(?:\n .*)*)", records)
    said = errors[-1] if errors else (scratch / STDERR_NAME).read_text(errors="replace")
    return said.strip().rpartition("\n")[2].strip() or "it said nothing"


def _answer(host: socket.socket, door: subprocess.Popen[bytes]) -> socket.socket:
    host.settimeout(LOOK_SECONDS)
    give_up = time.monotonic() + PATIENCE_SECONDS
    while door.poll() is None and time.monotonic() < give_up:
        with suppress(TimeoutError):
            line, _ = host.accept()
            line.settimeout(PATIENCE_SECONDS)
            return line
    raise ConnectionAbortedError
