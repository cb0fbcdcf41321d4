"""A board going down, with a door on every node."""

import asyncio

from tests.support.hosts import door_caller

DOORS = 60
AT_A_TIME = 4


async def test_sixty_doors_that_hang_up_together_leave_no_errors_and_no_ghosts(site):
    callers = []
    while len(callers) < DOORS:
        more = [await door_caller(site, f"P{len(callers) + n}", ansi=0) for n in range(AT_A_TIME)]
        await asyncio.gather(*(caller.sees("Who's on") for caller in more))
        callers += more
    for caller in callers:
        caller.hang_up()
    await asyncio.gather(*(caller.process.wait() for caller in callers))
    assert "ERROR" not in site.log
    assert site.sql("SELECT * FROM calls") == site.sql("SELECT * FROM processes") == []
