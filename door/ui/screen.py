"""What every screen has in common.

A screen holds some state, changes it in `press`, and describes it twice: `draw` for a full
screen and `tell` for plain text. The terminal asks for one or the other whenever it likes, so
neither may change anything.
"""

from door.call.call import Call
from door.errors import Refusal
from door.term import layouts
from door.term.canvas import Canvas
from door.term.cells import COLUMNS, ROWS, Text
from door.term.keys import Key
from door.term.line import Keypad
from door.term.transcript import Page
from door.text import counted
from door.ui.kit import chrome
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.field import Field
from door.ui.kit.theme import faint, marked, strong

LEAVING_KEYS = ("Q", Key.ESCAPE)
BACK = Hint("Q", "Back")
_YES_OR_NO = (Hint("Y", "Yes"), Hint("N", "No"))
_TYPING = (Hint(Key.ENTER, "Done"), Hint(Key.ESCAPE, "Cancel"))


class Screen:
    activity = ""  # For who's on. Empty leaves it as it was.
    takes_clicks = False
    takes_any_key = False  # Whether `press` is given `Key.UNKNOWN` too.
    field_place = (2, chrome.MESSAGE_ROW)

    def __init__(self, call: Call) -> None:
        self.call = call
        self.store = call.store
        self.gallery = call.switchboard.gallery
        self.is_done = False
        self.notice = ""
        self.field: Field | None = None
        self.presses = 0
        self._question = ""
        self._is_helping = False

    async def enter(self) -> None:
        """Fetch what there is to show."""

    async def press(self, key: str) -> None:
        """Act on a key. Letters come in upper case. A `Refusal` is shown to the caller."""
        self.is_done = key in LEAVING_KEYS or key == Key.ENTER

    def hints(self) -> Hints:
        return (BACK,)

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def tell(self, page: Page) -> None:
        raise NotImplementedError

    async def run(self) -> None:
        await self.enter()
        await self.take_keys()

    async def take_keys(self) -> None:
        while not self.is_done:
            if self.activity:
                self.call.switchboard.lease.set_activity(self.call.id, self.activity)
            key = await self.read_key()
            try:
                await self.press(key)
            except Refusal as refusal:
                self.notice = str(refusal)

    def show(self) -> None:
        self.call.terminal.show(self)

    async def read_key(self) -> str:
        while True:
            waiting = self.call.terminal.keyboard.keys
            if not (self.field and waiting and len(waiting[0]) == 1):  # A paste is echoed whole.
                self.show()
            if not (key := self._meaning(await self.call.next_key())):
                continue
            was_helping, self._is_helping = self._is_helping, False
            self.notice = ""
            self.presses += 1
            if key == Key.REDRAW:
                self.call.terminal.redraw()
            elif key == Key.NEXT_DISPLAY:
                await self.switch_display()
            elif was_helping and (key == Key.UNKNOWN or not self.call.terminal.display.is_plain):
                continue  # The key only put the help away.
            elif key == "?" and not (self.field and (self.field.text or self.field.is_secret)):
                self._is_helping = True
            else:
                return key

    def _meaning(self, key: str) -> str:
        """Nothing, for a key that must leave everything as it is."""
        if key == Key.LINE_END:  # It finishes what was typed into a field, and does no more.
            return Key.ENTER if self.field and self.field.text else ""
        if key == Key.UNKNOWN and not (self._is_helping or self.takes_any_key):
            return ""
        return key if self.field else layouts.hotkey(key)

    async def switch_display(self) -> None:
        call = self.call
        call.terminal.switch_display()
        self.notice = f"Display: {call.terminal.display.name}"
        if call.is_signed_on and call.player.options.charset != "auto":
            await call.set_options(call.player.options._replace(charset="auto"))

    async def confirm(self, question: str) -> bool:
        self._question = f"{question} (Y/N)"
        try:
            while (key := await self.read_key()) not in ("Y", "N", Key.ESCAPE):
                pass
        finally:
            self._question = ""
        return key == "Y"

    async def ask(self, field: Field) -> str:
        """What the caller types into the field; nothing if they press Esc."""
        self.field = field
        try:
            while (key := await self.read_key()) != Key.ENTER:
                if key == Key.ESCAPE:
                    return ""
                self.type_into(field, key)
        finally:
            self.field = None
        return field.text

    def type_into(self, field: Field, key: str) -> None:
        field.edit(key)

    def live_hints(self) -> Hints:
        if self._question:
            return _YES_OR_NO
        return _TYPING if self.field else (*self.hints(), chrome.HELP)

    def prompt_hints(self) -> Hints:
        return self.live_hints()

    def keypad(self) -> Keypad:
        if self._is_helping:
            return Keypad(((Key.ESCAPE, "Close"),))
        hints = self.live_hints() if self.field or self._question else self.keypad_hints()
        buttons = tuple(button for hint in hints for button in hint.buttons())
        if self.field:
            others = tuple(button for button in buttons if button[0] == Key.ESCAPE)
            return Keypad(others, self.field.prompt, self.field.is_secret)
        return Keypad(buttons)

    def keypad_hints(self) -> Hints:
        return self.live_hints()

    def draw_frame(self, canvas: Canvas) -> None:
        call = self.call
        self.draw(canvas)
        if call.is_signed_on:
            chrome.draw_corner(canvas, call.player.name, call.timekeeper.minutes_left)
        if self.field:
            canvas.erase(0, self.field_place[1], COLUMNS, 1)
            self.field.draw(canvas, *self.field_place)
        if self.field or self._question:
            canvas.targets.clear()
        chrome.draw_footer(canvas, self.live_hints(), is_touchable=self.takes_clicks)
        is_row_taken = self.field and self.field_place[1] == chrome.MESSAGE_ROW
        row = chrome.MESSAGE_ROW - bool(is_row_taken)
        for message in self._messages():
            row -= chrome.draw_message(canvas, message, row)
        if self._is_helping:
            lines = [*chrome.help_lines(self.hints()), (), faint("Press any key")]
            chrome.draw_panel(canvas, "Keys", lines)
            canvas.cursor = None
            if self.takes_clicks:
                canvas.touchable(Key.ESCAPE, 0, 0, COLUMNS, ROWS)

    def tell_frame(self, page: Page) -> None:
        minutes = self.call.timekeeper.minutes_left
        if minutes is not None and self.activity and not self.presses:
            page.say(f"{counted(minutes, 'minute')} left on this call.")
        self.tell(page)
        for line in chrome.help_lines(self.hints()) if self._is_helping else ():
            page.say(line, self.presses)
        if self.notice:
            page.say(self.notice, self.presses)
        if self.call.announcement:
            page.say(self.call.announcement)
        if self.field:
            page.prompt = f"{self.field.prompt} {self.field.shown}"
        else:
            page.prompt = (
                f"{self._question} " if self._question else chrome.prompt(self.prompt_hints())
            )

    def _messages(self) -> list[Text]:
        """From the bottom of the screen upwards."""
        urgent = filter(None, (self._question, self.call.announcement))
        return [strong(self.notice)] * bool(self.notice) + [marked(f" {said} ") for said in urgent]
