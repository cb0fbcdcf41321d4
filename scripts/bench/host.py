"""A stand-in BBS: it writes a dropfile, and launches the installed `dicedoor door` on a pty."""

import compileall
import os
import subprocess
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path
from typing import NamedTuple

import door
from scripts.bench.callers import SILENT, Caller, Callers
from scripts.bench.process import Process, stop
from scripts.bench.site import BOARD, USER_NUMBER, Account

ROOT = Path(door.__file__).parents[1]
FAST_BAUD = 115200

SCRIPT = Path(sysconfig.get_path("scripts"), "dicedoor")


class Node(NamedTuple):
    process: Process
    caller: Caller


def compile_door() -> None:
    """As installing does. Without bytecode, a launch would mostly measure the compiler."""
    compileall.compile_dir(ROOT / "door", quiet=1)


@contextmanager
def launch(
    data_dir: Path,
    callers: Callers,
    account: Account,
    baud: int = FAST_BAUD,
    program: Path = SCRIPT,
) -> Iterator[Node]:
    dropfile = _write_dropfile(data_dir, account, baud)
    command = [program, "door", dropfile, "--board", BOARD]
    host_end, door_end = os.openpty()
    caller = callers.add(Caller(FileIO(host_end, "r+"), SILENT))
    child = subprocess.Popen(
        [*command, "--data-dir", data_dir],
        stdin=door_end,
        stdout=door_end,
        stderr=door_end,
    )
    os.close(door_end)
    try:
        yield Node(Process(child.pid), caller)
    finally:
        callers.hang_up(caller)
        stop(child)


def logon_seconds(data_dir: Path, account: Account) -> float:
    """From its start to its exit."""
    dropfile, began = _write_dropfile(data_dir, account, FAST_BAUD), time.time()
    command = [SCRIPT, "logon", dropfile, "--board", BOARD, "--data-dir", data_dir]
    subprocess.run(command, check=True, capture_output=True)
    return time.time() - began


def _write_dropfile(data_dir: Path, account: Account, baud: int) -> Path:
    stdio, no_handle, security, minutes, ansi = 0, 0, 10, 120, 1
    name, node = account.handle, account.id
    lines = (stdio, no_handle, baud, BOARD, USER_NUMBER, name, name, security, minutes, ansi, node)
    path = data_dir / f"node{node}" / "DOOR32.SYS"
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line}\r\n" for line in lines))
    return path
