"""Keeping this process, and the calls that it holds, on file while it lives."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Awaitable, Callable

from door.errors import DoorError
from door.log import UNLESS_RECENT
from door.matches import chores
from door.players import presence
from door.players.presence import CallRecord
from door.scores import opening
from door.store.store import Store
from door.store.writer import Unavailable

# Well within one renewal, so that after an outage the living are back before anybody sweeps.
RETRY_SECONDS = 1.0


log = logging.getLogger(__name__)


class Lease:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._process = presence.Process(os.urandom(8).hex(), store.doorbell.port)
        self._calls: dict[str, CallRecord] = {}
        self._chores: dict[str, asyncio.Task[None]] = {}
        self._renewing = asyncio.create_task(self._keep_renewing())

    async def sign_on(self, call: CallRecord) -> None:
        self._calls[call.id] = call
        try:
            signing_on = self._store.write(presence.sign_on, self._process, call)
            self._store.post(chores.note_call, call)
            await signing_on
        except BaseException:
            self.sign_off(call.id)
            raise

    def sign_off(self, call_id: str) -> None:
        if self._calls.pop(call_id, None):
            self._store.post(presence.sign_off, call_id)

    def set_activity(self, call_id: str, activity: str) -> None:
        call = self._calls.get(call_id)
        if call and call.activity != activity:
            self._calls[call_id] = call._replace(activity=activity)
            self._store.post(presence.set_activity, call_id, activity)

    def release(self) -> None:
        for task in (self._renewing, *self._chores.values()):
            task.cancel()
        self._store.post(presence.release, self._process.id)

    async def _keep_renewing(self) -> None:
        late_after = -math.inf  # A new process cannot know whether an outage has just ended.
        while True:
            try:
                await self._renew(late_after)
            except Exception as error:
                if not isinstance(error, Unavailable):  # The store has logged that.
                    log.exception("The lease could not be renewed", extra=UNLESS_RECENT)
                late_after = -math.inf
                await asyncio.sleep(RETRY_SECONDS)
            else:
                late_after = time.monotonic() + presence.RENEW_SECONDS + presence.LATE_SECONDS
                await asyncio.sleep(presence.RENEW_SECONDS)

    async def _renew(self, late_after: float) -> None:
        held = len(self._calls)
        # Before the renewal, which ends the silence.
        self._store.post(chores.restart_clocks_if_nothing_ran)
        renewal = self._store.write(presence.renew, self._process, late_after)
        if await renewal != held:
            await self._store.write(presence.restate, self._process, list(self._calls.values()))
        await opening.follow_calendar(self._store)
        for chore in (chores.keep_time, chores.follow_the_date, self._judge_moves):
            # Each apart, so that a long one holds up neither the others nor the next renewal.
            if (running := self._chores.get(chore.__name__)) is None or running.done():
                self._chores[chore.__name__] = asyncio.create_task(self._do(chore))

    async def _judge_moves(self, store: Store) -> None:
        await chores.judge_moves(store, process_id=self._process.id)

    async def _do(self, chore: Callable[[Store], Awaitable[None]]) -> None:
        try:
            await chore(self._store)
        except DoorError:
            pass  # The store has logged it, and the next renewal tries again.
        except Exception:
            log.exception("A chore failed", extra=UNLESS_RECENT)
