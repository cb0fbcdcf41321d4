"""The keys that a caller has pressed and no screen has yet taken. A click counts as a key."""

import asyncio
import math
from collections import deque
from collections.abc import Callable

from door.term.charsets import Charset
from door.term.detection import FirstKeys
from door.term.key_parser import ESCAPE_SECONDS, KeyParser
from door.term.keys import Click, CursorReport, Input, Key
from door.term.line import Line, Typing
from door.term.mouse import Mouse
from door.term.timers import Timers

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
        self.parser = KeyParser(charset, hears_utf8=line.is_behind_bbs)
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
