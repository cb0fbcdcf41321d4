"""Keeping this process, and the calls that it holds, on file while it lives."""

import asyncio
import logging
import math
import os
import time

from door.log import UNLESS_RECENT
from door.matches import calendar, chores, summaries
from door.players import presence
from door.players.presence import CallRecord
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
        self._renewing.cancel()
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
        self._store.post(calendar.advance)
        if await renewal != held:
            await self._store.write(presence.restate, self._process, list(self._calls.values()))
        for match_id in await self._store.read(summaries.neglected):
            # Each apart, so that one cannot stop another.
            self._store.post(chores.enforce_deadline, match_id)
