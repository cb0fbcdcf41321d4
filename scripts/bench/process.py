"""A child process: what it costs, and stopping it."""

import ctypes
import os
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

STOP_SECONDS = 20

_libc = ctypes.CDLL(None)


@dataclass(frozen=True)
class Process:
    pid: int

    def cpu_seconds(self) -> float:
        """User and system time, of its threads and children. /proc's ticks are too coarse."""
        clock = ctypes.c_int()
        if _libc.clock_getcpuclockid(self.pid, ctypes.byref(clock)):
            raise SystemExit(f"Process {self.pid} has gone.")
        return time.clock_gettime(clock.value) + sum(one.cpu_seconds() for one in self._children())

    def rss_bytes(self) -> int:
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") + sum(
            one.rss_bytes() for one in self._children()
        )

    def _children(self) -> list["Process"]:
        found = []
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if path.read_text().rpartition(")")[2].split()[1] == str(self.pid):
                    found.append(Process(int(path.parent.name)))
        return found


def stop(child: subprocess.Popen[Any]) -> None:
    child.terminate()
    try:
        child.wait(STOP_SECONDS)
    finally:
        child.kill()
