"""The parts that every screen has: the corner, the message row, the keys, panels and help."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from door.call import banner
from door.term.canvas import Canvas
from door.term.cells import COLUMNS, ROWS, Picture, Text, columns, lettering
from door.term.keys import Key
from door.text import clip, pad, wrap
from door.ui.kit.theme import amber, faint, hotkey, label, loss, strong

HEADING_ROW = 2
MESSAGE_ROW = ROWS - 2
FOOTER_ROW = ROWS - 1
SPACE = "Space"
_KEY_GROUPS: dict[str, tuple[tuple[str, str], ...]] = {
    "1-6": tuple((key, key) for key in "123456"),
    "1-9": ((Key.LEFT, "Seat left"), (Key.RIGHT, "Seat right")),
    "Arrows": (),
}


class Hint(NamedTuple):
    """A key that a screen offers. With no name it is listed only in the help."""

    key: str
    name: str
    explanation: str = ""

    def buttons(self) -> tuple[tuple[str, str], ...]:
        if self.key in _KEY_GROUPS:
            return _KEY_GROUPS[self.key]
        return ((self.key, self.name),) if self.name else ()


Hints = tuple[Hint, ...]

HELP = Hint("?", "Help")
COACH = Hint("C", "Coach", "Ask for the odds; this marks the game as coached")
REDRAW = Hint(Key.REDRAW, "", "Draw the screen again")


def draw_corner(canvas: Canvas, name: str, minutes_left: int | None) -> None:
    if minutes_left is None:
        canvas.write_right(COLUMNS, 0, faint(clip(name, COLUMNS - banner.WIDTH - 1)))
    else:
        canvas.write_right(
            COLUMNS, 0, (label if minutes_left > 5 else loss)(f"{minutes_left} min left")
        )


def draw_message(canvas: Canvas, message: Text, last_row: int) -> int:
    """One too long for its row grows upwards, over whatever is there. Returns its rows."""
    ((said, look),) = message
    rows = -(-columns(message) // COLUMNS)
    lines = [said] if rows == 1 else wrap(said, min(COLUMNS, columns(message) // rows + 10))
    for row, line in enumerate(lines, last_row + 1 - len(lines)):
        canvas.erase(0, row, COLUMNS, 1)
        canvas.write_centred(row, ((line, look),))
    return len(lines)


def draw_footer(canvas: Canvas, hints: Hints, *, is_touchable: bool) -> None:
    picture, spans = _footer(hints)
    left = (COLUMNS - picture.width) // 2
    canvas.put(left, FOOTER_ROW, picture)
    for key, x, width in spans if is_touchable else ():
        canvas.touchable(key, left + x, FOOTER_ROW, width)


@lru_cache(maxsize=256)
def _footer(hints: Hints) -> tuple[Picture, list[tuple[str, int, int]]]:
    """The row, and where in it each hint for a single key lies."""
    named = [(hint, hotkey(hint.key) + label(f" {hint.name}")) for hint in hints if hint.name]
    while (spare := COLUMNS - sum(columns(text) for _, text in named)) < len(named) - 1:
        named.pop()
    gap = label(" " * min(4, spare // max(1, len(named) - 1)))
    row: Text = ()
    spans = []
    for hint, text in named:
        row += gap if row else ()
        if len(hint.buttons()) == 1:
            spans.append((" " if hint.key == SPACE else hint.key, columns(row), columns(text)))
        row += text
    return lettering(row), spans


@lru_cache(maxsize=256)
def prompt(hints: Hints) -> str:
    offered = ", ".join(f"[{hint.key}] {hint.name}" for hint in hints if hint.name)
    return f"{offered}: " if offered else ""


def draw_panel(canvas: Canvas, title: str, lines: Sequence[Text]) -> tuple[int, int]:
    """A box over the middle of the screen. Returns where its first line begins."""
    canvas.targets.clear()
    width = min(COLUMNS - 2, max(len(title), *map(columns, lines)) + 8)
    height = len(lines) + 4
    x, y = (COLUMNS - width) // 2, max(1, (ROWS - height) // 2)
    canvas.erase(x - 1, y, width + 2, height)
    canvas.put(x, y, _frame(width, height))
    canvas.write_centred(y, strong(f" {title} "))
    for row, line in enumerate(lines, y + 2):
        canvas.write(x + 4, row, line)
    return x + 4, y + 2


@lru_cache(maxsize=32)
def _frame(width: int, height: int) -> Picture:
    rows = ["▄" * width, *["█" + " " * (width - 2) + "█"] * (height - 2), "▀" * width]
    return Picture(lettering(amber(row)).rows[0] for row in rows)


def help_lines(hints: Hints) -> list[Text]:
    return [
        hotkey(pad(hint.key, 9)) + label(hint.explanation or hint.name) for hint in (*hints, REDRAW)
    ]
