"""What a caller can do at any game's table: follow it, act, talk, put it aside, and play again."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

from door.call.call import GAME_IS_KEPT, Call
from door.core.game import Action
from door.errors import Refusal
from door.limits import Allowances
from door.matches import attendance, deadlines, lobby, storage, topics
from door.matches.match import Match, Phase
from door.store.transaction import Transaction
from door.term.keys import Key
from door.text import tidy
from door.ui.kit.field import Field
from door.ui.review import show_review
from door.ui.screen import Screen
from door.ui.watch import Watch

LONGEST_REMARK = 60

P = ParamSpec("P")

_remarks = Allowances(3, 10)


class AtTable(Screen):
    def __init__(self, call: Call, match: Match) -> None:
        super().__init__(call)
        self.watch = Watch(call, match)
        self.was_put_aside = False

    @property
    def match(self) -> Match:
        return self.watch.match

    def match_shown(self) -> Match:
        return self.match

    async def run(self) -> None:
        try:
            await super().run()
        except asyncio.CancelledError:
            # The table should hear of a dropped line now, and not at its next deadline.
            self.call.switchboard.lease.sign_off(self.call.id)
            self.store.post(deadlines.enforce, self.match.id)
            raise
        finally:
            self.watch.stop()
            self.call.reassurance = GAME_IS_KEPT

    async def enter(self) -> None:
        """Catch up with whatever happened before the watch began."""
        is_seated = self.watch.place is not None
        self.activity = f"{'Playing' if is_seated else 'Watching'} {self.match.game.title}"
        self.watch.take(await self.store.read(storage.load, self.match.id))

    async def press(self, key: str) -> None:
        is_over = self.match.phase is Phase.OVER
        if key == "T":
            await self._talk()
        elif key == "M" and not is_over:
            await self.command(attendance.put_aside)
            self.was_put_aside = self.is_done = True
        elif key == "N" and is_over and self.match.seats:
            await self._play_again()
        elif key == "V" and is_over and self.watch.place is not None:
            await show_review(self.call, self.match)
        elif key in (Key.ENTER, Key.ESCAPE) and is_over:
            self.is_done = True

    async def act(self, action: Action) -> None:
        await self._take(self.match.game.screens.act(self.call, self.match, action))

    async def command(
        self,
        command: Callable[Concatenate[Transaction, int, int, P], Match],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """One of those in `matches` that take a match and a player."""
        match_id, player_id = self.match.id, self.call.player.id
        await self._take(self.store.write(command, match_id, player_id, *args, **kwargs))

    async def _take(self, changing: Awaitable[Match]) -> None:
        try:
            self.watch.take(await changing)
        except storage.Unreadable:
            await self.store.write(storage.find_or_retire, self.match.id)
            raise

    async def _play_again(self) -> None:
        following = await self.store.write(lobby.rematch, self.match.id, self.call.player.id)
        self.watch.stop()
        self.watch = Watch(self.call, following)
        await self.enter()
        self.call.terminal.redraw()

    async def _talk(self) -> None:
        player = self.call.player
        if said := tidy(await self.ask(Field("Say:", LONGEST_REMARK)) or ""):
            if not _remarks[player.id].spend():
                raise Refusal("Not so fast: three remarks in ten seconds is the limit.")
            await self.store.write(topics.say, self.match.id, player.id, player.name, said)
