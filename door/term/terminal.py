"""A caller's terminal: keys come in, and a view goes out in full screen or as plain text.

Nothing is queued for a line that is behind. The terminal notes that it is out of date and
draws the view as it stands once the line has caught up.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from door.term import ansi, charsets, display
from door.term.canvas import Canvas
from door.term.cells import Picture
from door.term.charsets import Charset
from door.term.display import Preference
from door.term.keyboard import Keyboard
from door.term.line import FLOODED, Keypad, Line
from door.term.painter import Painter, SlowPainter
from door.term.timers import Timers
from door.term.transcript import Page, Transcript

PLAIN_BANNER_SECONDS = 1.0
CATCH_UP_SECONDS = 0.05
PIECE_SECONDS = 0.2
TERMINAL_TYPE_SECONDS = 0.02
PROBE_SECONDS = 0.5


class View(Protocol):
    def draw_frame(self, canvas: Canvas) -> None: ...
    def tell_frame(self, page: Page) -> None: ...
    def keypad(self) -> Keypad: ...


class Banner(NamedTuple):
    """The line that every view starts with, made once for all callers."""

    picture: Picture
    words: str


class Terminal:
    def __init__(self, line: Line, banner: Banner, on_end: Callable[[str], None]) -> None:
        self.line = line
        self.has_ended = False
        # Until the character set is known, views leave out whatever is not ASCII.
        self.is_charset_known = line.charset is not None
        self._banner = self._banner_told = banner
        self._on_end = on_end
        self._probed: Charset | None = None
        self.preference = Preference()
        self.display = display.decide(line, None, self.preference)
        self._timers = Timers()
        self.keyboard = Keyboard(self.display.charset, self._timers, self._on_cursor_report)
        self._painter = self._new_painter()
        self._transcript = Transcript()
        self._view: View | None = None
        self._painted: View | None = None
        self._is_full_screen = False
        line.attach(self)

    async def identify(self) -> None:
        """Start finding out the character set, without keeping the caller waiting for it."""
        if self.line.terminal_type is None:
            await self.keyboard.wait(TERMINAL_TYPE_SECONDS)
        if self.line.charset is None and not self.display.is_plain:
            self.line.write(charsets.PROBE)
            self._is_full_screen = True
            self._timers.later(PROBE_SECONDS, self._settle_charset)
        else:
            self.is_charset_known = True

    def prefer(self, preference: Preference) -> None:
        self.preference = preference
        self._reconsider()

    def show(self, view: View) -> None:
        self._view = view
        self.refresh()

    def show_banner(self, banner: Banner) -> None:
        self._banner = banner
        if self.display.is_plain:
            if self._tell_banner not in self._timers:
                self._tell_banner()
        elif self._painted is None or self.line.is_behind():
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
            self._timers.later(CATCH_UP_SECONDS, self._catch_up)
            return
        is_new, self._painted = self._view is not self._painted, self._view
        paint = self._as_plain_text if self.display.is_plain else self._as_full_screen
        if output := paint(self._view, is_new):
            self.line.write(output)
        if self.line.has_keypad:
            self.line.show_keypad(self._view.keypad())

    def ring(self) -> None:
        self.line.write(ansi.BELL.encode())

    def take_key(self) -> str | None:
        # A transcript skips no result, so there the keys wait for the line.
        is_held_up = self.display.is_plain and self._catch_up in self._timers
        keys = self.keyboard.keys
        return keys.popleft() if keys and not is_held_up else None

    async def close(self, farewell: str) -> None:
        self._timers.cancel_all()
        self._view = self._painted = None
        page = Page()
        page.say(farewell)
        text = self._leave_full_screen() + self._transcript.new_screen()
        text += self._transcript.write(page, display.plain_columns(self.line))
        self.line.write(self.display.charset.bytes_of(text))
        # With no cycles left, a flood of calls does not bring on long garbage collections.
        self.line.detach()
        del self._on_end, self.keyboard.on_report
        await self.line.close()

    def line_received(self, data: bytes) -> None:
        self.keyboard.feed(data)
        if self.keyboard.is_flooded:
            self.line.end(FLOODED)

    def line_described(self) -> None:
        if self.line.terminal_type:
            self._settle_charset()
        self._reconsider()
        self.keyboard.wake()

    def line_ended(self, reason: str) -> None:
        self.has_ended = True
        self._on_end(reason)
        self.keyboard.wake()

    def _on_cursor_report(self, column: int) -> None:
        self._probed = self._probed or charsets.BY_PROBED_COLUMN.get(column)
        self._settle_charset()

    def _settle_charset(self) -> None:
        self.is_charset_known = True
        self._reconsider()
        self.refresh()

    def _reconsider(self) -> None:
        decided = display.decide(self.line, self._probed, self.preference)
        if decided != self.display:
            self.display = decided
            self.keyboard.parser.use(decided.charset)
            self._painter = self._new_painter()
            self.redraw()

    def _new_painter(self) -> Painter:
        if self.line.is_paced:
            return SlowPainter(self.display.charset, int(self.line.baud / 10 * PIECE_SECONDS) + 1)
        return Painter(self.display.charset)

    def _tell_banner(self) -> None:
        """Each change costs a transcript a line, so on a busy board they are merged."""
        if self._banner_told is not self._banner:
            self._banner_told = self._banner
            self._timers.later(PLAIN_BANNER_SECONDS, self._tell_banner)
            self.refresh()

    def _catch_up(self) -> None:
        self.refresh()
        self.keyboard.wake()

    def _as_full_screen(self, view: View, is_new: bool) -> bytes:
        canvas = Canvas()
        view.draw_frame(canvas)
        self._is_full_screen = True
        output = self._painter.clear() if is_new else b""
        output += self._painter.paint(self._banner.picture, canvas)
        output += self.keyboard.aim_mouse_at(canvas.targets).encode()
        if self._painter.has_more:
            self._timers.later(CATCH_UP_SECONDS, self._catch_up)
        return output

    def _as_plain_text(self, view: View, is_new: bool) -> bytes:
        page = Page()
        page.say(self._banner.words)
        view.tell_frame(page)
        text = self._leave_full_screen() + (self._transcript.new_screen() if is_new else "")
        text += self._transcript.write(page, display.plain_columns(self.line))
        return self.display.charset.bytes_of(text)

    def _leave_full_screen(self) -> str:
        was_full_screen, self._is_full_screen = self._is_full_screen, False
        return (
            self.keyboard.aim_mouse_at([]) + ansi.CLEAR + ansi.SHOW_CURSOR
            if was_full_screen
            else ""
        )
