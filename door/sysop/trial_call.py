"""A first screen from a real door process, started as a BBS would start it.

It plays in a scratch directory with the sysop's settings and art, so the board gains no player.
"""

import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from door import last_good, log, settings
from door.errors import DoorError
from door.system import launching

PATIENCE_SECONDS = 60
LOOK_SECONDS = 0.1
DROPFILE = b"2\n-1\n38400\nTrial\n1\nTrial\nTrial\n10\n60\n1\n1\n"
COMPLAINTS = "stderr"
MAIN_MENU = re.compile(rb"Jackpot.*Who's", re.DOTALL)


def place(data_dir: Path) -> float:
    """Returns the seconds until the main menu was drawn."""
    with tempfile.TemporaryDirectory(prefix="dicedoor-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        (scratch / "door32.sys").write_bytes(DROPFILE)
        for file in (settings.FILE_NAME, last_good.FILE_NAME):
            with suppress(OSError):
                shutil.copyfile(data_dir / file, scratch / file)
        with suppress(OSError):
            shutil.copytree(data_dir / "ansi", scratch / "ansi", copy_function=shutil.copyfile)
        with socket.create_server(("127.0.0.1", 0)) as host:
            return _launch(host, scratch, data_dir)


def _launch(host: socket.socket, scratch: Path, data_dir: Path) -> float:
    flags = ["--connect", str(host.getsockname()[1]), "--data-dir", str(scratch)]
    began = time.monotonic()
    with (scratch / COMPLAINTS).open("wb") as stderr:
        door = subprocess.Popen(
            [*launching.program(), "door", *flags],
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
                if MAIN_MENU.search(shown := shown + data):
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
    said = errors[-1] if errors else (scratch / COMPLAINTS).read_text(errors="replace")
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
