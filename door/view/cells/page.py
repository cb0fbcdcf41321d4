"""A whole screen of cells: the banner and the corner, the body, any panel, messages and footer."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from door.term import cells
from door.term.cells import Canvas, Layer, Picture, columns, lettering
from door.text import shorten, width
from door.view import nodes
from door.view.cells import keys
from door.view.cells.drawing import Drawing, unpaired
from door.view.cells.keys import Hint
from door.view.cells.layout import (
    BLANK_ROW,
    GAP,
    MARGIN,
    NARROW,
    WIDE,
    Box,
    Claim,
    Gap,
    Last,
    Limited,
    Part,
    Stack,
    paginate,
)
from door.view.cells.palette import inked, label, loss, marked, strong, value
from door.view.cells.parts import Definition, Heading, Words, panel, panel_inset
from door.view.frame import Banner, Frame
from door.view.nodes import Chapter, Node, Nodes
from door.view.text import words

TOP = 1
USUAL_ROWS = 22  # Of the body. With more than that, a short one moves down a little.
HEADING_AND_FOLIO_ROWS = 6
BANNER_COLUMNS = 64  # Where the screen is wide enough to have a corner too.
NAME_COLUMNS, SHORTEST_NAME = 22, 7
FEW_SEATS = 6
_ROWS_AROUND_HELP = 7


@lru_cache(maxsize=8)
def top_line(news: Banner) -> cells.TopLine:
    """Made once, for all the callers of a process."""
    told = f" - {shorten(news.who, NAME_COLUMNS)} {news.did}" if news.did else ""
    return cells.TopLine(f"Jackpot {news.pot}{told}", partial(_draw_banner, news))


def _draw_banner(news: Banner, screen: int) -> Picture:
    whole = BANNER_COLUMNS if screen >= WIDE else screen
    line = marked(" Jackpot ") + value(f"{news.pot:<5} ")
    line += label("  " if screen >= WIDE else " ")
    room = whole - columns(line) - 1
    did = news.did if len(news.did) + min(SHORTEST_NAME, width(news.who)) <= room else news.briefly
    who = shorten(news.who, min(NAME_COLUMNS, room - len(did)))
    line += strong(who) + value(f" {did}") if news.is_loud else label(f"{who} {did}")
    return lettering(line).crop(0, 0, whole, 1)


def message_rows(room: int) -> int:
    """Held free, so that most messages move nothing."""
    return 2 if room < NARROW else 1


def draw(canvas: Canvas, drawing: Drawing, body: Part, hints: tuple[Hint, ...], held: int) -> int:
    """`held` is the least that messages and footer take. Returns the row where they start."""
    room, footer = canvas.columns, keys.footer(hints, canvas.columns)
    messages = _messages(drawing)
    below = Stack(*messages).fit(room, 0) if messages else Box()
    bottom = canvas.rows - footer.height - below.height
    rows = min(bottom, canvas.rows - max(held, footer.height)) - TOP
    box = body.fit(room, rows)
    lowered = max(0, min(rows - box.height, rows - USUAL_ROWS)) // 3
    box.draw(canvas, room // 2 - box.width // 2, TOP + lowered)
    if box.height > rows:
        canvas.erase(0, bottom, room, canvas.rows - bottom)
    below.draw(canvas, room // 2 - below.width // 2, bottom)
    footer.draw(canvas, 0, canvas.rows - footer.height)
    return bottom


def has_prompt(frame: Frame) -> bool:
    shown = frame.panel.nodes if frame.panel else frame.nodes
    return any(isinstance(node, nodes.Prompt) for node in shown)


def _messages(drawing: Drawing) -> list[Part]:
    frame, shown = drawing.frame, list[Part]()
    if frame.announcement:
        shown.append(Words(marked(f" {frame.announcement} ")))
    if frame.notice:
        shown.append(Words(strong(frame.notice)))
    if frame.question:
        shown.append(Words(marked(f" {frame.question} (Y/N) ")))
    if frame.field and not has_prompt(frame):
        shown.append(drawing.field())
    if frame.tip and not (shown or frame.panel or _is_crowded(drawing)):
        shown.append(Words(value("Tip: ") + inked(frame.tip)))
    return shown


def _is_crowded(drawing: Drawing) -> bool:
    """A narrow screen needs all its rows for so many players."""
    tables = (node for node in drawing.frame.nodes if isinstance(node, nodes.GameTable))
    return drawing.columns < NARROW and any(len(table.seats) > FEW_SEATS for table in tables)


def draw_corner(canvas: Canvas, frame: Frame) -> None:
    """A narrow banner takes its whole row, so the time left goes under it, if that is free."""
    room, minutes = canvas.columns, frame.minutes_left
    if minutes is not None and frame.player:
        time_left = (label if minutes > 5 else loss)(f"{minutes} min left")
        if room >= WIDE or all(y > TOP for _, y, _ in canvas.layers):
            canvas.write_right(room, 0 if room >= WIDE else TOP, time_left)
    elif room >= WIDE and frame.player:
        canvas.write_right(room, 0, label(shorten(frame.player, room - BANNER_COLUMNS - 1)))


def draw_panel(canvas: Canvas, title: str, inside: Part, bottom: int) -> None:
    """Nothing around it can be clicked, and what it would half hide is taken away."""
    room = canvas.columns
    box = panel(title, Stack(GAP, inside, GAP), room).fit(room, bottom - TOP)
    x, y = room // 2 - box.width // 2, TOP + max(0, bottom - TOP - box.height) // 2
    canvas.touchable("", 0, TOP, room, bottom - TOP)
    canvas.layers = [
        layer
        for layer in canvas.layers
        if layer[1] >= bottom or (room >= NARROW and _stays(layer, box, y))
    ]
    canvas.erase(x, y, box.width, box.height)
    box.draw(canvas, x, y)


def _stays(layer: Layer, over: Box, y: int) -> bool:
    _, top, picture = layer
    is_clear = top + picture.height <= y or top >= y + over.height
    return is_clear or (picture.height > 1 and picture.width > over.width + 8)


def help_pages(explained: Sequence[Hint], room: int, rows: int) -> list[Stack]:
    parts = [Definition(strong(keys.spelt(key)), label(words), 8) for key, words in explained]
    pages = paginate(parts, room - 2 * panel_inset(room), rows - _ROWS_AROUND_HELP)
    return [
        Stack(
            Stack(*page, is_flush=True),
            GAP,
            Words(label("Press any key" if page is pages[-1] else "Press any key for more")),
        )
        for page in pages
    ]


# Chapters, a page at a time


def prose_columns(room: int) -> int:
    return room if room < NARROW else min(room, WIDE) - 2


def leaves(drawing: Drawing, chapters: Sequence[Chapter], rows: int) -> list[Chapter]:
    """One for each page: a chapter, with only the nodes that go on that page."""
    found, room = [], prose_columns(drawing.columns)
    for chapter in chapters:
        drawing.is_flush, used = chapter.is_prose, 0
        page: list[Node] = []
        for node in _pieces(chapter.nodes, drawing.columns, rows):
            height = drawing.part(node).fit(room, 0).height
            gap = bool(page) and _is_set_apart(page[-1], node)
            if page and used + gap + height > rows:
                found.append(chapter._replace(nodes=page))
                page, used, gap = [], 0, False
            page.append(node)
            used += gap + height
        found.append(chapter._replace(nodes=page))
    return found


def _is_set_apart(above: Node, node: Node) -> bool:
    if isinstance(node, nodes.Section):
        return True
    if isinstance(node, nodes.Shareable):
        return False
    runs_on = (nodes.Paragraph, nodes.Talk, nodes.Definitions)
    if isinstance(above, nodes.Section):
        return not isinstance(node, runs_on)
    return not (type(above) is type(node) and isinstance(node, runs_on))


def _pieces(shown: Nodes, room: int, rows: int) -> Iterator[Node]:
    """The smallest that a page may end after."""
    for node in shown:
        if isinstance(node, nodes.Pair) and room < WIDE:
            yield from _pieces(unpaired(node), room, rows)
        elif isinstance(node, nodes.Section):
            first, *rest = [*_pieces(node.nodes, room, rows)] or [nodes.Paragraph("")]
            yield from (node._replace(nodes=[first]), *rest)
        elif isinstance(node, nodes.Definitions):
            longest = max((term for term, _ in node.items), key=lambda term: width(words(term)))
            size = width(words(longest))
            yield from (nodes.Definitions([item], size) for item in node.items)
        elif isinstance(node, nodes.Talk):
            yield from (node._replace(remarks=[remark]) for remark in node.remarks)
        elif isinstance(node, nodes.Sheet):
            most = max(1, rows - 3 - (room < NARROW))
            for at in range(0, len(node.rows) or 1, most):
                marked_row = None if node.marked_row is None else node.marked_row - at
                cut = slice(at, at + most)
                yield node._replace(rows=node.rows[cut], keys=node.keys[cut], marked_row=marked_row)
        else:
            yield node


def leaf(drawing: Drawing, chapter: Chapter, folio: str) -> Part:
    drawing.is_flush, parts = chapter.is_prose, list[Part]()
    for at, node in enumerate(chapter.nodes):
        if at and _is_set_apart(chapter.nodes[at - 1], node):
            parts.append(BLANK_ROW)
        parts.append(drawing.part(node))
    body = Last(Limited(prose_columns(drawing.columns), Stack(*parts, is_flush=chapter.is_prose)))
    filler = Gap(USUAL_ROWS, Claim.MORE) if folio else GAP
    heading = Heading(drawing.gallery, chapter.title)
    return Stack(MARGIN, heading, Gap(least=1), body, filler, Words(label(folio)))
