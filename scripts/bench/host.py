"""A stand-in BBS: it writes a dropfile, and launches the installed `dicedoor door` on a pty."""

import compileall
import os
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path
from typing import NamedTuple

import door
from scripts.bench.callers import SILENT, Caller, Callers
from scripts.bench.process import Process, stop
from scripts.bench.site import BOARD, USER_NUMBER, Account, Site

_PACKAGE = Path(door.__file__).parent
_SCRIPT = Path(sysconfig.get_path("scripts"), "dicedoor")
# The script must import the code that the benchmark did, whichever copy is installed.
ENVIRONMENT = os.environ | {"PYTHONPATH": str(_PACKAGE.parent)}


class Node(NamedTuple):
    process: Process
    caller: Caller


def compile_door() -> None:
    """As installing does. Without bytecode, a launch would mostly measure the compiler."""
    compileall.compile_dir(_PACKAGE, quiet=1)


@contextmanager
def launch(site: Site, callers: Callers, account: Account) -> Iterator[Node]:
    dropfile = _write_dropfile(site, account)
    command = [sys.executable, _SCRIPT, "door", dropfile, "--board", BOARD]
    host_end, door_end = os.openpty()
    caller = callers.add(Caller(FileIO(host_end, "r+"), SILENT))
    child = subprocess.Popen(
        [*command, "--data-dir", site.data_dir],
        stdin=door_end,
        stdout=door_end,
        stderr=door_end,
        env=ENVIRONMENT,
    )
    os.close(door_end)
    try:
        yield Node(Process(child.pid), caller)
    finally:
        callers.hang_up(caller)
        stop(child)


def _write_dropfile(site: Site, account: Account) -> Path:
    stdio, no_handle, baud, security, minutes, ansi = 0, 0, 115200, 10, 120, 1
    name, node = account.handle, account.id
    lines = (stdio, no_handle, baud, BOARD, USER_NUMBER, name, name, security, minutes, ansi, node)
    path = site.data_dir / f"node{node}" / "DOOR32.SYS"
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line}\r\n" for line in lines))
    return path
