"""Callers who hang up at the worst moment."""

import asyncio

from door.call.call import Call
from door.call.switchboard import Switchboard
from door.matches import lobby, play
from door.players import recognition
from door.players.players import Identity, Kind
from door.rules.game import RESIGN
from door.screens.screen import Follower
from door.screens.table import TableScreen
from door.store.store import MISSED_TOPIC
from door.store.transaction import Broadcast
from tests.simulation.exchange import SilentLine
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


async def test_a_call_that_ends_with_its_game_leaves_nothing_to_read_a_closed_store(store):
    async def hang_up_at_the_end(call):
        await call.sign_on(await store.write(recognition.find_or_enrol, Identity(Kind.BBS, "Ann")))
        match = await store.write(lobby.play_computers, "zilch", call.player.id, ["steady"])
        ended = await store.write(play.act, match.id, call.player.id, RESIGN)
        screen, before = TableScreen(call, match), asyncio.all_tasks()
        (follower := Follower(screen)).start()
        screen.take(ended)
        follower.keep_up()
        while asyncio.all_tasks() == before:  # Until it has set out to load the result.
            await asyncio.sleep(0)
        follower.stop()
        started.extend(asyncio.all_tasks() - before)

    started = []
    async with Switchboard.open(store) as switchboard:
        await Call(switchboard, SilentLine()).run(hang_up_at_the_end)
        await asyncio.wait(started)
    assert all(task.cancelled() for task in started)


async def test_a_process_that_leaves_while_it_catches_up_leaves_nothing_to_read_either(store):
    missed = Broadcast(1, MISSED_TOPIC, "null")
    async with Switchboard.open(store):
        before = asyncio.all_tasks()
        store._pass_on(missed)
        store._pass_on(missed)
        started = asyncio.all_tasks() - before
    before = asyncio.all_tasks()
    store._pass_on(missed)
    assert asyncio.all_tasks() == before
    await asyncio.wait(started)
    assert all(task.cancelled() for task in started)
