"""Collecting a server's garbage without stopping its callers for long.

Python collects when objects outnumber those that were freed. A redrawn screen frees as many as it
makes, so in a crowd it waits until every caller's screen is new, and then walks them all at once.
"""

import asyncio
import gc
from collections.abc import Callable
from itertools import count

STEP_SECONDS, QUIET_SECONDS = 0.1, 1.0
STEPS_TO_A_FULL_COLLECTION = 3000  # That one stops everybody, and ended calls leave it little.
NEVER = 2**31 - 1


async def collect_in_steps(is_crowded: Callable[[], bool]) -> None:
    gc.freeze()  # What is loaded by now stays, so collections need not walk it.
    gc.set_threshold(*gc.get_threshold()[:2], NEVER)
    for step in count(1):
        await asyncio.sleep(STEP_SECONDS if is_crowded() else QUIET_SECONDS)
        gc.collect(1 if step % STEPS_TO_A_FULL_COLLECTION else 2)
