"""Locks between processes. The kernel lets go of them at a crash."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def try_lock(descriptor: int, *, alone: bool) -> bool:
    """Never waits. The lock lasts until the descriptor is closed."""
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def try_lock_directory(directory: Path, *, alone: bool) -> Iterator[bool]:
    """Release 1.0 takes this same lock, which is how an upgrade knows that it is running."""
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        yield try_lock(descriptor, alone=alone)
    finally:
        os.close(descriptor)
