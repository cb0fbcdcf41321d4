"""Screens on a terminal: drawn in cells or told in lines, with its keys, typing and help."""

import asyncio
import time
from collections.abc import Callable, Sequence
from math import ceil

from door.term.cells import Canvas
from door.term.keys import Key, hotkey
from door.term.line import Keypad, Line
from door.term.terminal import Terminal
from door.term.transcript import Page
from door.text import counted
from door.view import nodes
from door.view.art import Gallery
from door.view.cells import keys, page
from door.view.cells.dice import MOMENT
from door.view.cells.drawing import SUGGESTION, Drawing
from door.view.cells.keys import Hint
from door.view.cells.layout import Stack
from door.view.cells.palette import label
from door.view.cells.parts import Words
from door.view.frame import Banner, Binding, Field, Frame, Listed, Typed
from door.view.paging import Paging, is_in_footer
from door.view.text import words
from door.view.viewer import Source, Viewer

HELP = ("?", "Help")
TUMBLE = ((2, 0.08), (1, 0.08))  # Each stage, with its seconds.
BIG_MOMENT = ((0, 0.55), (MOMENT, 1.1))
LONGEST_NOTICE, ROWS_FOR_THE_MENU = 120, 15
_ON_EVERY_SCREEN = (
    (Key.REDRAW, "Draw the screen again"),
    (Key.NEXT_DISPLAY, "Try another display"),
)


