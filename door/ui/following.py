"""Keeping a screen up to date while it is showing."""

import asyncio
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from door.errors import Refusal
from door.store.store import MISSED_TOPIC
from door.store.transaction import Broadcast

if TYPE_CHECKING:
    from door.ui.screen import Screen

REST_SECONDS = 1.0  # Between fetches, so that no caller can keep another's line busy.
SPREAD_SECONDS_A_CALL = 0.002  # So that a full server's screens do not all fetch at once.


@contextmanager
def following(screen: "Screen") -> Iterator["Follower"]:
    topics, follower = [*screen.topics()], Follower(screen)
    if topics:
        topics.append(MISSED_TOPIC)
    for topic in topics:
        screen.store.subscribe(topic, follower.hear)
    try:
        yield follower
    finally:
        follower.stop()
        for topic in topics:
            screen.store.unsubscribe(topic, follower.hear)


class Follower:
    def __init__(self, screen: "Screen") -> None:
        self._screen = screen
        self._is_stale = False
        self._fetching: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._set_alarm()

    def hear(self, broadcast: Broadcast | None = None) -> None:
        self._is_stale = True
        if self._is_showing():
            self.catch_up()

    def catch_up(self) -> None:
        """Also for a screen that was covered, when its caller comes back to it."""
        if self._is_stale and (self._fetching is None or self._fetching.done()):
            self._fetching = asyncio.create_task(self._fetch())

    def stop(self) -> None:
        for pending in (self._fetching, self._alarm):
            if pending:
                pending.cancel()
        self._fetching = self._alarm = None

    async def _fetch(self) -> None:
        screen = self._screen
        while self._is_stale and self._is_showing():
            calls = len(screen.call.switchboard.calls)
            await asyncio.sleep(random.uniform(0, calls * SPREAD_SECONDS_A_CALL))
            self._is_stale = False
            with suppress(Refusal):
                await screen.enter()
            if self._is_showing():
                screen.show()
            await asyncio.sleep(REST_SECONDS)

    def _is_showing(self) -> bool:
        return self._screen.call.terminal.is_showing(self._screen)

    def _set_alarm(self) -> None:
        if moment := self._screen.next_change():
            wait = max(REST_SECONDS, moment - time.time())
            self._alarm = asyncio.get_running_loop().call_later(wait, self._wake)

    def _wake(self) -> None:
        """The next alarm is set later, once the screen has fetched and knows its next change."""
        self.hear()
        self._alarm = asyncio.get_running_loop().call_later(10 * REST_SECONDS, self._set_alarm)
