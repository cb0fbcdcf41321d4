"""A caller at a game of Zilch, at a table or by post. They follow it on the real screen."""

import asyncio
from contextlib import suppress

from door.errors import Refusal
from door.matches import attendance, deadlines, lobby, seating, talk
from door.matches.match import Phase
from door.rules.game import RESIGN, Action, Illegal
from door.screens.screen import Follower
from door.screens.table import TableScreen
from tests.simulation.machine import CLOCK_SECONDS
from tests.support import ordinary_play

STAND, SIT = Action("stand"), Action("sit")


class Sitting:
    def __init__(self, caller, call, match):
        self._caller, self._call = caller, call
        self._screen = TableScreen(call, match)
        self._follower = Follower(self._screen)
        self._patience = caller.chance.randint(0, 12)  # For watching, or staying on a result.
        self.rematch = None

    async def run(self):
        call = self._call
        try:
            self._follower.start()
            await self._screen.load()
            while self._has_reason_to_stay() or (self._patience and not self.rematch):
                self._follower.keep_up()
                await self._caller.think()
                self._note_what_is_shown()
                with suppress(Refusal, Illegal):
                    await (
                        self._press_something() if self._has_reason_to_stay() else self._linger()
                    )
        except asyncio.CancelledError:  # As the table's screen does, when the call ends.
            call.switchboard.lease.sign_off(call.id)
            call.store.post(deadlines.enforce, self._screen.match.id)
            raise
        finally:
            self._follower.stop()

    def _note_what_is_shown(self):
        remarks = [remark.words for remark in self._screen.heard()]
        self._caller.privacy.note_shown(self._call.player.id, self._screen.match, remarks)

    async def _linger(self):
        self._patience = max(0, self._patience - 1)
        match, me = self._screen.match, self._call.player.id
        if self._caller.now_and_then(8):
            await self._say_something()
        elif match.phase is Phase.OVER and match.pace.has_table and self._caller.now_and_then(2):
            self.rematch = await self._call.store.write(lobby.rematch, match.id, me)

    async def _say_something(self):
        match_id, now = self._screen.match.id, self._caller.machine.clocks.elapsed()
        said = f"{self._caller.papers.alias} was at game {match_id} at {now}"
        await self._call.store.write(talk.say, match_id, self._call.player.id, said)

    def _has_reason_to_stay(self):
        match, place = self._screen.match, self._screen.place
        if place is None or match.phase is Phase.OVER:
            return False
        return match.decision.place == place if not match.pace.has_table else bool(match.table)

    async def _press_something(self):
        match, place, now_and_then = (
            self._screen.match,
            self._screen.place,
            self._caller.now_and_then,
        )
        if not self._has_reason_to_stay():
            return
        if now_and_then(300):
            self._call.end()
        elif self._screen.speakers() and now_and_then(100):
            about = match.id, self._call.player.id, min(self._screen.speakers())
            await self._call.store.write(talk.complain, *about)
        elif now_and_then(25):
            await self._say_something()
        elif match.phase is Phase.WAITING:
            await self._wait_for_company(match)
        elif now_and_then(300):
            await self._act(RESIGN)
        elif match.register[place].is_standing:
            await (self._act(SIT) if now_and_then(4) else self._caller.think())
        elif now_and_then(300):
            await self._act(STAND)
        elif match.decision.place == place:
            await self._take_turn(match)
        elif match.seats[match.decision.place].computer and not match.is_hurried:
            await self._command(deadlines.hurry)

    async def _wait_for_company(self, match):
        now_and_then = self._caller.now_and_then
        if len(match.seats) > 1 and now_and_then(4):
            await self._command(seating.start)
        elif now_and_then(80):
            await self._command(seating.add_computer)
        elif now_and_then(40):
            await self._command(seating.leave)
        elif now_and_then(15):
            await self._command(lobby.set_private, not match.is_private)
        elif now_and_then(30) and (rival := self._caller.rival()):
            await self._command(lobby.remove, rival)

    async def _take_turn(self, match):
        if match.has_clock and match.table and self._caller.now_and_then(100):
            await asyncio.sleep(self._caller.chance.uniform(0.9, 1.1) * CLOCK_SECONDS)  # A race.
        elif not match.is_between_people and self._caller.now_and_then(30):
            await self._call.store.write(attendance.step_away, match.id, self._call.player.id)
            return
        await self._act(ordinary_play.at_zilch(match.state))

    async def _act(self, action):
        self._screen.take(await self._caller.diary.act(self._call, self._screen.match, action))

    async def _command(self, command, *details):
        match_id, player_id = self._screen.match.id, self._call.player.id
        self._screen.take(await self._call.store.write(command, match_id, player_id, *details))
