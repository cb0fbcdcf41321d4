"""A caller's terminal: keys come in, and a view goes out in full screen or as plain text.

Nothing is queued for a line that is behind. The terminal notes that it is out of date and
draws the view as it stands once the line has caught up.
"""

import random
from collections.abc import Callable
from typing import Protocol

from door.term import ansi, display
from door.term.cells import Canvas, TopLine
from door.term.charsets import Charset
from door.term.display import Display, Findings, Preference
from door.term.keyboard import Keyboard, Tap, Timers
from door.term.line import FLOODED, Keypad, Line, Typing
from door.term.painter import Painter, SlowPainter
from door.term.transcript import Page, Transcript

PLAIN_BANNER_SECONDS = 1.0
CATCH_UP_SECONDS = 0.05
RESIZE_SECONDS = 0.05
PIECE_SECONDS = 0.2
TERMINAL_TYPE_SECONDS = 0.02
PROBE_SECONDS = 0.5
ROLL_CALL_SECONDS = 45.0


class View(Protocol):
    def draw_frame(self, canvas: Canvas) -> None: ...
    def tell_frame(self, page: Page) -> None: ...
    def keypad(self) -> Keypad: ...


class Terminal:
    def __init__(
        self, line: Line, banner: Callable[[], TopLine], on_end: Callable[[str], None]
    ) -> None:
        self.line = line
        self.has_ended = False
        # Until the character set is known, views leave out whatever is not ASCII.
        self.is_charset_known = line.charset is not None
        self._banner, self._banner_told = banner, banner()
        self._on_end = on_end
        self._findings = Findings()
        self._size = line.size
        self.preference = Preference()
        self._is_switching = self._awaits_width = False
        self._silent_spells = 0
        self.display = display.decide(line, self._findings, self.preference)
        self._timers = Timers()
        self.keyboard = Keyboard(
            line, self.display.charset, self._timers, self._on_cursor_report, self._on_telling_key
        )
        self._painter = self._new_painter()
        self._transcript = Transcript()
        self._view: View | None = None
        self._painted: View | None = None
        self._is_full_screen = False
        self._is_unprepared = not self.display.charset.is_ansi
        line.attach(self)

    @property
    def has_answered(self) -> bool:
        """Whether it has shown what family of terminal it is."""
        return (
            self._findings.has_answered or not self.display.charset.is_ansi or self.line.has_keypad
        )

    async def identify(self) -> None:
        """Start finding out the character set, without keeping the caller waiting for it."""
        if self.line.terminal_type is None:
            await self.keyboard.wait(TERMINAL_TYPE_SECONDS)
        is_in_doubt = self.line.charset is None or self.line.is_charset_doubted
        if not is_in_doubt or not self.display.charset.is_ansi or display.is_dumb(self.line):
            self.is_charset_known = True
            return
        self.is_charset_known = False
        self._awaits_width = self.line.is_behind_bbs and not self.line.size[0]
        self.line.write((display.WIDTH_PROBE if self._awaits_width else b"") + display.PROBE)
        if self.display.is_plain:  # It may have printed the probe.
            self.line.write(b"\r" + b" " * len(display.PROBE) + b"\r")
        else:
            self._is_full_screen = True
        self._timers.later(PROBE_SECONDS, self._settle_charset)
        # These callers get no title screen, which is what can be drawn in ASCII meanwhile.
        if self.line.is_behind_bbs:
            await self._see_the_probe_out()

    def prefer(self, preference: Preference) -> None:
        self.preference, self._is_switching = preference, False
        self._reconsider()

    def switch_display(self) -> None:
        """For a caller who cannot read the screen: back to our own guess, and then to the next."""
        self.is_charset_known = True
        guess = display.decide(self.line, self._findings, Preference())
        if self._is_switching or guess == self.display:
            self.prefer(display.next_choice(self.line, self._findings, self.display))
        else:
            self.prefer(Preference())
        self._is_switching = True

    def show(self, view: View) -> None:
        if view is not self._view:
            self.keyboard.mouse.new_screen()
        self._view = view
        self.refresh()

    def show_banner(self) -> None:
        if self.display.is_plain:
            if self._tell_banner not in self._timers:
                self._tell_banner()
        elif self._painted is None or self.line.is_behind():
            self.refresh()
        elif patch := self._painter.paint_banner(self._banner().picture(self.display.columns)):
            self.line.write(patch)

    def forget_what_is_shown(self) -> None:
        """So that the next refresh draws it all."""
        self._painted = None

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
            if self.line.typing is Typing.LINES:
                self.line.end_prompt()
        if self.line.has_keypad:
            self.line.show_keypad(self._view.keypad())

    def ring(self) -> None:
        self.line.write(self.display.charset.bytes_of(ansi.BELL))

    def take_key(self) -> str | None:
        keys = self.keyboard.keys
        while keys:
            key = keys[0]
            # A transcript skips no result, and a click must be checked against the present frame.
            if (self.display.is_plain or isinstance(key, Tap)) and self._catch_up in self._timers:
                break
            keys.popleft()
            if key := self.keyboard.mouse.key_for(key) if isinstance(key, Tap) else key:
                return key
        return None

    async def close(self, farewell: str, *, is_news: bool = False) -> None:
        self._view = self._painted = None
        await self._see_the_probe_out()  # An answer to a closed socket would bring a reset.
        self._timers.cancel_all()
        page = Page(self.display.columns)
        page.say(farewell)
        self.line.write(self._as_transcript(page, is_new=True))
        if is_news and self.line.is_behind_bbs:
            await self.line.let_read(farewell)
        # With no cycles left, a flood of calls does not bring on long garbage collections.
        self.line.detach()
        del self._on_end, self.keyboard.on_report, self.keyboard.on_charset
        await self.line.close()

    def line_received(self, data: bytes) -> None:
        self._silent_spells = 0
        self.keyboard.feed(data)
        if self.keyboard.is_flooded:
            self.line.end(FLOODED)

    def line_described(self) -> None:
        was_size, self._size = self._size, self.line.size
        if any(was_size) and was_size != self._size and not self.display.is_plain:
            self.forget_what_is_shown()  # The terminal has cut or reflowed what it showed.
        self._reconsider()
        if self.line.terminal_type and not (self.is_charset_known or self.line.is_charset_doubted):
            self._settle_charset()
        self._timers.later(RESIZE_SECONDS, self.refresh)  # Dragging a window sends many sizes.
        self.keyboard.wake()

    def line_ended(self, reason: str) -> None:
        self.has_ended = True
        self._on_end(reason)
        self.keyboard.wake()

    async def _see_the_probe_out(self) -> None:
        while self._settle_charset in self._timers and not (
            self.is_charset_known or self.has_ended
        ):
            await self.keyboard.wait()

    def _on_cursor_report(self, column: int) -> None:
        if self._awaits_width:
            self._awaits_width = False
            if not self.line.size[0] and display.NARROWEST_PLAIN <= column < display.USUAL_SIZE[0]:
                self.line.describe(size=(column, 0))
        elif not self._findings.has_answered:
            probed = display.BY_PROBED_COLUMN.get(column)
            self._findings = self._findings._replace(probed=probed, has_answered=True)
            self._settle_charset()
            if self.line.may_outlive_caller:
                self._call_the_roll()

    def _call_the_roll(self) -> None:
        """A terminal that has answered before, and now does not, is no longer there."""
        self._silent_spells += 1
        if self._silent_spells == 2:
            self.line.write(display.ROLL_CALL)
        elif self._silent_spells > 2:
            self.line.end()
        self._timers.later(ROLL_CALL_SECONDS, self._call_the_roll)

    def _on_telling_key(self, charset: Charset) -> None:
        self._findings = self._findings._replace(by_keys=charset)
        self._settle_charset()

    def _settle_charset(self) -> None:
        self.is_charset_known = True
        self._reconsider()
        self.refresh()
        self.keyboard.wake()

    def _reconsider(self) -> None:
        was, now = self.display, display.decide(self.line, self._findings, self.preference)
        if now == was:
            return
        if now.charset is not was.charset:
            self._change_charset(was, now)
        self.display = now
        self._painter = self._new_painter()
        if (now.charset, now.is_plain) != (was.charset, was.is_plain):
            self.forget_what_is_shown()
            self.refresh()
        elif not now.is_plain:
            self.forget_what_is_shown()

    def _change_charset(self, was: Display, now: Display) -> None:
        self.keyboard.parser.use(now.charset)
        if was.charset.is_ansi and now.charset.is_ansi:
            return
        # While the terminal may still understand, in case the new guess is the wrong one.
        self.line.write(self._leave_full_screen())
        self._is_unprepared = True

    def _new_painter(self) -> Painter:
        charset, _, columns, rows = self.display
        if self.line.is_paced:
            return SlowPainter(charset, columns, rows, int(self.line.baud / 10 * PIECE_SECONDS) + 1)
        return Painter(charset, columns, rows)

    def _tell_banner(self) -> None:
        """Each change costs a transcript a line, so on a busy board they are merged."""
        if self._banner_told is not self._banner():
            self._banner_told = self._banner()
            spread = random.uniform(1, 1.5)  # Or a crowd's would all fall due together.
            self._timers.later(PLAIN_BANNER_SECONDS * spread, self._tell_banner)
            self.refresh()

    def _catch_up(self) -> None:
        self.refresh()
        self.keyboard.wake()

    def _as_full_screen(self, view: View, is_new: bool) -> bytes:
        charset, _, columns, rows = self.display
        canvas = Canvas(columns, rows)
        view.draw_frame(canvas)
        self._is_full_screen = True
        if self.line.typing is Typing.LINES:
            self.line.take_echo(True)
        output = self._prepare() + self._painter.clear() if is_new else b""
        output += self._painter.paint(self._banner().picture(columns), canvas)
        if charset.is_ansi:
            is_drawn = not self._painter.has_more
            output += self.keyboard.mouse.aim_at(canvas.targets, is_drawn=is_drawn)
        if self._painter.has_more:
            self._timers.later(CATCH_UP_SECONDS, self._catch_up)
        return output

    def _as_plain_text(self, view: View, is_new: bool) -> bytes:
        page = Page(self.display.columns)
        page.say(self._banner().words)
        view.tell_frame(page)
        echoes = True
        if self.line.typing is Typing.LINES and page.prompt:
            echoes = view.keypad().is_secret
            self.line.take_echo(echoes)
        return self._as_transcript(page, is_new, echoes=echoes)

    def _as_transcript(self, page: Page, is_new: bool, *, echoes: bool = True) -> bytes:
        text = self._transcript.new_screen() if is_new else ""
        text += self._transcript.write(page, echoes=echoes)
        return self._leave_full_screen() + self._prepare() + self.display.charset.bytes_of(text)

    def _prepare(self) -> bytes:
        """Once, on coming to another family of terminal."""
        is_due, self._is_unprepared = self._is_unprepared, False
        return display.on_arrival(self.display.charset) if is_due else b""

    def _leave_full_screen(self) -> bytes:
        was_full_screen, self._is_full_screen = self._is_full_screen, False
        if not was_full_screen:
            return b""
        return self.keyboard.mouse.aim_at([]) + display.after_full_screen(self.display.charset)
