"""The limit on how many files and sockets a process may have open."""

import math
import resource
from contextlib import suppress


def allow(wanted: int) -> None:
    """Raise the limit as near to this as the system lets us."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def left_after(descriptor: int) -> float:
    """A new descriptor takes the lowest free number, so only those above it can still be had."""
    most, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return math.inf if most == resource.RLIM_INFINITY else most - 1 - descriptor
