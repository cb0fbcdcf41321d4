"""`dicedoor setup`: the entry for a BBS, with this installation's real paths."""

import sys
from argparse import Namespace
from pathlib import Path

from door.cli import wiring
from door.sysop import host_entries


async def run(args: Namespace) -> None:
    script = Path(sys.executable).with_name("dicedoor")
    program = [str(script)] if script.exists() else [sys.executable, "-m", "door"]
    print(host_entries.door_entry(args.host, program, wiring.data_dir(args)))
