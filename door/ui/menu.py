"""A list to choose from: by each item's own key, by a click, or with the arrows and Enter."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple

from door.term.cells import lettering
from door.term.keys import Key
from door.text import pad, shorten, width
from door.ui.kit.gallery import Piece
from door.ui.kit.hints import BACK, MOVE, Hint, Hints
from door.ui.kit.layout import (
    MARGIN,
    NOTHING,
    WIDE,
    Art,
    Beside,
    Box,
    Claim,
    FirstFit,
    Gap,
    Part,
    Stack,
)
from door.ui.kit.parts import Heading, Spoken, Words
from door.ui.kit.theme import hotkey, label, marked, marked_value, value
from door.ui.screen import LEAVING_KEYS, Screen

_KEY_COLUMNS = 4
_SHORTEST_STATE = 9


class MenuItem(NamedTuple):
    key: str
    name: str
    action: Callable[[], Awaitable[object]]
    state: str = ""
    explanation: str = ""


class MenuRows(Part):
    """A row is at least `row_width`, if there is room. `is_airy` spaces the rows out."""

    def __init__(
        self, items: Sequence[MenuItem], lit: str, row_width: int = 0, *, is_airy: bool = False
    ) -> None:
        self._items, self._lit, self._row_width = items, lit, row_width
        self.claim = Claim.AIR if is_airy else Claim.NONE

    def fit(self, columns: int, rows: int) -> Box:
        items = self._items
        longest_state = max([0, *(width(item.state) for item in items)])
        names = max([0, *(width(item.name) for item in items)]) + 1 + bool(longest_state)
        whole = min(columns, max(self._row_width, _KEY_COLUMNS + names + longest_state + 1))
        names = min(names, whole - _KEY_COLUMNS)
        states = whole - _KEY_COLUMNS - names
        pitch = 2 if self.claim is Claim.AIR and rows >= 2 * len(items) - 1 else 1
        placed = []
        for index, item in enumerate(items):
            is_state_shown = width(item.state) <= states or states >= _SHORTEST_STATE
            name = pad(shorten(item.name, names), names)
            state = pad(shorten(item.state, states) * is_state_shown, states)
            row = hotkey(f" {item.key}  ") + label(name) + value(state)
            if item.key == self._lit:
                row = marked(f" {item.key}  {name}") + marked_value(state)
            placed.append((0, index * pitch, Box.of(lettering(row)).touching(item.key)))
        return Box.holding(whole, max(0, pitch * (len(items) - 1) + 1), placed)

    def lines(self, columns: int) -> Iterable[str]:
        for item in self._items:
            yield f" [{item.key}] {item.name}" + (f": {item.state}" if item.state else "")


class Menu(Screen):
    title = ""
    ornament: Piece | None = None
    lit = 0
    view_attributes = ("lit",)

    def items(self) -> list[MenuItem]:
        raise NotImplementedError

    @property
    def lit_item(self) -> MenuItem:
        items = self.items()
        return items[min(self.lit, len(items) - 1)]

    def hints(self) -> Hints:
        own = [Hint(item.key, "", item.explanation or item.name) for item in self.items()]
        if self.call.terminal.display.is_plain:
            return (*own, BACK)
        return (
            *own,
            MOVE._replace(explanation="Move up and down"),
            Hint(Key.ENTER, "Choose"),
            BACK,
        )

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

    def content(self) -> Part:
        rows = MenuRows(self.items(), self.lit_item.key, 39, is_airy=True)
        ornament = Art(self.gallery.picture(self.ornament)) if self.ornament else NOTHING
        return Stack(
            MARGIN,
            Heading(self.gallery, self.title),
            Gap(2, least=1),
            FirstFit(Beside(rows, ornament, gap=6), rows),
            Gap(2, least=1),
            self.explanation(),
        )

    def explanation(self) -> Part:
        return Spoken(Words(label(self.lit_item.explanation), rows=1 + (self.columns < WIDE)))
