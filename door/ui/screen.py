"""What every screen has in common.

A screen holds some state, changes it in `press`, and describes it in `content`. That is laid out
for a full screen, or told line by line in plain mode. The terminal asks whenever it likes, so
describing may change nothing.
"""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from door.call.call import Call
from door.errors import Refusal
from door.term import layouts
from door.term.canvas import Canvas
from door.term.keys import Key
from door.term.line import Keypad, Question
from door.term.transcript import Page
from door.text import counted
from door.ui import frame
from door.ui.following import following
from door.ui.kit import hints
from door.ui.kit.field import Field
from door.ui.kit.hints import BACK, HELP, Hint, Hints
from door.ui.kit.layout import GAP, Part, Stack, paginate
from door.ui.kit.parts import Words, panel, panel_inset
from door.ui.kit.theme import label, marked, strong

if TYPE_CHECKING:
    from door.matches.match import Match

LEAVING_KEYS = ("Q", Key.ESCAPE)
_YES_OR_NO = (Hint("Y", "Yes"), Hint("N", "No"))
_ANSWERS: dict[str, bool | None] = {"Y": True, "N": False, Key.ESCAPE: None}
_TYPING = (Hint(Key.ENTER, "Done"), Hint(Key.ESCAPE, "Cancel"))
_ROWS_AROUND_HELP = 7


