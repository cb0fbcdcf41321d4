"""The limit on how many files and sockets a process may have open."""

import math
import sys
from contextlib import suppress

if sys.platform == "win32":
    from door.system import event_loop

    MOST_WATCHED = 512  # By `select`, as CPython is built. One more would stop the process.

    def allow(wanted: int) -> None:
        """The limit here is fixed."""

    def left_after(descriptor: int) -> float:
        return MOST_WATCHED - event_loop.sockets_watched()

else:
    import resource

    def allow(wanted: int) -> None:
        """Raise the limit as near to this as the system lets us."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))

    def left_after(descriptor: int) -> float:
        """A new descriptor takes the lowest free number, so only those above it can be had."""
        most, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return math.inf if most == resource.RLIM_INFINITY else most - 1 - descriptor
