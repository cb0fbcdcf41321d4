"""Running out of file descriptors."""

import os
import resource

from tests.limits.exchange import FIRST_PROMPT, WAYS
from tests.support import tables
from tests.support.site import eventually

FEW_FILES = 100


def allow_files(exchange, count):
    """Returns what was allowed before."""
    pid = exchange.server.process.pid
    _, ceiling = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    return resource.prlimit(pid, resource.RLIMIT_NOFILE, (count, ceiling))[0]


async def test_callers_cannot_take_the_files_that_a_game_needs(site, exchange):
    await exchange.open(zilch_target=500, zilch_entry=0)
    ann, bob = await exchange.server.player("Ann"), await exchange.server.player("Bob")
    allow_files(exchange, FEW_FILES)
    crowd = [await exchange.raw("telnet", "127.0.0.1") for _ in range(FEW_FILES)]
    await crowd[-1].is_let_go("All lines are busy")
    for way in WAYS:
        await (await exchange.dial(way)).is_let_go("All lines are busy")

    # All of this is read from disk on first use: code, art, the odds, and the ratings library.
    site.load_dice("666")
    await ann.does("grcysqy", "Final score 54")
    await ann.does("vq\r", "Ann leads Groan with 54")
    await eventually(lambda: "Ann" in (site.data_dir / "bulletins/groan.asc").read_text())
    first, second = await tables.start(site, [ann, bob])
    await tables.bank(site, first, "111234")
    await second.sees("Your turn")
    site.load_dice("123466")
    await second.does("rasy", "Rematch")
    await first.sees("Rematch")
    first.hang_up()
    await eventually(lambda: "'Ann' left" in site.log)

    for caller in crowd:
        caller.hang_up()
    await eventually(lambda: len(os.listdir(f"/proc/{exchange.server.process.pid}/fd")) < 30)
    for way in WAYS:
        await exchange.answered(way)
    await site.passes_check()


async def test_with_no_files_at_all_play_goes_on_and_new_calls_wait(site, exchange):
    await exchange.open()
    ann = await exchange.server.player("Ann")
    site.load_dice("123")
    await ann.does("gr", "Rolled 1 2 3")
    usual = allow_files(exchange, 3)
    waiting = [await exchange.dial(way) for way in WAYS]
    await ann.does("s", "Hi-Score Points +6")
    assert not any(caller.raw for caller in waiting)
    allow_files(exchange, usual)
    for caller in waiting:
        await caller.sees(FIRST_PROMPT)
    await site.passes_check()


async def test_with_no_files_at_all_a_screen_that_cannot_load_costs_only_that_call(exchange):
    await exchange.open()
    ann = await exchange.server.player("Ann")
    usual = allow_files(exchange, 3)
    ann.press("z")
    await ann.is_let_go("Something went wrong")
    allow_files(exchange, usual)
    again = await (await exchange.server.call()).log_in("Ann")
    await again.does("z", "Open a table")
