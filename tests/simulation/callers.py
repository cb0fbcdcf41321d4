"""Somebody who calls again and again, and tries a little of everything."""

import asyncio
from contextlib import suppress

from door.errors import Refusal
from door.matches import attendance, cup, entering, lobby, post, summaries, talk
from door.rules.game import RESIGN, Action, Illegal
from door.scores import contests
from tests.simulation import browsing
from tests.simulation.papers import Papers
from tests.simulation.tables import Sitting

ROLL, SAVE = Action("roll"), Action("save")
LONGEST_AWAY_SECONDS = 6
LONGEST_THOUGHT_SECONDS = 0.6


class Caller:
    def __init__(self, name, machine, diary, neighbours):
        self.papers, self._number = Papers(name, machine), len(neighbours)
        self.address, self.is_on = f"192.0.2.{self._number}", False
        self.machine, self.chance, self.diary = machine, machine.chance, diary
        self.privacy, self._neighbours = None, neighbours

    async def keep_calling(self, exchange):
        while True:
            await asyncio.sleep(self.chance.uniform(0, LONGEST_AWAY_SECONDS))
            try:
                await exchange.put_through(self.address, self._visit)
            finally:
                self.is_on = False

    @property
    def player_id(self):
        return self.papers.player_id

    async def think(self):
        await asyncio.sleep(self.chance.uniform(0, LONGEST_THOUGHT_SECONDS))

    def now_and_then(self, one_in):
        return self.chance.randrange(one_in) == 0

    def rival(self):
        """Mostly the same one, so that a pair can use up a day's rated games."""
        usual = self._neighbours[self._number ^ 1]
        return (self.chance.choice(self._neighbours) if self.now_and_then(4) else usual).player_id

    async def _visit(self, call):
        await call.sign_on(await self.papers.present(call.store))
        self.is_on = True
        self.machine.tell(f"{self.papers.alias} is on, as player {self.player_id}")
        self.machine.figures["calls"] += 1
        pastimes = {
            self._groan: 2,
            self._daily: 2,
            self._event: 2,
            self._table: 4,
            self._computers: 0.3,
            self._challenge: 1,
            self._cup: 0.7,
            self._leave_word: 0.5,
            self._my_games: 4,
            self._invite: 0.5,
            self._block: 0.2,
            self._browse: 1,
            self._snoop: 1.5,
        }
        while not self.now_and_then(10):
            await self.think()
            [pastime] = self.chance.choices(list(pastimes), pastimes.values())
            with suppress(Refusal, Illegal):
                unfinished = await call.store.read(summaries.unfinished, call.player.id)
                if unfinished and unfinished[0].is_at_table:  # The main menu leads straight back.
                    await self._resume(call, unfinished[0].match_id)
                else:
                    await pastime(call)

    async def _groan(self, call):
        await self._play(call, await call.store.write(lobby.play_alone, "groan", call.player.id))

    async def _daily(self, call):
        _, match = await entering.play_daily(call.store, call.player.id)
        await self._play(call, match)

    async def _event(self, call):
        if coming := await call.store.read(contests.events_to_come):
            event, me = self.chance.choice(coming), call.player.id
            await call.store.write(contests.enter_event, event.id, me)
            if event.games:
                await self._play(call, await call.store.write(entering.play_event, event.id, me))

    async def _table(self, call):
        await self._play(call, await call.store.write(lobby.join_any, "zilch", call.player.id))

    async def _computers(self, call):
        opening = call.store.write(lobby.play_computers, "zilch", call.player.id, ["steady"])
        await self._play(call, await opening)

    async def _challenge(self, call):
        opponent_id = None if self.now_and_then(4) else self.rival()
        opening = call.store.write(post.challenge, "zilch", call.player.id, opponent_id)
        await self._play(call, await opening)

    async def _cup(self, call):
        if await call.store.read(summaries.is_in_the_cup, call.player.id):
            await cup.keep_up(call.store)
        await call.store.write(cup.leave if self.now_and_then(10) else cup.join, call.player.id)

    async def _leave_word(self, call):
        words, me = f"{self.papers.alias} was here", call.player.id
        if self.now_and_then(2):
            await call.store.write(talk.write_on_the_wall, me, words)
        elif other_id := self.rival():
            await call.store.write(talk.leave_note, me, other_id, words)

    async def _invite(self, call):
        if guest_id := self.rival():
            opening = call.store.write(lobby.open_for, "zilch", call.player.id, guest_id)
            await self._play(call, await opening)

    async def _block(self, call):
        if other_id := self.rival():
            await call.store.write(post.block, call.player.id, other_id, self.now_and_then(3))

    async def _snoop(self, call):
        """At a table in the lobby, as a page does that comes back to it."""
        listed, _ = await call.store.read(lobby.tables, "zilch", call.player.id, 1, 8)
        for match in listed:
            self.privacy.note_shown(call.player.id, match, [])
        if listed:
            await self._resume(call, self.chance.choice(listed).id)

    async def _browse(self, call):
        await call.store.read(browsing.everything, call.player.id, self.rival() or call.player.id)

    async def _my_games(self, call):
        store, me = call.store, call.player.id
        mine = [one for one in await store.read(summaries.unfinished, me) if one.is_own_move]
        challenges = [one.match_id for one in mine if one.is_pending and one.is_by_post]
        challenges += [match_id for match_id, *_ in await store.read(summaries.open_challenges, me)]
        if waiting := [one.match_id for one in mine if not one.is_pending]:
            await self._resume(call, self.chance.choice(waiting))
        elif challenges and self.now_and_then(5):
            await store.write(post.decline, self.chance.choice(challenges), me)
        elif challenges:
            await self._play(
                call, await store.write(post.accept, self.chance.choice(challenges), me)
            )

    async def _resume(self, call, match_id):
        await self._play(call, await call.store.write(attendance.resume, match_id, call.player.id))

    async def _play(self, call, match):
        while match and match.game.name == "zilch":
            await (sitting := Sitting(self, call, match)).run()
            match = sitting.rematch
        while match and match.decision and not self.now_and_then(40):
            await self.think()
            action = SAVE if match.state.current >= self.chance.randint(10, 50) else ROLL
            match = await self.diary.act(call, match, RESIGN if self.now_and_then(60) else action)
