"""A child process: what it costs, and stopping it."""

import ctypes
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

STOP_SECONDS = 20

_libc = ctypes.CDLL(None)


@dataclass(frozen=True)
class Process:
    pid: int

    def cpu_seconds(self) -> float:
        """User and system time, of all its threads. /proc's ticks are too coarse for an idler."""
        clock = ctypes.c_int()
        if _libc.clock_getcpuclockid(self.pid, ctypes.byref(clock)):
            raise SystemExit(f"Process {self.pid} has gone.")
        return time.clock_gettime(clock.value)

    def rss_bytes(self) -> int:
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")


def stop(child: subprocess.Popen[Any]) -> None:
    child.terminate()
    try:
        child.wait(STOP_SECONDS)
    finally:
        child.kill()
