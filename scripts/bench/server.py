"""A server in a process of its own, and what it costs."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

STOP_SECONDS = 20


class Server(NamedTuple):
    pid: int
    port: int

    def cpu_seconds(self) -> float:
        """User and system time, of all its threads."""
        after_name = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        user, system = after_name[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def rss_bytes(self) -> int:
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")


@contextmanager
def running(module: str, *arguments: str) -> Iterator[Server]:
    """Run a Python module that starts by printing `Listening on HOST:PORT`."""
    command = [sys.executable, "-m", module, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            if not (listening := re.match(r"Listening on \S+:(\d+)", process.stdout.readline())):
                raise SystemExit(f"{module} did not start.")
            yield Server(process.pid, int(listening[1]))
        finally:
            process.terminate()
            try:
                process.wait(STOP_SECONDS)
            finally:
                process.kill()
