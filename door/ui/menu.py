"""A list to choose from: by each entry's own key, or with the arrows and Enter."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from door.term.canvas import Canvas
from door.term.cells import Text
from door.term.keys import Key
from door.term.transcript import Page
from door.text import pad
from door.ui.kit import chrome
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.theme import faint, hotkey, label, marked, marked_value, value
from door.ui.screen import BACK, LEAVING_KEYS, Screen


class MenuItem(NamedTuple):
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

    def items(self) -> list[MenuItem]:
        raise NotImplementedError

    def hints(self) -> Hints:
        own = [Hint(item.key, "", item.explanation or item.name) for item in self.items()]
        if self.call.terminal.display.is_plain:
            return (*own, BACK)
        return (*own, Hint("Arrows", "Move"), Hint(Key.ENTER, "Choose"), BACK)

    def keypad_hints(self) -> Hints:
        named = {item.key: item.name.partition(",")[0] for item in self.items()}
        return tuple(
            Hint(key, name) for key, name in (named | {"Q": named.get("Q", "Back")}).items()
        )

    async def press(self, key: str) -> None:
        items = self.items()
        keys = [item.key for item in items]
        if key in (Key.UP, Key.DOWN):
            self.lit = (self.lit + (1 if key == Key.DOWN else -1)) % len(items)
        elif key in keys or key == Key.ENTER:
            self.lit = keys.index(key) if key in keys else min(self.lit, len(items) - 1)
            await items[self.lit].action()
        elif key in LEAVING_KEYS:
            self.leave(key)

    def leave(self, key: str) -> None:
        self.is_done = True

    def rows(self) -> list[Text]:
        rows = []
        for index, item in enumerate(self.items()):
            name, state = pad(item.name, self.name_columns), pad(item.state, self.state_columns)
            if index == self.lit:
                rows.append(marked(f" {item.key}  {name}") + marked_value(state))
            else:
                rows.append(hotkey(f" {item.key}  ") + label(name) + value(state))
        return rows

    def draw(self, canvas: Canvas) -> None:
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading(self.title))
        rows = self.rows()
        for index, row in enumerate(rows):
            canvas.write_centred(8 + index * (2 if len(rows) <= 6 else 1), row)
        canvas.write_centred(20, faint(self.items()[self.lit].explanation))

    def tell(self, page: Page) -> None:
        page.say(self.title.upper())
        for item in self.items():
            page.say(f" [{item.key}] {item.name}" + (f": {item.state}" if item.state else ""))
