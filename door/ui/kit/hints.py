"""The keys that a screen offers: in its footer, its plain prompt, its help and its buttons."""

from functools import lru_cache
from typing import NamedTuple

from door.term.cells import Text, columns, lettering
from door.term.keys import Key
from door.ui.kit.layout import WIDE, Box, Part
from door.ui.kit.parts import Definition
from door.ui.kit.theme import hotkey, label

SPACE = "Space"
ARROWS = "Arrows"
WIDEST_GAP = 4


class Hint(NamedTuple):
    """With no name it is listed only in the help."""

    key: str
    name: str
    explanation: str = ""
    group: tuple[tuple[str, str], ...] | None = None  # The buttons, where `key` stands for several.
    on_click: str = ""  # Likewise, what a click on it sends.
    is_main: bool = False  # Its button goes under the thumb.

    def buttons(self) -> tuple[tuple[str, str], ...]:
        if self.group is not None:
            return self.group
        return ((self.key, self.name),) if self.name else ()


Hints = tuple[Hint, ...]

HELP = Hint("?", "Help")
BACK = Hint("Q", "Back")
MOVE = Hint(ARROWS, "Move", "Move up and down; so do - and +", (), Key.DOWN)
PLAIN_MOVES = (Hint("+", "Down"), Hint("-", "Up"))
STEPS = {Key.DOWN: 1, "+": 1, Key.UP: -1, "-": -1}
COACH = Hint("C", "Coach", "Ask for the odds; this marks the game as coached")
REVIEW = Hint("V", "Review", "Was it luck, or was it you?")
_ON_EVERY_SCREEN = (
    Hint(Key.REDRAW, "", "Draw the screen again"),
    Hint(Key.NEXT_DISPLAY, "", "Try another display"),
)


@lru_cache(maxsize=256)
def footer(hints: Hints, width: int) -> Box:
    """On as few rows as will hold them all, shared evenly."""
    named = [hint for hint in hints if hint.name]
    gap = 2 if len(_rows(named, width, 2)) <= (1 if width >= WIDE else 2) else 1
    rows = _rows(named, width, gap)
    for narrower in range(width - 1, 0, -1):
        if len(evener := _rows(named, narrower, gap)) > len(rows):
            break
        rows = evener
    placed = []
    for y, row in enumerate(rows):
        boxes = [Box.of(lettering(_text(hint))).touching(_sent_by(hint)) for hint in row]
        spare = width - sum(box.width for box in boxes)
        apart = min(WIDEST_GAP, max(gap, (spare - 2) // max(1, len(row) - 1)))
        x = (spare - apart * (len(row) - 1)) // 2
        for box in boxes:
            placed.append((x, y, box))
            x += box.width + apart
    return Box.holding(width, max(1, len(rows)), placed)


@lru_cache(maxsize=256)
def prompt(hints: Hints) -> str:
    offered = ", ".join(f"[{hint.key}] {hint.name}" for hint in hints if hint.name)
    return f"{offered}: " if offered else ""


def explanations(hints: Hints) -> list[Part]:
    return [
        Definition(hotkey(hint.key), label(hint.explanation or hint.name), indent=8)
        for hint in (*hints, *_ON_EVERY_SCREEN)
    ]


def _text(hint: Hint) -> Text:
    return hotkey(hint.key) + label(f" {hint.name}")


def _sent_by(hint: Hint) -> str:
    return hint.on_click or (" " if hint.key == SPACE else hint.key)


def _rows(hints: list[Hint], width: int, gap: int) -> list[list[Hint]]:
    rows: list[list[Hint]] = []
    room = 0
    for hint in hints:
        if (needed := columns(_text(hint)) + gap) > room:
            rows.append([])
            room = width + gap
        rows[-1].append(hint)
        room -= needed
    return rows
