"""The sysop, each of whose commands is a process of its own, and as likely as not to be killed."""

import asyncio
from contextlib import suppress

from door.errors import Refusal
from door.matches import calendar, post
from door.players import upkeep
from door.scores import events, jackpot

LONGEST_IDLE_SECONDS = 20
EVENT_SECONDS = (60, 3 * 86_400, 10 * 86_400)


class Sysop:
    def __init__(self, machine, troubles, callers, excused):
        self._machine, self._chance = machine, machine.chance
        self._troubles, self._callers, self._excused = troubles, callers, excused

    async def keep_order(self):
        commands = {
            self._add_event: 6,
            self._cancel_event: 1,
            self._end_season: 1,
            self._adjust_jackpot: 1,
            self._ban: 1,
            self._unban: 3,
        }
        while True:
            await asyncio.sleep(self._chance.uniform(0, LONGEST_IDLE_SECONDS))
            [command] = self._chance.choices(list(commands), commands.values())
            process, life = self._machine.start(lambda store, do=command: self._give(do, store))
            if self._chance.random() < 0.5:
                self._troubles.doom(process)
            await asyncio.wait([life])

    async def _give(self, command, store):
        with suppress(Refusal):
            if await store.read(calendar.is_behind):
                await store.write(calendar.advance)
            await command(store)

    async def _write(self, store, command, *args):
        self._machine.tell(f"The sysop asks for {command.__name__}{args}")
        await store.write(command, *args)
        self._machine.tell("The sysop is told that it is done")

    async def _add_event(self, store):
        game = self._chance.choice(("groan", "zilch"))
        starts = self._machine.clocks.calendar() + self._chance.uniform(0, 20)
        ends = starts + self._chance.choice(EVENT_SECONDS)
        await self._write(store, events.add, f"The {game} cup", game, starts, ends, 2)

    async def _cancel_event(self, store):
        if coming := await store.read(events.to_come):
            await self._write(store, calendar.cancel_event, self._chance.choice(coming).id)

    async def _end_season(self, store):
        await self._write(store, calendar.end_season)

    async def _adjust_jackpot(self, store):
        await self._write(store, jackpot.adjust, self._chance.randint(-200, 200), "")

    async def _ban(self, store):
        if player_id := self._chance.choice(self._callers).player_id:
            self._excused.add(player_id)
            await self._write(store, post.ban, player_id)

    async def _unban(self, store):
        for player in await store.read(upkeep.listing, ""):
            if player.is_banned:
                await self._write(store, upkeep.set_banned, player.id, False)
