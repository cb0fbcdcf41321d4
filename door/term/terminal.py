"""A caller's terminal: keys come in, and a view goes out in full screen or as plain text.

Nothing is queued for a line that is behind. The terminal notes that it is out of date and
draws the view as it stands once the line has caught up.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

from door.term import ansi, charsets, display
from door.term.canvas import Area, Canvas
from door.term.cells import Picture
from door.term.charsets import Charset
from door.term.display import Choice
from door.term.keys import Click, CursorReport, Input, KeyParser
from door.term.line import FLOODED, Keypad, Line
from door.term.painter import Painter, SlowPainter
from door.term.transcript import Page, Transcript

MOST_KEYS_AHEAD = 4096
ESCAPE_SECONDS = 0.1
CATCH_UP_SECONDS = 0.05
PIECE_SECONDS = 0.2
TERMINAL_TYPE_SECONDS = 0.02
PROBE_SECONDS = 0.5


class View(Protocol):
    def render(self, canvas: Canvas) -> None: ...
    def narrate(self, page: Page) -> None: ...
    def keypad(self) -> Keypad: ...


class Banner(NamedTuple):
    """The line that every view starts with, made once for all callers."""

    picture: Picture
    words: str


class Terminal:
    def __init__(self, line: Line, banner: Banner, on_end: Callable[[str], None]) -> None:
        self.line = line
        self._loop = asyncio.get_running_loop()
        self.last_key_time = self._loop.time()
        self.has_ended = False
        # Until the character set is known, views leave out whatever is not ASCII.
        self.is_charset_known = line.charset is not None
        self._banner = banner
        self._on_end = on_end
        self._probed: Charset | None = None
        self.choice = Choice()
        self.display = display.decide(line, None, self.choice)
        self._keys: deque[str] = deque()
        self._parser = KeyParser(self.display.charset)
        self._painter = self._new_painter()
        self._transcript = Transcript()
        self._view: View | None = None
        self._painted: View | None = None
        self._is_full_screen = False
        self._targets: list[tuple[Area, str]] = []
        self._waiter: asyncio.Future[None] | None = None
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}
        line.attach(self)

    async def identify(self) -> None:
        """Start finding out the character set, without keeping the caller waiting for it."""
        if self.line.terminal_type is None:
            await self.wait(TERMINAL_TYPE_SECONDS)
        if self.line.charset is None and not self.display.is_plain:
            self.line.write(charsets.PROBE)
            self._is_full_screen = True
            self._later(PROBE_SECONDS, self._settle_charset)
        else:
            self.is_charset_known = True

    def choose(self, choice: Choice) -> None:
        self.choice = choice
        self._reconsider()

    def show(self, view: View) -> None:
        self._view = view
        self.refresh()

    def show_banner(self, banner: Banner) -> None:
        self._banner = banner
        if self._painted is None or self.display.is_plain or self.line.is_behind():
            self.refresh()
        elif patch := self._painter.paint_banner(banner.picture):
            self.line.write(patch)

    def redraw(self) -> None:
        self._painted = None
        self.refresh()

    def refresh(self) -> None:
        if self._view is None:
            return
        if self.line.is_behind():
            self._later(CATCH_UP_SECONDS, self._catch_up)
            return
        is_new, self._painted = self._view is not self._painted, self._view
        paint = self._as_plain_text if self.display.is_plain else self._as_full_screen
        if output := paint(self._view, is_new):
            self.line.write(output)
        if self.line.has_keypad:
            self.line.show_keypad(self._view.keypad())

    def ring(self) -> None:
        self.line.write(ansi.BELL.encode())

    @property
    def has_keys(self) -> bool:
        return bool(self._keys)

    def take_key(self) -> str | None:
        # A transcript skips no result, so there the keys wait for the line.
        is_held_up = self.display.is_plain and self._catch_up in self._timers
        return self._keys.popleft() if self._keys and not is_held_up else None

    async def wait(self, seconds: float | None) -> None:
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

    async def close(self, farewell: str) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        self._view = self._painted = None
        page = Page()
        page.say(farewell)
        text = self._leave_full_screen() + self._transcript.new_screen()
        text += self._transcript.write(page, display.plain_columns(self.line))
        self.line.write(self.display.charset.bytes_of(text))
        await self.line.close()

    def line_received(self, data: bytes) -> None:
        self._take_in(self._parser.feed(data))
        if self._parser.holds_lone_escape:
            self._later(ESCAPE_SECONDS, self._take_escape)
        elif waiting := self._timers.pop(self._take_escape, None):
            waiting.cancel()

    def line_described(self) -> None:
        if self.line.terminal_type:
            self._settle_charset()
        self._reconsider()
        self.wake()

    def line_ended(self, reason: str) -> None:
        self.has_ended = True
        self._on_end(reason)
        self.wake()

    def _take_in(self, inputs: list[Input]) -> None:
        for item in inputs:
            if isinstance(item, CursorReport):
                self._probed = self._probed or charsets.BY_PROBED_COLUMN.get(item.column)
                self._settle_charset()
            elif key := self._key_at(item) if isinstance(item, Click) else item:
                self._keys.append(key)
                self.last_key_time = self._loop.time()
        if len(self._keys) > MOST_KEYS_AHEAD:
            self.line.end(FLOODED)
        self.wake()

    def _key_at(self, click: Click) -> str:
        for (left, top, right, bottom), key in self._targets:
            if left <= click.x < right and top <= click.y < bottom:
                return key
        return ""

    def _aim_mouse_at(self, targets: list[tuple[Area, str]]) -> str:
        """Reporting stops text being selected, so it is on only with something to click."""
        had_targets, self._targets = bool(self._targets), targets
        if had_targets == bool(targets):
            return ""
        return ansi.MOUSE_ON if targets else ansi.MOUSE_OFF

    def _take_escape(self) -> None:
        self._take_in(self._parser.give_up_waiting())

    def _settle_charset(self) -> None:
        self.is_charset_known = True
        self._reconsider()
        self.refresh()

    def _reconsider(self) -> None:
        decided = display.decide(self.line, self._probed, self.choice)
        if decided != self.display:
            self.display = decided
            self._parser.use(decided.charset)
            self._painter = self._new_painter()
            self.redraw()

    def _new_painter(self) -> Painter:
        if self.line.is_paced:
            return SlowPainter(self.display.charset, int(self.line.baud / 10 * PIECE_SECONDS) + 1)
        return Painter(self.display.charset)

    def _catch_up(self) -> None:
        self.refresh()
        self.wake()

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        def act() -> None:
            del self._timers[action]
            action()

        if action not in self._timers:
            self._timers[action] = self._loop.call_later(seconds, act)

    def _as_full_screen(self, view: View, is_new: bool) -> bytes:
        canvas = Canvas()
        view.render(canvas)
        self._is_full_screen = True
        output = self._painter.clear() if is_new else b""
        output += self._painter.paint(self._banner.picture, canvas)
        output += self._aim_mouse_at(canvas.targets).encode()
        if self._painter.has_more:
            self._later(CATCH_UP_SECONDS, self._catch_up)
        return output

    def _as_plain_text(self, view: View, is_new: bool) -> bytes:
        page = Page()
        page.say(self._banner.words)
        view.narrate(page)
        text = self._leave_full_screen() + (self._transcript.new_screen() if is_new else "")
        text += self._transcript.write(page, display.plain_columns(self.line))
        return self.display.charset.bytes_of(text)

    def _leave_full_screen(self) -> str:
        was_full_screen, self._is_full_screen = self._is_full_screen, False
        return self._aim_mouse_at([]) + ansi.CLEAR + ansi.SHOW_CURSOR if was_full_screen else ""
