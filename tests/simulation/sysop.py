"""The sysop, each of whose commands is a process of its own, and as likely as not to be killed."""

import asyncio
from contextlib import contextmanager, nullcontext, suppress

from door.errors import Refusal
from door.matches import chores, deadlines, history
from door.scores import contests, counting, jackpot, results, standings
from door.scores.standings import ScoreTable
from door.sysop import bans, events, forgetting, merging, people
from tests.simulation import process

LONGEST_IDLE_SECONDS = 14
ADDRESS_BAN_SECONDS = 90
LADDERS = ("groan", "zilch", "zilch_solo")
RECENT_GAMES = 8
EVENT_SECONDS = (60, 3 * 86_400, 10 * 86_400)


class Sysop:
    def __init__(self, machine, troubles, callers, registrar, umpire):
        self._machine, self._chance = machine, machine.chance
        self._troubles, self._callers = troubles, callers
        self._registrar, self._umpire = registrar, umpire

    async def keep_order(self):
        commands = {
            self._add_event: 6,
            self._cancel_event: 1,
            self._end_season: 1,
            self._adjust_jackpot: 1,
            self._ban: 1,
            self._ban_an_address: 0.7,
            self._unban: 4,
            self._strike: 1.5,
            self._void: 2,
            self._recount: 0.5,
            self._merge: 3,
            self._forget: 1.5,
        }
        while True:
            await asyncio.sleep(self._chance.uniform(0, LONGEST_IDLE_SECONDS))
            [command] = self._chance.choices(list(commands), commands.values())
            shell, life = self._machine.start(lambda store, do=command: self._give(do, store))
            if self._chance.random() < 0.5:
                self._troubles.doom(shell)
            await asyncio.wait([life])

    async def _give(self, command, store):
        with suppress(Refusal):
            await chores.follow_the_date(store)
            await command(store)
            await chores.follow_the_date(store)

    async def _write(self, store, command, *args):
        self._machine.tell(f"The sysop asks for {command.__name__}{args}")
        await store.write(command, *args)
        self._machine.tell("The sysop is told that it is done")

    async def _add_event(self, store):
        game = self._chance.choice(("groan", "zilch"))
        starts = self._machine.clocks.calendar() + self._chance.uniform(0, 20)
        ends = starts + self._chance.choice(EVENT_SECONDS)
        repeat = self._chance.choice((None, None, "weekly"))
        await self._write(store, events.add, repeat, f"The {game} cup", game, starts, ends, 2)

    async def _cancel_event(self, store):
        if coming := await store.read(contests.events_to_come):
            await self._write(store, deadlines.cancel_event, self._chance.choice(coming).id)

    async def _end_season(self, store):
        await self._write(store, contests.end_season)

    async def _adjust_jackpot(self, store):
        await self._write(store, jackpot.adjust, self._chance.randint(-200, 200), "")

    async def _ban(self, store):
        player_id = await self._anybody(store)
        self._call_witnesses("ban", player_id, excusing=[player_id])
        await self._write(store, bans.ban_player, player_id)

    async def _ban_an_address(self, store):
        target = await store.read(bans.target, self._chance.choice(self._callers).address)
        await self._write(store, bans.ban, target, ADDRESS_BAN_SECONDS)
        self._machine.figures["sysop's bans of an address"] += 1

    async def _unban(self, store):
        for player in await store.read(bans.banned_players):
            self._call_witnesses("unban", player.id)
            await self._write(store, bans.unban, bans.Target(player, []))

    async def _strike(self, store):
        season = self._chance.choice((standings.ALL_TIME, await store.read(contests.this_season)))
        ladder, player_id = self._chance.choice(LADDERS), await self._anybody(store)
        self._call_witnesses("strike", ladder, player_id, season)
        await self._write(store, results.strike, player_id, [ScoreTable(ladder, season)])

    async def _void(self, store):
        if games := await store.read(history.finished, None, RECENT_GAMES):
            to_void = not self._chance.choice(games).is_void
            ids = [
                one.id for one in games if one.is_void != to_void and self._chance.random() < 0.3
            ]
            self._call_witnesses("void", ids, to_void)
            await self._write(store, results.set_void, ids, to_void)

    async def _recount(self, store):
        await store.write(counting.count_afresh, await store.read(counting.every_table))

    async def _merge(self, store):
        pair = await self._anybody(store), await self._anybody(store)
        self._call_witnesses("merge", *pair, excusing=pair)
        await self._write(store, merging.merge, *pair)

    async def _forget(self, store):
        player_id = await self._anybody(store)
        self._call_witnesses("forget", player_id, excusing=[player_id])
        await self._write(store, forgetting.forget, player_id)

    async def _anybody(self, store):
        """Mostly one who is on, and so in the middle of something."""
        on = [one.player_id for one in self._callers if one.is_on]
        known = [one.id for one in await store.read(people.listing, "")]
        if not known:
            raise Refusal("There are no players yet.")
        return self._chance.choice(on if on and self._chance.random() < 0.7 else known)

    def _call_witnesses(self, *change, excusing=()):
        @contextmanager
        def witness():
            process.current.get().witness = nullcontext  # The recount follows in other commits.
            with self._registrar.witnessing(*change), self._umpire.excusing(excusing):
                yield

        process.current.get().witness = witness
