"""How a server collects garbage. It changes the collector, so it has a process of its own."""

import subprocess
import sys

OLD_CYCLES_ARE_FREED = """
import asyncio, gc, sys, weakref
from door.system.garbage import collect_in_steps

class Loop:
    def __init__(self):
        self.itself = self

async def main():
    collecting = asyncio.create_task(collect_in_steps(lambda: True))
    await asyncio.sleep(0)
    loops = [Loop() for _ in range(sys.getallocatedblocks())]
    gc.collect(1)  # They have lived long enough to be old.
    first = weakref.ref(loops[0])
    del loops
    while first():
        await asyncio.sleep(0.01)

asyncio.run(main())
"""


def test_old_cycles_are_freed_once_memory_has_grown():
    assert subprocess.run([sys.executable, "-c", OLD_CYCLES_ARE_FREED], timeout=60).returncode == 0
