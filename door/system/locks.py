"""Locks between processes, and the files that they share. The kernel lets go at a crash."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    from door.system import win32

    READER_PATIENCE_SECONDS = 1.0

    try_lock = win32.try_lock

    def open_to_append(path: str, flags: int) -> int:
        """As POSIX would: each write lands whole at the end, and the file can be renamed."""
        return win32.open_to_append(path)

    def replace(draft: Path, path: Path) -> None:
        """Whoever is reading a file holds it in place, so give them a moment."""
        give_up = time.monotonic() + READER_PATIENCE_SECONDS
        while time.monotonic() < give_up:
            with suppress(PermissionError):
                return os.replace(draft, path)
            time.sleep(0.02)
        return os.replace(draft, path)

    def _open_to_lock(directory: Path) -> int:
        """A directory cannot be locked, so a file in it stands for it."""
        return os.open(directory / "dicedoor.lock", os.O_RDONLY | os.O_CREAT)

else:
    import fcntl

    replace = os.replace

    def open_to_append(path: str, flags: int) -> int:
        return os.open(path, flags, 0o666)

    def try_lock(descriptor: int, *, alone: bool) -> bool:
        """Never waits. The lock lasts until the descriptor is closed."""
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _open_to_lock(directory: Path) -> int:
        """Release 1.0 takes this same lock, which is how an upgrade knows that it is running."""
        return os.open(directory, os.O_RDONLY)


@contextmanager
def try_lock_directory(directory: Path, *, alone: bool) -> Iterator[bool]:
    descriptor = _open_to_lock(directory)
    try:
        yield try_lock(descriptor, alone=alone)
    finally:
        os.close(descriptor)