class Screen:
    activity = ""  # For who's on. Empty leaves it as it was.
    takes_any_key = False  # Whether `press` is given `Key.UNKNOWN` too.
    places_field = False  # Whether `content` holds the field, which otherwise goes below it.
    view_attributes: tuple[str, ...] = ()  # Such as its page: put back after a call is cut.
    menu_key = ""  # That opens it from the main menu, if a game may also end here.

    def __init__(self, call: Call) -> None:
        self.call = call
        self.store = call.store
        self.gallery = call.switchboard.gallery
        self.is_done = False
        self.notice = ""
        self.field: Field | None = None
        self.presses = 0
        self.help_page: int | None = None
        self._is_asking = False
        self._asked, self._was_asked_at_result = "", False

    async def enter(self) -> None:
        """Fetch what there is to show."""

    async def press(self, key: str) -> None:
        """Act on a key. Letters come in upper case. A `Refusal` is shown to the caller."""
        self.is_done = key in LEAVING_KEYS or key == Key.ENTER

    def hints(self) -> Hints:
        return (BACK,)

    def content(self) -> Part:
        raise NotImplementedError

    def topics(self) -> Iterable[str]:
        """A broadcast on any of these has it `enter` again, while it is showing."""
        return ()

    def next_change(self) -> float | None:
        """Likewise, a time."""
        return None

    def overlay(self) -> Part | None:
        return None

    def match_shown(self) -> "Match | None":
        """The one being played or watched here, which its game's `resume` would show again."""
        return None

    def occasion(self) -> Hashable:
        """When this changes, plain mode says everything again."""
        return None

    def tell(self, page: Page) -> None:
        for line in self.content().lines(page.columns):
            page.say(line, self.occasion())

    @property
    def columns(self) -> int:
        return self.call.terminal.display.columns

    def rows_held_below(self) -> int:
        footer = hints.footer(self._footer_hints(), self.columns)
        return footer.height + frame.message_rows(self.columns)

    async def run(self) -> None:
        await self.enter()
        await self.take_keys()

    async def take_keys(self) -> None:
        with following(self) as follower:
            while not self.is_done:
                if self.activity:
                    self.call.switchboard.lease.set_activity(self.call.id, self.activity)
                trail = self.call.trail
                key = await (trail.next_key(self) if trail else self.read_key())
                try:
                    await self.press(key)
                except Refusal as refusal:
                    self.refuse(refusal)
                follower.catch_up()

    def refuse(self, refusal: Refusal) -> None:
        self.notice = str(refusal)
        if self.field and self.field.purpose:
            # What was typed ahead may be a password, for a prompt that now will not come.
            self.call.terminal.keyboard.keys.clear()

    def show(self) -> None:
        self.call.terminal.show(self)

    async def read_key(self) -> str:
        if not self._is_asking:
            self.field = None  # An answer stays in sight for as long as it is being acted on.
        while True:
            waiting = self.call.terminal.keyboard.keys
            if not (self.field and waiting and len(waiting[0]) == 1):  # A paste is echoed whole.
                self.show()
            if not (key := self._meaning(await self.call.next_key())):
                continue
            helping, self.help_page = self.help_page, None
            self.notice = ""
            self.presses += 1
            if key == Key.REDRAW:
                self.call.terminal.redraw()
            elif key == Key.NEXT_DISPLAY:
                await self.switch_display()
            elif helping is not None and not self.call.terminal.display.is_plain:
                if key != Key.ESCAPE and helping + 1 < len(self._help_pages()):
                    self.help_page = helping + 1
            elif key == HELP.key and not self.field:
                self.help_page = 0
            elif key != Key.UNKNOWN or self.takes_any_key:
                return key

    async def confirm(self, question: str) -> bool:
        return bool(await self.yes_or_no(question))

    async def yes_or_no(self, question: str) -> bool | None:
        """None if they press Esc, or if the game that it was about has ended."""
        self._asked, self._was_asked_at_result = f"{question} (Y/N)", self._is_result()
        try:
            while True:
                key = await self.read_key()
                if not self._question:
                    self.call.terminal.keyboard.keys.appendleft(key)  # It was for the result.
                    return None
                if key in _ANSWERS:
                    return _ANSWERS[key]
        finally:
            self._asked = ""

    @property
    def _question(self) -> str:
        return self._asked if self._asked and self._was_asked_at_result == self._is_result() else ""

    def _is_result(self) -> bool:
        match = self.match_shown()
        return bool(match and match.ended_at)

    async def ask(self, field: Field) -> str | None:
        """What the caller types into the field; None if they press Esc."""
        self.field, self._is_asking = field, True
        try:
            while (key := await self.read_key()) != Key.ESCAPE:
                if key == Key.ENTER and not field.has_overflowed:
                    return field.text
                self.type_into(field, key)
                if field.has_overflowed or key == Key.ENTER:
                    advice = " Press Enter again to send this much." * (key == Key.ENTER)
                    self.notice = f"{field.longest} characters is the limit.{advice}"
        finally:
            self._is_asking = False
        return None

    def type_into(self, field: Field, key: str) -> None:
        field.edit(key)

    def live_hints(self) -> Hints:
        if self._question:
            return _YES_OR_NO
        return _TYPING if self.field else (*self.hints(), HELP)

    def prompt_hints(self) -> Hints:
        return self.live_hints()

    def keypad_hints(self) -> Hints:
        return self.live_hints()

    def keypad(self) -> Keypad:
        if self.help_page is not None and not self.call.terminal.display.is_plain:
            return Keypad(
                ((hints.SPACE, "Continue"), (Key.ESCAPE, "Close")),
                is_own_turn=self.call.is_own_turn,
            )
        offered = self.live_hints() if self.field or self._question else self.keypad_hints()
        buttons = tuple(button for hint in offered for button in hint.buttons())
        call = self.call
        keypad = Keypad(
            buttons,
            notice=" ".join(filter(None, (call.announcement, self._question, self.notice))),
            main_keys=tuple(hint.key for hint in offered if hint.is_main),
            is_result=self._is_result(),
            is_own_turn=call.is_own_turn,
        )
        if not (field := self.field):
            return keypad
        return keypad._replace(
            buttons=tuple(button for button in buttons if button[0] == Key.ESCAPE),
            prompt=field.prompt,
            is_secret=field.is_secret and field.purpose != "username",
            question=Question(field.serial, field.longest, field.purpose, self.handle()),
        )

    def handle(self) -> str:
        return self.call.player.name

    def draw_frame(self, canvas: Canvas) -> None:
        call = self.call
        bottom = frame.draw_around(
            canvas, self.content(), self._messages(), self._footer_hints(), self.rows_held_below()
        )
        if overlay := self.overlay() if self.help_page is None else self._help():
            frame.draw_over(canvas, overlay, bottom)
        if call.is_signed_on:
            frame.draw_corner(canvas, call.player.name, call.timekeeper.minutes_left)
        if self._question or (self.field and not self.places_field):
            canvas.touchable("", 0, 0, canvas.columns, bottom)
        if self.help_page is not None:
            canvas.cursor = None
            canvas.touchable(Key.ENTER, 0, 0, canvas.columns, canvas.rows)

    def tell_frame(self, page: Page) -> None:
        minutes = self.call.timekeeper.minutes_left
        if minutes is not None and self.activity and not self.presses:
            page.say(f"{counted(minutes, 'minute')} left on this call.")
        self.tell(page)
        if self.help_page is not None:
            for line in Stack(*hints.explanations(self.hints())).lines(page.columns):
                page.say(line, self.presses)
        if self.notice:
            page.say(
                self.notice, None if self.field and self.field.has_overflowed else self.presses
            )
        if self.call.announcement:
            page.say(self.call.announcement)
        if self.field:
            page.prompt = f"{self.field.prompt} {self.field.shown}"
        else:
            question = self._question
            page.prompt = f"{question} " if question else hints.prompt(self.prompt_hints())

    def _footer_hints(self) -> Hints:
        """A phone has buttons in their place."""
        return self.live_hints() if self.call.line.has_keyboard else ()

    def _meaning(self, key: str) -> str:
        """Nothing, for a key that must leave everything as it is."""
        if key == Key.LINE_END:  # It finishes what was typed into a field, and does no more.
            return Key.ENTER if self.field and self.field.text else ""
        if key == Key.UNKNOWN and self.help_page is None and not self.takes_any_key:
            return ""
        return key if self.field else layouts.hotkey(key)

    async def switch_display(self) -> None:
        call = self.call
        call.terminal.switch_display()
        self.notice = f"Display: {call.terminal.display.name}"
        if call.is_signed_on:
            await call.choose_charset(None)

    def _messages(self) -> list[Part]:
        urgent = (self.call.announcement, self._question)
        shown: list[Part] = [Words(marked(f" {said} ")) for said in urgent if said]
        if self.notice:
            shown.append(Words(strong(self.notice)))
        if self.field and not self.places_field:
            shown.append(self.field)
        return shown

    def _help_pages(self) -> list[list[Part]]:
        _, _, columns, rows = self.call.terminal.display
        inner = columns - 2 * panel_inset(columns)
        return paginate(hints.explanations(self.hints()), inner, rows - _ROWS_AROUND_HELP)

    def _help(self) -> Part:
        pages = self._help_pages()
        page = min(self.help_page or 0, len(pages) - 1)
        closing = Words(label("Press any key" + " for more" * (page + 1 < len(pages))))
        listed = Stack(*pages[page], is_flush=True)
        return panel("Keys", Stack(GAP, listed, GAP, closing, GAP), self.columns)
