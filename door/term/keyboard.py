"""The keys that a caller has pressed and no screen has yet taken. A click counts as a key."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable

from door.term import ansi
from door.term.cells import Area, Target
from door.term.charsets import Charset
from door.term.display import FirstKeys
from door.term.key_parser import ESCAPE_SECONDS, KeyParser
from door.term.keys import Click, CursorReport, Input, Key
from door.term.line import Line, Typing

Chore = Callable[[], None]


class Timers:
    def __init__(self) -> None:
        self._pending: dict[Chore, asyncio.TimerHandle] = {}

    def __contains__(self, action: Chore) -> bool:
        return action in self._pending

    def later(self, seconds: float, action: Chore) -> None:
        """An action that is pending already keeps its earlier time."""
        if action not in self._pending:
            loop = asyncio.get_running_loop()
            self._pending[action] = loop.call_later(seconds, self._act, action)

    def cancel(self, action: Chore) -> None:
        if timer := self._pending.pop(action, None):
            timer.cancel()

    def cancel_all(self) -> None:
        for action in list(self._pending):
            self.cancel(action)

    def _act(self, action: Chore) -> None:
        del self._pending[action]
        action()


DOUBLE_CLICK_SECONDS = 0.3
DRUMMING_SECONDS = 1.5


class Tap(str):
    """A clicked key, as it waits among the typed ones."""

    click: Click
    screen_number: int


class Mouse:
    """Clicks to keys. A click counts only for something that was there to be seen, and still is."""

    def __init__(self) -> None:
        self._targets: list[Target] = []
        self._screen_number = 0
        self._is_reporting = False
        self._last: tuple[Click, str, float] | None = None
        self._repeats = 0
        self._drumming: tuple[Target, float] | None = None  # On one target, click after click.

    def new_screen(self) -> None:
        self._screen_number += 1
        self._targets = []

    def aim_at(self, targets: list[Target], *, is_drawn: bool = True) -> bytes:
        """Returns the codes to send. Of a frame half sent, only what it kept can be clicked."""
        self._targets = (
            targets
            if is_drawn
            else [(area, key if (area, key) in self._targets else "") for area, key in targets]
        )
        was_reporting, self._is_reporting = self._is_reporting, bool(targets)
        if was_reporting == self._is_reporting:
            return b""
        return (ansi.MOUSE_ON if targets else ansi.MOUSE_OFF).encode()

    def tap(self, click: Click) -> Tap | None:
        key, now = self._key_at(click), time.monotonic()
        if self._drumming:
            (area, drummed), when = self._drumming
            is_going_on = _is_in(area, click) and now - when < DRUMMING_SECONDS
            self._drumming = ((area, drummed), now) if is_going_on else None
            if is_going_on and key != drummed:
                return None  # Meant for what was there before, however long they keep it up.
        if self._last:
            place, last_key, when = self._last
            if place == click and key != last_key and now - when < DOUBLE_CLICK_SECONDS:
                return None  # Aimed at what the first of the two has taken away.
        if not key:
            return None
        target, last = self._target_at(click), self._last
        is_repeat = target and last and last[1] == key and _is_in(target[0], last[0])
        self._repeats = self._repeats + 1 if is_repeat else 0
        if target and self._repeats >= 2:
            self._drumming = (target, now)
        self._last = (click, key, now)
        tap = Tap(key)
        tap.click, tap.screen_number = click, self._screen_number
        return tap

    def key_for(self, tap: Tap) -> str:
        """Nothing, if the keys ahead of it have changed what is in that place."""
        key = self._key_at(tap.click)
        return key if key == tap and tap.screen_number == self._screen_number else ""

    def _key_at(self, click: Click) -> str:
        target = self._target_at(click)
        return target[1] if target else ""

    def _target_at(self, click: Click) -> Target | None:
        return next((one for one in reversed(self._targets) if _is_in(one[0], click)), None)


def _is_in(area: Area, click: Click) -> bool:
    left, top, right, bottom = area
    return left <= click.x < right and top <= click.y < bottom


MOST_KEYS_AHEAD = 4096
# An Enter this soon after a character only ends a line. Fingers are never as quick as 30 ms.
LINE_END_SECONDS = {
    Typing.KEYS: 0.0,
    Typing.EITHER: 0.03,
    Typing.HABIT: 1.0,
    Typing.LINES: math.inf,
}


class Keyboard:
    def __init__(
        self,
        line: Line,
        charset: Charset,
        timers: Timers,
        on_report: Callable[[int], None],
        on_charset: Callable[[Charset], None],
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self.last_key_time = self._loop.time()
        self.keys: deque[str] = deque()
        self.parser = KeyParser(
            charset, hears_utf8=line.is_behind_bbs, is_translated=line.translates_keys
        )
        self.mouse = Mouse()
        self.on_report, self.on_charset = on_report, on_charset
        self._line = line
        self._timers = timers
        self._first_keys = FirstKeys(only_one=line.is_charset_assumed)
        self._first_keys.is_listening = line.charset is None or line.is_charset_assumed
        self._is_mid_line = False
        self._waiter: asyncio.Future[None] | None = None

    @property
    def is_flooded(self) -> bool:
        return len(self.keys) > MOST_KEYS_AHEAD

    def feed(self, data: bytes) -> None:
        if self._first_keys.is_listening:
            data = self._first_keys.feed(data)
            self._tell_charset()
        self._parse(data)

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

    def _parse(self, data: bytes) -> None:
        self._take_in(self.parser.feed(data))
        self._timers.cancel(self._give_up_waiting)
        if seconds := ESCAPE_SECONDS if self._first_keys.held else self.parser.patience:
            self._timers.later(seconds, self._give_up_waiting)

    def _give_up_waiting(self) -> None:
        if held := self._first_keys.give_up_waiting():
            self._tell_charset()
            self._parse(held)
        else:
            self._take_in(self.parser.give_up_waiting())

    def _tell_charset(self) -> None:
        if self._first_keys.charset:
            self.on_charset(self._first_keys.charset)

    def _take_in(self, inputs: list[Input]) -> None:
        for item in inputs:
            if isinstance(item, CursorReport):
                self.on_report(item.column)
            elif key := self.mouse.tap(item) if isinstance(item, Click) else self._typed(item):
                self.keys.append(key)
                self.last_key_time = self._loop.time()
        self.wake()

    def _typed(self, key: str) -> str:
        was_mid_line, self._is_mid_line = self._is_mid_line, len(key) == 1
        if key == Key.ENTER and was_mid_line:
            gap = self._loop.time() - self.last_key_time
            return Key.LINE_END if gap < LINE_END_SECONDS[self._line.typing] else key
        return key
