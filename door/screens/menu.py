"""A list to choose from: by each entry's own key, or with the arrows and Enter."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from door.screens import chrome
from door.screens.chrome import Hint, Hints
from door.screens.screen import BACK, LEAVING_KEYS, Screen
from door.screens.theme import faint, hotkey, label, marked, marked_value, value
from door.term.canvas import Canvas
from door.term.cells import Text
from door.term.keys import Key
from door.term.transcript import Page
from door.text import pad


class Entry(NamedTuple):
    key: str
    name: str
    action: Callable[[], Awaitable[object]]
    state: str = ""
    explanation: str = ""


class Menu(Screen):
    title = ""
    name_columns = 16
    state_columns = 22
    lit = 0

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def hints(self) -> Hints:
        own = [Hint(entry.key, "", entry.explanation or entry.name) for entry in self.entries()]
        if self.call.terminal.display.is_plain:
            return (*own, BACK)
        return (*own, Hint("Arrows", "Move"), Hint(Key.ENTER, "Choose"), BACK)

    def keypad_hints(self) -> Hints:
        named = {entry.key: entry.name.partition(",")[0] for entry in self.entries()}
        return tuple(
            Hint(key, name) for key, name in (named | {"Q": named.get("Q", "Back")}).items()
        )

    async def press(self, key: str) -> None:
        entries = self.entries()
        keys = [entry.key for entry in entries]
        if key in (Key.UP, Key.DOWN):
            self.lit = (self.lit + (1 if key == Key.DOWN else -1)) % len(entries)
        elif key in keys or key == Key.ENTER:
            self.lit = keys.index(key) if key in keys else min(self.lit, len(entries) - 1)
            await entries[self.lit].action()
        elif key in LEAVING_KEYS:
            self.leave(key)

    def leave(self, key: str) -> None:
        self.is_done = True

    def rows(self) -> list[Text]:
        rows = []
        for index, entry in enumerate(self.entries()):
            name, state = pad(entry.name, self.name_columns), pad(entry.state, self.state_columns)
            if index == self.lit:
                rows.append(marked(f" {entry.key}  {name}") + marked_value(state))
            else:
                rows.append(hotkey(f" {entry.key}  ") + label(name) + value(state))
        return rows

    def draw(self, canvas: Canvas) -> None:
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading(self.title))
        rows = self.rows()
        for index, row in enumerate(rows):
            canvas.write_centred(8 + index * (2 if len(rows) <= 6 else 1), row)
        canvas.write_centred(20, faint(self.entries()[self.lit].explanation))

    def tell(self, page: Page) -> None:
        page.say(self.title.upper())
        for entry in self.entries():
            page.say(f" [{entry.key}] {entry.name}" + (f": {entry.state}" if entry.state else ""))
