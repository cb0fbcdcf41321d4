"""Command lines and launcher scripts, as a BBS on this system will run them; and starting
programs of our own.
"""

import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

IS_WINDOWS = sys.platform == "win32"
IS_THE_DOWNLOAD = hasattr(sys, "frozen")

if sys.platform == "win32":
    SCRIPT_SUFFIX = ".bat"
    FIRST_ARGUMENT, ALL_ARGUMENTS = "%1", "%*"
    HOSTS_ENVIRONMENT = None  # Ours will do: a host passes its own on.
    _PROGRAM = "dicedoor.exe"

    _APART: dict[str, Any] = {
        "creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    }

    def _kill_all_of(process: subprocess.Popen[bytes]) -> None:
        process.kill()

    def join(words: list[str]) -> str:
        return subprocess.list2cmdline(words)

    def is_understood(command: str) -> bool:
        """Whether every host can run it. Synchronet needs a drive letter to come first."""
        return not re.search(r'^"|[%<>|]', command)

    def script(words: list[str], last: str) -> bytes:
        quoted = " ".join('"{}"'.format(word.replace("%", "%%")) for word in words)
        return f"@echo off\r\n{quoted} {last}\r\n".encode("oem")

    def command_for(script: Path) -> str:
        if re.fullmatch(r"[\w:\\.~-]+", str(script)):
            return str(script)
        # Without `call`, cmd drops the first and last quotes of a line that has more than two.
        return f'{os.environ.get("COMSPEC", "cmd.exe")} /c call "{script}"'

else:
    SCRIPT_SUFFIX = ".sh"
    FIRST_ARGUMENT, ALL_ARGUMENTS = "$1", '"$@"'
    HOSTS_ENVIRONMENT: dict[str, str] = {}  # ENiGMA½ may give no HOME, PATH or LANG.
    _PROGRAM = "dicedoor"

    _APART: dict[str, Any] = {"start_new_session": True}

    def _kill_all_of(process: subprocess.Popen[bytes]) -> None:
        os.killpg(process.pid, signal.SIGKILL)

    def join(words: list[str]) -> str:
        return shlex.join(words)

    def is_understood(command: str) -> bool:
        """Whether every host can run it. Some ignore quotes, and all act on a percent sign."""
        return not re.search("['%]", command)

    def script(words: list[str], last: str) -> bytes:
        return os.fsencode(f"#!/bin/sh\nexec {join(words)} {last}\n")

    def command_for(script: Path) -> str:
        """Synchronet uses a shell for double quotes only, and wants a slash to come first."""
        if shlex.quote(str(script)) == str(script):
            return str(script)
        return '/"{}"'.format(re.sub(r'([$`"\\])', r"\\\1", str(script)[1:]))


def program() -> list[str]:
    """How to start this very installation."""
    installed = Path(sys.executable)
    if not IS_THE_DOWNLOAD:
        installed = installed.with_name(_PROGRAM)
    return [str(installed)] if installed.exists() else [sys.executable, "-m", "door"]


def parts_needed() -> list[Path]:
    """What a user must be able to reach, in order to run it."""
    modules = (sys.prefix,) if IS_THE_DOWNLOAD else (os.__file__, __file__)
    return [Path(part) for part in (sys.executable, program()[0], *modules)]


def start_detached(words: list[str]) -> subprocess.Popen[bytes]:
    """It has nothing of the caller's line, and outlives a hang-up."""
    nothing = subprocess.DEVNULL
    return subprocess.Popen(words, stdin=nothing, stdout=nothing, stderr=nothing, **_APART)


def run_with_limit(
    words: Sequence[str], given: bytes, directory: Path, output: int | None, seconds: float
) -> int:
    """Returns the exit status. A program that is too slow is ended, with all that it started."""
    with subprocess.Popen(
        words, stdin=subprocess.PIPE, stdout=output, stderr=output, cwd=directory, **_APART
    ) as process:
        try:
            process.communicate(given, seconds)
        except subprocess.TimeoutExpired:
            _kill_all_of(process)
            raise
    return process.returncode
