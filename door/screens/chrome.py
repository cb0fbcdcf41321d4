"""The parts that every screen has: the corner, the message row, the keys, panels and help."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from door.screens import banner
from door.screens.theme import amber, faint, hotkey, label, loss, strong
from door.term.canvas import Canvas
from door.term.cells import COLUMNS, ROWS, Picture, Text, columns, lettering
from door.term.keys import Key
from door.text import clip, pad

HEADING_ROW = 2
MESSAGE_ROW = ROWS - 2
FOOTER_ROW = ROWS - 1


class Hint(NamedTuple):
    """A key that a screen offers. With no name it is listed only in the help."""

    key: str
    name: str
    explanation: str = ""


Hints = tuple[Hint, ...]

HELP = Hint("?", "Help")
REDRAW = Hint(Key.REDRAW, "", "Draw the screen again")


def draw_corner(canvas: Canvas, name: str, minutes_left: int | None) -> None:
    if minutes_left is None:
        canvas.write_right(COLUMNS, 0, faint(clip(name, COLUMNS - banner.WIDTH - 1)))
    else:
        canvas.write_right(
            COLUMNS, 0, (label if minutes_left > 5 else loss)(f"{minutes_left} min left")
        )


def draw_message(canvas: Canvas, message: Text, last_row: int) -> None:
    """One too long for its row grows upwards, over whatever is there."""
    ((said, look),) = message
    lines = [said] if columns(message) <= COLUMNS else textwrap.wrap(said, COLUMNS)
    for row, line in enumerate(lines, last_row + 1 - len(lines)):
        canvas.erase(0, row, COLUMNS, 1)
        canvas.write_centred(row, ((line, look),))


@lru_cache(maxsize=256)
def footer(hints: Hints) -> Picture:
    parts = [hotkey(hint.key) + label(f" {hint.name}") for hint in hints if hint.name]
    spare = COLUMNS - sum(map(columns, parts))
    gap = label(" " * max(1, min(4, spare // max(1, len(parts) - 1))))
    return lettering(sum((gap + part for part in parts[1:]), parts[0]))


@lru_cache(maxsize=256)
def prompt(hints: Hints) -> str:
    return ", ".join(f"[{hint.key}] {hint.name}" for hint in hints if hint.name) + ": "


def draw_panel(canvas: Canvas, title: str, lines: Sequence[Text]) -> tuple[int, int]:
    """A box over the middle of the screen. Returns where its first line begins."""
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
