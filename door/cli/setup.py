"""`dicedoor setup`: the entry for a BBS, with this installation's real paths."""

import sys
from argparse import Namespace

from door.cli import doctor, wiring
from door.sysop import host_entries
from door.sysop.checkup import Health
from door.system import launching


async def run(args: Namespace) -> None:
    troubles = [one for one in await doctor.diagnose(args) if one.health is not Health.OK]
    print(host_entries.door_entry(args.host, launching.program(), wiring.data_dir(args)))
    if not args.user:
        print(f"\n{doctor.how_to_try_as_the_bbs(args)}")
    sys.stdout.flush()
    if troubles:
        print("", *map(doctor.described, troubles), sep="\n", file=sys.stderr)
