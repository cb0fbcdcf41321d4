"""The keys that a caller has pressed and no screen has yet taken. A click counts as a key."""

import asyncio
from collections import deque
from collections.abc import Callable

from door.term import ansi
from door.term.canvas import Area
from door.term.charsets import Charset
from door.term.keys import Click, CursorReport, Input, KeyParser
from door.term.timers import Timers

MOST_KEYS_AHEAD = 4096
ESCAPE_SECONDS = 0.1


class Keyboard:
    def __init__(self, charset: Charset, timers: Timers, on_report: Callable[[int], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self.last_key_time = self._loop.time()
        self.keys: deque[str] = deque()
        self.parser = KeyParser(charset)
        self._timers = timers
        self.on_report = on_report
        self._targets: list[tuple[Area, str]] = []
        self._waiter: asyncio.Future[None] | None = None

    @property
    def is_flooded(self) -> bool:
        return len(self.keys) > MOST_KEYS_AHEAD

    def feed(self, data: bytes) -> None:
        self._take_in(self.parser.feed(data))
        self._timers.cancel(self._take_escape)
        if self.parser.holds_lone_escape:
            self._timers.later(ESCAPE_SECONDS, self._take_escape)

    def aim_mouse_at(self, targets: list[tuple[Area, str]]) -> str:
        """Returns the codes to send. Reporting stops text being selected, so it is mostly off."""
        had_targets, self._targets = bool(self._targets), targets
        if had_targets == bool(targets):
            return ""
        return ansi.MOUSE_ON if targets else ansi.MOUSE_OFF

    async def wait(self, seconds: float | None = None) -> None:
        """Until there is input, or `wake` is called, or the time is up."""
        self._waiter = self._loop.create_future()
        timer = None if seconds is None else self._loop.call_later(seconds, self.wake)
        try:
            await self._waiter
        finally:
            if timer:
                timer.cancel()

    def wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def _take_in(self, inputs: list[Input]) -> None:
        for item in inputs:
            if isinstance(item, CursorReport):
                self.on_report(item.column)
            elif key := self._key_at(item) if isinstance(item, Click) else item:
                self.keys.append(key)
                self.last_key_time = self._loop.time()
        self.wake()

    def _key_at(self, click: Click) -> str:
        for (left, top, right, bottom), key in self._targets:
            if left <= click.x < right and top <= click.y < bottom:
                return key
        return ""

    def _take_escape(self) -> None:
        self._take_in(self.parser.give_up_waiting())
