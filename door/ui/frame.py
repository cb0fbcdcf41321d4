"""What goes round every screen: the corner above it, and the messages and the footer below."""

from collections.abc import Sequence
from functools import partial

from door.call import banner
from door.term.canvas import Canvas, Layer
from door.text import shorten
from door.ui.kit import hints
from door.ui.kit.hints import Hints
from door.ui.kit.layout import NARROW, WIDE, Box, Part, Stack
from door.ui.kit.theme import label, loss

TOP = 1
USUAL_ROWS = 22  # Of the body. With more than that, a short one moves down a little.


def message_rows(columns: int) -> int:
    """Held free, so that most messages move nothing."""
    return 2 if columns < NARROW else 1


def draw_corner(canvas: Canvas, name: str, minutes_left: int | None) -> None:
    """A narrow banner takes its whole row, so the time left goes under it, if that is free."""
    columns = canvas.columns
    if minutes_left is not None:
        time_left = (label if minutes_left > 5 else loss)(f"{minutes_left} min left")
        if columns >= WIDE or all(y > TOP for _, y, _ in canvas.layers):
            canvas.write_right(columns, 0 if columns >= WIDE else TOP, time_left)
    elif columns >= WIDE:
        canvas.write_right(columns, 0, label(shorten(name, columns - banner.WIDTH - 1)))


def draw_around(
    canvas: Canvas, body: Part, messages: Sequence[Part], keys: Hints, held: int
) -> int:
    """`held` is the least that messages and footer take. Returns the row where they start."""
    columns = canvas.columns
    footer = hints.footer(keys, columns)
    below = Stack(*messages).fit(columns, 0) if messages else None
    bottom = canvas.rows - footer.height - (below.height if below else 0)
    rows = min(bottom, canvas.rows - max(held, footer.height)) - TOP
    box = body.fit(columns, rows)
    lowered = max(0, min(rows - box.height, rows - USUAL_ROWS)) // 3
    box.draw(canvas, columns // 2 - box.width // 2, TOP + lowered)
    if box.height > rows:
        canvas.erase(0, bottom, columns, canvas.rows - bottom)
    if below:
        below.draw(canvas, columns // 2 - below.width // 2, bottom)
    footer.draw(canvas, 0, canvas.rows - footer.height)
    return bottom


def draw_over(canvas: Canvas, panel: Part, bottom: int) -> None:
    """Nothing around it can be clicked, and what it would half hide is taken away."""
    columns = canvas.columns
    box = panel.fit(columns, bottom - TOP)
    x, y = columns // 2 - box.width // 2, TOP + max(0, bottom - TOP - box.height) // 2
    canvas.touchable("", 0, TOP, columns, bottom - TOP)
    stays = (
        partial(_stays, panel=box, y=y) if columns >= NARROW else lambda layer: layer[1] >= bottom
    )
    canvas.layers = list(filter(stays, canvas.layers))
    canvas.erase(x, y, box.width, box.height)
    box.draw(canvas, x, y)


def _stays(layer: Layer, panel: Box, y: int) -> bool:
    _, top, picture = layer
    is_clear = top + picture.height <= y or top >= y + panel.height
    is_backdrop = picture.height > 1 and picture.width > panel.width + 8
    return is_clear or is_backdrop