class TerminalViewer(Viewer):
    def __init__(
        self,
        line: Line,
        gallery: Gallery,
        banner: Callable[[], Banner],
        on_end: Callable[[str], None],
    ) -> None:
        self.terminal = Terminal(line, lambda: page.top_line(banner()), on_end)
        self.keys = self.terminal.keyboard.keys
        self.gallery, self.line = gallery, line
        self.showing: Showing | None = None

    @property
    def has_ended(self) -> bool:  # type: ignore[override]
        return self.terminal.has_ended

    @property
    def is_plain(self) -> bool:  # type: ignore[override]
        return self.terminal.display.is_plain

    @property
    def is_animated(self) -> bool:
        return super().is_animated and not self.line.is_slow

    @property
    def notices_at_once(self) -> int:
        display = self.terminal.display
        if display.is_plain:
            return super().notices_at_once
        rows_each = ceil(LONGEST_NOTICE / display.columns)
        return max(1, (display.rows - ROWS_FOR_THE_MENU) // rows_each)

    @property
    def last_key_time(self) -> float:
        return self.terminal.keyboard.last_key_time

    async def open(self) -> None:
        await self.terminal.identify()

    def show(self, source: Source) -> None:
        if self.showing is None or source != self.showing.source:
            self.showing = Showing(self, source)
        self.showing.forget()
        is_pasting = self.showing.field and self.keys and len(self.keys[0]) == 1
        if not is_pasting:  # A paste is echoed whole, once it has all been taken.
            self.terminal.show(self.showing)

    def refresh(self) -> None:
        if self.showing:
            self.showing.forget()
        self.terminal.refresh()

    def show_banner(self) -> None:
        self.terminal.show_banner()

    def ring(self) -> None:
        self.terminal.ring()

    def take_key(self) -> str | None:
        while self.showing and (key := self.terminal.take_key()) is not None:
            if (meant := self.showing.interpret(key)) is not None:
                return meant
        return None

    async def wait(self, seconds: float | None = None) -> None:
        await self.terminal.keyboard.wait(seconds)

    def wake(self) -> None:
        self.terminal.keyboard.wake()

    async def close(self, farewell: str, *, is_news: bool) -> None:
        if self.showing:
            self.showing.stop_animation()
        self.showing = None
        await self.terminal.close(farewell, is_news=is_news)


class Showing:
    """One screen, for as long as it is on the terminal."""

    def __init__(self, viewer: TerminalViewer, source: Source) -> None:
        self.source, self._viewer, self._terminal = source, viewer, viewer.terminal
        self.field: Field | None = None
        self._typed = self._notice = ""
        self._is_hidden = self._has_overflowed = False
        self._help_page: int | None = None
        self._throw: int | None = None
        self._stage = 0
        self._animating: asyncio.TimerHandle | None = None
        self._told: set[Hint] = set()  # The keys that have been listed.
        self._prompted: tuple[object, str] = (None, "")
        self._laid_out: tuple[Frame, Drawing, Paging, list[Binding]] | None = None

    def forget(self) -> None:
        self._laid_out = None

    def _lay_out(self) -> tuple[Frame, Drawing, Paging, list[Binding]]:
        """With the keys for moving about it, but for any that the screen has a use for."""
        display = self._terminal.display
        frame = self.source()
        if frame.field is not self.field and frame.field:
            self._typed, self._is_hidden = frame.field.text, frame.field.is_secret
        self.field = frame.field
        if self._notice:
            frame = frame._replace(notice=self._notice)
        drawing = Drawing(self._viewer.gallery, frame, display.columns)
        drawing.is_slow = self._viewer.line.is_slow
        drawing.has_art = self._terminal.is_charset_known or bool(frame.player)
        drawing.typed = "*" * len(self._typed) if self._is_hidden else self._typed
        paging = Paging(frame, display, drawing)
        moving = [] if frame.field or frame.question else paging.bindings()
        if moving:
            taken = {one.key for one in frame.bindings}
            moving = [one for one in moving if one.key not in taken]
        self._laid_out = frame, drawing, paging, moving
        return self._laid_out

    def _hints(self, frame: Frame, moving: Sequence[Binding]) -> tuple[Hint, ...]:
        # A slow line keeps a key that it has been shown, rather than redraw the footer every move.
        kept = self._told if self._viewer.line.is_slow and not self._viewer.is_plain else set()
        every = [(one, (one.key, one.name)) for one in (*moving, *frame.bindings)]
        hints = [
            hint for one, hint in every if is_in_footer(one) or (hint in kept and not one.menu)
        ]
        kept.update(hints)
        if frame.field and frame.field.suggestions:
            hints.insert(0, (Key.TAB, "Next name"))
        elif not (frame.field or frame.question):
            hints.append(HELP)
        return tuple(self._named(hints))

    def _named(self, hints: list[Hint]) -> list[Hint]:
        name_of = self._terminal.display.name_of
        return [(name_of(key), words) for key, words in hints]

    def _explained(self, frame: Frame, moving: Sequence[Binding]) -> list[Hint]:
        listed = (one for one in (*frame.bindings, *moving) if one.listed is not Listed.NEVER)
        return self._named(
            [*((one.key, one.help or one.name) for one in listed), *_ON_EVERY_SCREEN]
        )

    # Keys

    def interpret(self, key: str) -> str | None:
        """None for a key that must leave everything as it is."""
        frame, _, paging, moving = self._laid_out or self._lay_out()
        if key == Key.LINE_END:  # It finishes what was typed into a field, and does no more.
            key = Key.ENTER if frame.field and self._typed else ""
        if not key or (key == Key.UNKNOWN and self._help_page is None and not frame.panel):
            return None
        self.stop_animation()
        helping, self._help_page, self._notice = self._help_page, None, ""
        if key == Key.REDRAW:
            self._terminal.forget_what_is_shown()
        elif key == Key.NEXT_DISPLAY or (key == Key.TAB and self._may_tab_switch(frame)):
            self._terminal.switch_display()
            self._notice = f"Display: {self._terminal.display.name}"
            return Key.NEXT_DISPLAY
        elif key == Key.INTERRUPT:
            return key
        elif helping is not None and not self._viewer.is_plain:
            if key != Key.ESCAPE and helping + 1 < len(self._help_pages(frame, moving)):
                self._help_page = helping + 1
        elif frame.field:
            return self._type(frame.field, key)
        elif key == HELP[0]:
            self._help_page = 0
        else:
            return self._press(hotkey(key), frame, paging, moving)
        return ""

    def _may_tab_switch(self, frame: Frame) -> bool:
        return any(one.key == Key.TAB for one in frame.bindings)

    def _press(self, key: str, frame: Frame, paging: Paging, moving: Sequence[Binding]) -> str:
        own = next((one for one in frame.bindings if one.key == key), None)
        for binding in () if own else moving:
            if key == binding.key or key in binding.also:
                return str(binding.action(key))
        paging.light(key)
        return f"{key} {paging.row_number()}" if own and own.is_numbered else key

    def _type(self, field: Field, key: str) -> str:
        had_overflowed, self._has_overflowed = self._has_overflowed, False
        limit, names = f"{field.longest} characters is the limit.", field.suggestions
        if key.startswith(SUGGESTION):
            return Typed(names[int(key.removeprefix(SUGGESTION))])
        if key == Key.ESCAPE:
            return key
        if key == Key.ENTER and had_overflowed:
            self._notice = f"{limit} Press Enter again to send this much."
        elif key == Key.ENTER and field.purpose == "username" and self._typed == HELP[0]:
            self._typed, self._help_page = "", 0
        elif key == Key.ENTER:
            answer = Typed(self._typed)
            answer.was_hidden = self._is_hidden
            return answer
        elif key in (Key.UP, Key.DOWN, Key.TAB) and names:
            step = -1 if key == Key.UP else 1
            at = names.index(self._typed) + step if self._typed in names else min(0, step)
            self._typed = names[at % len(names)]
        elif key in (Key.BACKSPACE, Key.ERASE_LINE):
            self._typed = self._typed[:-1] if key == Key.BACKSPACE else ""
        elif len(key) == 1 and len(self._typed) < field.longest:
            if not self._typed:
                self._is_hidden = field.is_secret or time.monotonic() < field.hidden_until
            self._typed += key
        elif len(key) == 1 and not field.purpose:  # One with a purpose has room for one too many.
            self._has_overflowed, self._notice = True, limit
        return ""

    # Dice

    def stop_animation(self) -> None:
        if self._animating:
            self._animating.cancel()
        self._stage, self._animating = 0, None

    def _watch_dice(self, dice: nodes.Dice | None) -> None:
        last, self._throw = self._throw, dice.throw if dice else 0
        is_thrown = dice and last is not None and dice.throw not in (0, last)
        if dice and is_thrown and self._viewer.is_animated and not self._viewer.keys:
            self.stop_animation()
            self._enter([*TUMBLE, *(BIG_MOMENT if dice.moment else ())])

    def _enter(self, stages: list[tuple[int, float]]) -> None:
        (self._stage, seconds), *rest = stages

        def go_on() -> None:
            if rest:
                self._enter(rest)
            else:
                self.stop_animation()
            self._terminal.refresh()

        self._animating = asyncio.get_running_loop().call_later(seconds, go_on)

    # What the terminal asks for

    def draw_frame(self, canvas: Canvas) -> None:
        frame, drawing, paging, moving = self._lay_out()
        self._watch_dice(frame.dice)
        drawing.stage, drawing.rows_a_page = self._stage, paging.rows_a_page
        drawing.steam = int(time.monotonic()) if self._viewer.is_animated else 0
        drawing.lit = paging.items[paging.lit].key if paging.items else ""
        if paging.chapter:
            body = page.leaf(drawing, paging.chapter, paging.folio)
        else:
            body = drawing.body(paging.nodes)
            body = Stack(body, Words(label(paging.folio))) if paging.folio else body
        hints = self._hints(frame, moving)
        bottom = page.draw(
            canvas, drawing, body, hints, self._rows_held(frame, hints, canvas.columns)
        )
        if self._help_page is not None:
            pages = self._help_pages(frame, moving)
            page.draw_panel(canvas, "Keys", pages[min(self._help_page, len(pages) - 1)], bottom)
            canvas.cursor = None
            canvas.touchable(Key.ENTER, 0, 0, canvas.columns, canvas.rows)
        elif frame.panel:
            drawing.is_flush = False
            title = " - ".join(filter(None, (frame.panel.title, frame.panel.note)))
            page.draw_panel(
                canvas,
                f"{title} {frame.panel.clock}".strip(),
                drawing.stack(frame.panel.nodes),
                bottom,
            )
        page.draw_corner(canvas, frame)
        if frame.question or (frame.field and not page.has_prompt(frame)):
            canvas.touchable("", 0, 0, canvas.columns, bottom)

    def _rows_held(self, frame: Frame, hints: tuple[Hint, ...], columns: int) -> int:
        """For messages and the footer. A table's keys change with every turn; its size must not."""
        if page.has_prompt(frame) and not frame.panel:
            return 0
        if any(isinstance(node, nodes.GameTable) for node in frame.nodes):
            return 2
        return keys.footer(hints, columns).height + page.message_rows(columns)

    def _help_pages(self, frame: Frame, moving: Sequence[Binding]) -> list[Stack]:
        _, _, columns, rows = self._terminal.display
        return page.help_pages(self._explained(frame, moving), columns, rows)

    def tell_frame(self, told: Page) -> None:
        from door.view.lines import Telling

        frame, _, paging, moving = self._lay_out()
        occasion = frame.address, paging.page, frame.cursor.columns
        telling = Telling(told.columns, frame.bindings, frame.cursor.columns, occasion)
        if frame.player and frame.address == "/" and not frame.presses:
            told.say(f"Welcome, {frame.player}.")
        if frame.minutes_left is not None and frame.player and not frame.presses:
            told.say(f"{counted(frame.minutes_left, 'minute')} left on this call.")
        title = [nodes.Title(paging.chapter.title)] if paging.chapter else []
        lines = list(telling.of([*title, *paging.nodes, nodes.Paragraph(paging.folio)]))
        if frame.is_result:  # How it ended comes before what came of that.
            lines.sort(key=lambda line: not line.is_news)
        if frame.panel:
            lines = [line for line in lines if line.is_news]
            lines += telling.of(
                [
                    nodes.Title(frame.panel.title),
                    *frame.panel.nodes,
                    nodes.Paragraph(frame.panel.note),
                ]
            )
        for line in lines:
            (told.report if line.is_news else told.say)(line.words, line.occasion)
        if frame.field and frame.field.suggestions:
            told.say(f"{frame.field.suggestions_title}: {', '.join(frame.field.suggestions)}")
        for key, explanation in (
            self._explained(frame, moving) if self._help_page is not None else ()
        ):
            told.say(f"{keys.spelt(key)}: {explanation}", frame.presses)
        if frame.notice:
            told.say(frame.notice, None if self._has_overflowed else frame.presses)
        for message in filter(None, (frame.announcement, frame.tip and f"Tip: {words(frame.tip)}")):
            told.say(str(message))
        told.prompt = self._prompt(frame, moving)

    def _prompt(self, frame: Frame, moving: Sequence[Binding]) -> str:
        """A key is listed when it is first offered. After that, the prompt only offers the help."""
        if frame.field:
            shown = "*" * len(self._typed) if self._is_hidden else self._typed
            return f"{frame.field.prompt} {shown}"
        if frame.question:
            return f"{frame.question} (Y/N) "
        hints = self._hints(frame, moving)
        if self._prompted[0] != (frame.presses, hints):
            fresh = [hint for hint in hints if hint not in self._told or hint == HELP]
            self._told.update(hints)
            offered = ", ".join(f"[{keys.spelt(key)}] {name}" for key, name in fresh)
            self._prompted = (frame.presses, hints), f"{offered}: "
        return self._prompted[1]

    def keypad(self) -> Keypad:
        frame, _, _, moving = self._laid_out or self._lay_out()
        offered = (one for one in (*moving, *frame.bindings) if one.listed is Listed.ALWAYS)
        buttons = tuple(
            (keys.spelt(one.key), one.name) for one in offered if one.key != keys.ARROWS
        )
        return Keypad(
            buttons,
            frame.field.prompt if frame.field else "",
            self._is_hidden and bool(frame.field),
        )
