"""Collecting a server's garbage without stopping its callers for long.

Python collects when objects outnumber those that were freed. A redrawn screen frees as many as it
makes, so in a crowd it waits until every caller's screen is new, and then walks them all at once.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

STEP_SECONDS, QUIET_SECONDS = 0.1, 1.0
GROWTH_TO_A_FULL_COLLECTION = 1.25  # That one stops everybody, so it waits until it may be needed.
NEVER = 2**31 - 1


async def collect_in_steps(is_crowded: Callable[[], bool]) -> None:
    gc.freeze()  # What is loaded by now stays, so collections need not walk it.
    gc.set_threshold(*gc.get_threshold()[:2], NEVER)
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(STEP_SECONDS if is_crowded() else QUIET_SECONDS)
        gc.collect(1)
        least = min(least, blocks := sys.getallocatedblocks())
        if blocks > least * GROWTH_TO_A_FULL_COLLECTION:
            gc.collect()
            least = sys.getallocatedblocks()
