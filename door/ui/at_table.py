"""What a caller can do at any game's table: follow it, act, talk, put it aside, and play again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

from door.call.call import GAME_IS_KEPT, Call
from door.core.game import Action
from door.errors import Refusal
from door.limits import Allowances
from door.matches import (
    access,
    attendance,
    deadlines,
    hosting,
    post,
    replay,
    storage,
    summaries,
    talk,
)
from door.matches.match import Match, Phase, Report
from door.store.transaction import Transaction
from door.term.keys import Key
from door.text import tidy
from door.ui.kit.field import Field
from door.ui.name_picker import NamePicker
from door.ui.review import show_review
from door.ui.screen import Screen
from door.ui.watch import Watch

LONGEST_REMARK = 60
RECAP_SECONDS = 1.0

P = ParamSpec("P")

_remarks = Allowances(3, 10)


class AtTable(Screen):
    def __init__(self, call: Call, match: Match) -> None:
        self.watch = Watch(call, match)
        super().__init__(call)
        self.was_put_aside = False
        self.recap: Match | None = None  # A moment of the opponent's last visit, while it replays.
        self.recapped: list[Report] = []
        self.next_waiting: list[int] = []  # Other matches by post that wait for this player.

    @property
    def match(self) -> Match:
        return self.watch.match

    @property
    def notice(self) -> str:
        """It goes when a seat or the turn changes, which may have made it untrue."""
        return self._notice if self._notice_given_in == self._situation() else ""

    @notice.setter
    def notice(self, words: str) -> None:
        self._notice, self._notice_given_in = words, self._situation()

    def _situation(self) -> object:
        decision = self.match.decision
        return self.match.seats, decision.turn if decision else None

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
        is_seated = self.watch.place is not None
        self.activity = f"{'Playing' if is_seated else 'Watching'} {self.match.game.title}"
        await self.watch.catch_up()
        await self._find_next_waiting()
        self.recapped = await self._recap()

    async def press(self, key: str) -> None:
        is_over = self.match.phase is Phase.OVER
        if key == "T" and self.match.seats:
            await self._talk()
        elif key == "G" and self.next_waiting and not self.is_own_move:
            await self._move_to(
                await self.store.read(access.view, self.next_waiting[0], self.call.player.id)
            )
        elif key == "M" and not self.match.pace.has_table:
            self.is_done = True
        elif key == "M" and not is_over:
            await self.command(attendance.put_aside)
            self.was_put_aside = self.is_done = True
        elif key == "N" and is_over and self.match.seats:
            await self._play_again()
        elif key == "V" and is_over and self.has_played:
            await show_review(self.call, self.match)
        elif key in (Key.ENTER, Key.ESCAPE) and is_over:
            self.is_done = True

    @property
    def has_played(self) -> bool:
        """Even if they resigned."""
        return self.match.place_of(self.call.player.id) is not None

    @property
    def is_own_move(self) -> bool:
        decision = self.match.decision
        return decision is not None and decision.place == self.watch.place

    async def invite(self) -> None:
        advice = "The table becomes private, and holds a seat for each player that you invite."
        if guest := await NamePicker(self.call, "Invite", "Player:", advice).pick():
            await self.command(hosting.invite, guest.id)

    async def act(self, action: Action) -> None:
        await self._take(self.match.game.screens.act(self.call, self.match, action))

    async def command(
        self,
        command: Callable[Concatenate[Transaction, int, int, P], Match],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run a command of `matches` on this match, as this player, and show what it gives."""
        match_id, player_id = self.match.id, self.call.player.id
        await self._take(self.store.write(command, match_id, player_id, *args, **kwargs))

    async def _take(self, changing: Awaitable[Match]) -> None:
        try:
            self.watch.take(await changing)
            if not self.is_own_move:
                await self._find_next_waiting()
        except storage.Unreadable:
            await self.store.write(storage.find_or_retire, self.match.id)
            await self.watch.catch_up()
            raise
        except Refusal:
            # Its cause may be another process's move, which must not take the notice down later.
            if self.match.seats:
                with suppress(Refusal):
                    await self.watch.catch_up()
            raise

    async def _play_again(self) -> None:
        await self._move_to(
            await self.store.write(post.play_again, self.match.id, self.call.player.id)
        )

    async def _move_to(self, match: Match) -> None:
        self.watch.stop()
        self.watch = Watch(self.call, match)
        self.call.terminal.redraw()
        await self.enter()

    async def _find_next_waiting(self) -> None:
        if not self.match.pace.has_table:
            self.next_waiting = [
                one.match_id
                for one in await self.store.read(summaries.unfinished, self.call.player.id)
                if one.is_by_post
                and one.is_own_move
                and not one.is_pending
                and one.game == self.match.game.name
                and one.match_id != self.match.id
            ]

    async def _recap(self) -> list[Report]:
        """A visit opens with the opponent's last one, until a key. Returns what happened in it."""
        if self.match.pace.has_table or not self.is_own_move:
            return []
        frames = replay.last_visit(self.match, self.watch.place)
        for frame in () if self.call.terminal.display.is_plain else frames:
            if not self.call.terminal.keyboard.keys:
                self.recap = frame.match
                self.show()
                await self.call.pause(RECAP_SECONDS)
        self.recap = None
        return [report for frame in frames for report in frame.reports]

    async def _talk(self) -> None:
        player = self.call.player
        if said := tidy(await self.ask(Field("Say:", LONGEST_REMARK)) or ""):
            if not _remarks[player.id].spend():
                raise Refusal("Not so fast: three remarks in ten seconds is the limit.")
            await self.store.write(talk.say, self.match.id, player.id, said)
