"""What all the calls of one process share, and where news from other processes reaches them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Self

from door.call.lease import Lease
from door.call.ticker import Ticker
from door.errors import DoorError
from door.matches import chores, summaries, topics
from door.matches.topics import Summons
from door.players import presence
from door.routes import ROUTES
from door.scores import jackpot
from door.store.store import MISSED_TOPIC, Store
from door.store.transaction import Broadcast
from door.text import shorten
from door.view.art import Gallery

if TYPE_CHECKING:
    from door.call.call import Call

SHUTTING_DOWN = "The game is shutting down for now."
NOTICE_SECONDS = 6.0
SUMMONS_SECONDS = 2.0
_SUMMONS: dict[str, str] = {
    Summons.INVITED: "{by} invites you to {game}: see My games.",
    Summons.CHALLENGED: "{by} challenges you to {game}: see My games.",
    Summons.YOUR_VISIT: "{by} has played: it is your move at {game}.",
    Summons.NOTE: "{by} has left you a note: see the main menu.",
    Summons.REMOVED: "{by} has removed you from the table.",
}
NOTICE_SPACING_SECONDS = 0.0005  # So that a full server's keys are served in between.


class Switchboard:
    routes = ROUTES

    def __init__(self, store: Store) -> None:
        self.store = store
        self.gallery = Gallery(store.data_dir)
        self.calls: dict[str, Call] = {}
        self.is_closing = False
        self.lease = Lease(store)
        self.ticker = Ticker(lambda: [call.viewer for call in self.calls.values()])
        self.store.post(chores.hold_paused_tables)
        store.subscribe(jackpot.TOPIC, self._on_jackpot)
        store.subscribe(
            topics.INVITATION_TOPIC, lambda broadcast: self.ticker.invite(*broadcast.details())
        )
        store.subscribe(topics.SUMMONS_TOPIC, self._on_summons)
        store.subscribe(presence.NOTICE_TOPIC, self._on_notice)
        store.subscribe(presence.HANGUP_TOPIC, self._on_hangup)
        store.subscribe(MISSED_TOPIC, self._on_missed)
        self._catching_up: asyncio.Task[None] | None = None
        self._typing_ahead = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(cls, store: Store) -> AsyncIterator[Self]:
        await store.follow()
        store.after_outage = chores.restart_clocks_after_outage
        news, invitations = await store.read(jackpot.news), await store.read(summaries.invitations)
        switchboard = cls(store)
        switchboard.ticker.start_afresh(news, invitations)
        try:
            yield switchboard
        finally:
            store.unsubscribe(MISSED_TOPIC, switchboard._on_missed)
            switchboard._stop_looking()
            switchboard.ticker.stop()
            store.hurry()
            switchboard.lease.release()

    def connect(self, call: "Call") -> None:
        self.calls[call.id] = call
        if self.is_closing:  # It was still shaking hands when the others were told.
            call.end(SHUTTING_DOWN)

    async def wait_for_turn_to_type_ahead(self) -> None:
        """Any key may cost a whole screen. So keys that were typed ahead are taken one at a time,
        whoever typed them, and a fresh key never waits behind more than one.
        """
        async with self._typing_ahead:
            await asyncio.sleep(0)

    async def shut_down(self) -> None:
        self.is_closing = True
        for call in list(self.calls.values()):
            call.end(f"{SHUTTING_DOWN} {call.reassurance}")
        if self.calls:
            await asyncio.wait([call.over for call in self.calls.values()])
        self.store.post(chores.hold_paused_tables)

    def _on_missed(self, broadcast: Broadcast) -> None:
        """The lease finds any call that was to be ended."""
        self._stop_looking()
        self._catching_up = asyncio.create_task(self._look_again())

    def _stop_looking(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()

    async def _look_again(self) -> None:
        with suppress(DoorError):
            invitations = await self.store.read(summaries.invitations)
            self.ticker.start_afresh(await self.store.read(jackpot.news), invitations)

    def _on_jackpot(self, broadcast: Broadcast) -> None:
        self.ticker.report(jackpot.PotNews(*broadcast.details()))

    def _on_notice(self, broadcast: Broadcast) -> None:
        loop, message = asyncio.get_running_loop(), f"Sysop: {broadcast.details()}"
        for index, call in enumerate(self.calls.values()):
            loop.call_later(index * NOTICE_SPACING_SECONDS, call.announce, message, NOTICE_SECONDS)

    def _on_summons(self, broadcast: Broadcast) -> None:
        player_id, summons, by, game = broadcast.details()
        for call in self.calls.values():
            if call.is_signed_on and call.player.id == player_id:
                call.announce(
                    _SUMMONS[summons].format(by=shorten(by, 20), game=game), SUMMONS_SECONDS
                )

    def _on_hangup(self, broadcast: Broadcast) -> None:
        call_id, reason = broadcast.details()
        if call := self.calls.get(call_id):
            call.end(reason)
