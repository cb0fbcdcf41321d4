"""Bindings on a terminal: as the rows of a menu, in the footer, and in the help."""

from collections.abc import Sequence
from functools import lru_cache

from door.term.cells import Runs, columns, lettering
from door.term.keys import Key
from door.text import pad, shorten, width
from door.view.cells.layout import WIDE, Box, Claim, Part
from door.view.cells.palette import hotkey, label, marked, value
from door.view.frame import Binding

ARROWS = "Arrows"
WIDEST_GAP = 4
_KEY_COLUMNS = 4
_SHORTEST_STATE = 9
_CLICKED = {ARROWS: Key.DOWN}

Hint = tuple[str, str]
"""A key, and its name."""


def spelt(key: str) -> str:
    return "Space" if key == " " else key


class MenuRows(Part):
    """A row is at least `row_width`, if there is room. `is_airy` spaces the rows out."""

    def __init__(
        self, items: Sequence[Binding], lit: str, row_width: int = 0, *, is_airy: bool = False
    ) -> None:
        self._items, self._lit, self._row_width = items, lit, row_width
        self.claim = Claim.AIR if is_airy else Claim.NONE

    def fit(self, columns: int, rows: int) -> Box:
        items = self._items
        names = max([0, *(width(item.name) for item in items)]) + 2
        states = max([0, *(width(item.state) for item in items)])
        whole = min(columns, max(self._row_width, _KEY_COLUMNS + names + states + bool(states)))
        pitch = 2 if self.claim is Claim.AIR and rows >= 2 * len(items) - 1 else 1
        placed = []
        for index, item in enumerate(items):
            name, state = _fitted(item, whole - _KEY_COLUMNS, names)
            row = hotkey(f" {item.key}  ") + label(name) + value(state)
            if item.key == self._lit:
                row = marked(f" {item.key}  {name}") + marked(state)
            placed.append((0, index * pitch, Box.of(lettering(row)).touching(item.key)))
        return Box.holding(whole, max(0, pitch * (len(items) - 1) + 1), placed)


def _fitted(item: Binding, room: int, names: int) -> tuple[str, str]:
    """States line up, but a long one moves left before it is cut short."""
    name, state = shorten(item.name, room - 1), item.state
    left = room - width(name) - 1
    if width(state) > left:
        state = shorten(state, left) if left >= _SHORTEST_STATE else ""
    start = min(names, room - width(state))
    return pad(name, start), pad(state, room - start)


@lru_cache(maxsize=256)
def footer(hints: tuple[Hint, ...], room: int) -> Box:
    """On as few rows as will hold them all, shared evenly."""
    gap = 2 if len(_rows(hints, room, 2)) <= (1 if room >= WIDE else 2) else 1
    rows = _rows(hints, room, gap)
    for narrower in range(room - 1, 0, -1):
        if len(evener := _rows(hints, narrower, gap)) > len(rows):
            break
        rows = evener
    placed = []
    for y, row in enumerate(rows):
        boxes = [
            Box.of(lettering(_text(one))).touching(_CLICKED.get(one[0], one[0])) for one in row
        ]
        spare = room - sum(box.width for box in boxes)
        apart = min(WIDEST_GAP, max(gap, (spare - 2) // max(1, len(row) - 1)))
        x = (spare - apart * (len(row) - 1)) // 2
        for box in boxes:
            placed.append((x, y, box))
            x += box.width + apart
    return Box.holding(room, max(1, len(rows)), placed)


def _text(hint: Hint) -> Runs:
    return hotkey(spelt(hint[0])) + label(f" {hint[1]}")


def _rows(hints: Sequence[Hint], width: int, gap: int) -> list[list[Hint]]:
    rows: list[list[Hint]] = []
    room = 0
    for hint in hints:
        if (needed := columns(_text(hint)) + gap) > room:
            rows.append([])
            room = width + gap
        rows[-1].append(hint)
        room -= needed
    return rows
