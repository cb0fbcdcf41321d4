"""A database locked by a stopped process, for longer than any lease lasts."""

import asyncio
import time

from tests.support import tables
from tests.support.hosts import door_caller, door_player
from tests.support.locks import locked

LOCKED = "Not done: the score file is locked"


async def sees_on(caller, count):
    """Who's on changes only when it is asked to."""
    async with asyncio.timeout(20):
        while f"{count} players on now" not in caller.text:
            caller.press("r")
            await asyncio.sleep(0.2)


async def test_callers_and_tables_ride_out_a_locked_database(site, server, pytestconfig):
    gil, ann, wes, bob, dee, hal = await asyncio.gather(
        *(server.player(name) for name in ("Gil", "Ann", "Wes")),
        *(door_player(site, name) for name in ("Bob", "Dee", "Hal")),
    )
    await tables.start(site, [ann, bob])
    await tables.seat([wes, dee])
    site.load_dice("111234", "123")
    await ann.does("ra", "Selected 1000")
    await gil.does("gr", "Rolled 1 2 3")

    async with locked(site, pytestconfig.getoption("lock_seconds")):
        newcomer = await door_caller(site, "Nell")
        hal.press("g")
        await asyncio.gather(gil.does("s", LOCKED), ann.does("s", LOCKED), hal.sees(LOCKED))
        await gil.has_groan(6, 0, 20)
        assert "banked" not in ann.text + bob.text
        await newcomer.sees(LOCKED)

        hal.press("g")
        hal.hang_up()
        hung_up_at = time.monotonic()
        await asyncio.wait_for(hal.process.wait(), 20)
        print(f"\nA door left {time.monotonic() - hung_up_at:.2f} s after its caller hung up")

    ann.press("s")
    await tables.all_see([ann, bob], "Ann banked 1000")
    await tables.bank(site, bob, "555234")
    await gil.does("s", "Saved 6")
    await gil.does("mw", "on now")
    await sees_on(gil, 5)
    site.load_dice("1")
    await wes.does("s", "Your turn")
    await dee.sees("Wes's turn")
    assert not any(b"dropped" in caller.raw for caller in (ann, bob))
    assert "is locked. Look for a stopped process" in site.log
    await site.passes_check()


async def test_adding_a_board_tells_the_sysop_what_to_do_about_a_lock(site):
    await site.output("board", "add", "ABC")
    async with locked(site, 0):
        assert "Look for a stopped process" in await site.error("board", "add", "XYZ")
