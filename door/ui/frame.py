"""What goes round every screen: the corner above it, and the messages and the footer below."""

from collections.abc import Sequence

from door.call import banner
from door.term.canvas import Canvas
from door.text import shorten
from door.ui.kit import hints
from door.ui.kit.hints import Hints
from door.ui.kit.layout import NARROW, WIDE, Part, Stack
from door.ui.kit.theme import label, loss

USUAL_ROWS = 22  # Of the body. With more than that, a short one moves down a little.


def top_row(columns: int, minutes_left: int | None) -> int:
    """A narrow banner takes its whole row, so the time left needs another."""
    return 2 if columns < WIDE and minutes_left is not None else 1


def message_rows(columns: int) -> int:
    """Held free, so that most messages move nothing."""
    return 2 if columns < NARROW else 1


def draw_corner(canvas: Canvas, name: str, minutes_left: int | None) -> None:
    if minutes_left is not None:
        time_left = (label if minutes_left > 5 else loss)(f"{minutes_left} min left")
        canvas.write_right(canvas.columns, top_row(canvas.columns, minutes_left) - 1, time_left)
    elif canvas.columns >= WIDE:
        room = canvas.columns - banner.WIDTH - 1
        canvas.write_right(canvas.columns, 0, label(shorten(name, room)))


def draw_around(
    canvas: Canvas, body: Part, messages: Sequence[Part], keys: Hints, top: int, held: int
) -> int:
    """`held` is the least that the messages and the footer take. Returns the row where they start."""
    columns = canvas.columns
    footer = hints.footer(keys, columns)
    below = Stack(*messages).fit(columns, 0) if messages else None
    bottom = canvas.rows - footer.height - (below.height if below else 0)
    rows = min(bottom, canvas.rows - max(held, footer.height)) - top
    box = body.fit(columns, rows)
    lowered = max(0, min(rows - box.height, rows - USUAL_ROWS)) // 3
    box.draw(canvas, columns // 2 - box.width // 2, top + lowered)
    if box.height > rows:
        canvas.erase(0, bottom, columns, canvas.rows - bottom)
    if below:
        below.draw(canvas, columns // 2 - below.width // 2, bottom)
    footer.draw(canvas, 0, canvas.rows - footer.height)
    return bottom


def draw_over(canvas: Canvas, panel: Part, top: int, bottom: int) -> None:
    """Nothing beneath it can be clicked. On a narrow screen, nothing beneath it is left."""
    columns = canvas.columns
    box = panel.fit(columns, bottom - top)
    x, y = columns // 2 - box.width // 2, top + max(0, bottom - top - box.height) // 2
    canvas.touchable("", 0, top, columns, bottom - top)
    if columns < WIDE:
        canvas.erase(0, top, columns, bottom - top)
    else:
        canvas.erase(max(0, x - 1), y, min(columns, box.width + 2), box.height)
    box.draw(canvas, x, y)
