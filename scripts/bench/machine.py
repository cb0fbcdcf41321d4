"""What the figures were taken on."""

import os
import platform
import re
import sqlite3
import subprocess
import tempfile
from pathlib import Path


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"data on {_file_system(tempfile.gettempdir())}"
    )


def _file_system(directory: str) -> str:
    """Worth saying, because a commit to tmpfs waits for no disk. TMPDIR chooses another."""
    return subprocess.check_output(["df", "--output=fstype", directory], text=True).split()[-1]
