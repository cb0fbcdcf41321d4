"""A server in a process of its own."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO
from urllib.parse import urlsplit

from scripts.bench.process import Process, stop


@dataclass(frozen=True)
class Server(Process):
    port: int
    output: IO[str]

    def read_web_port(self) -> int:
        """From the address that ends the next line that it prints."""
        return urlsplit(self.output.readline().split()[-1]).port or 0


@contextmanager
def running(module: str, *arguments: str) -> Iterator[Server]:
    """Run a Python module that starts by printing `Listening on HOST:PORT`."""
    command = [sys.executable, "-m", module, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            if not (listening := re.match(r"Listening on \S+:(\d+)", process.stdout.readline())):
                raise SystemExit(f"{module} did not start.")
            yield Server(process.pid, int(listening[1]), process.stdout)
        finally:
            stop(process)
