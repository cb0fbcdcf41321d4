"""Each kind of node as parts to be laid out."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from door.term.cells import Runs, blank, lettering
from door.text import pad, shorten, width
from door.view import nodes
from door.view.art import Gallery, pieces
from door.view.cells.dice import GaugeRows, SlowTray, Throw, Tray
from door.view.cells.keys import MenuRows
from door.view.cells.layout import (
    BLANK_ROW,
    GAP,
    MARGIN,
    NOTHING,
    WIDE,
    Beside,
    Box,
    Claim,
    FirstFit,
    Fixed,
    Gap,
    Last,
    Limited,
    Part,
    Stack,
)
from door.view.cells.palette import amber, inked, label, marked, strong, value
from door.view.cells.parts import (
    Bullets,
    Definition,
    FigureList,
    Heading,
    Latest,
    Quoted,
    Words,
    ruled,
)
from door.view.cells.sheets import Rows
from door.view.frame import Binding, Frame
from door.view.nodes import Node, Nodes, Remark
from door.view.text import words

SUGGESTION = "suggestion"  # With a number, what a click on one sends.
MENU_COLUMNS, WIDEST_MENU, SIDE_COLUMNS = 39, 71, 35
BOARD_COLUMNS, FIELD_COLUMNS = 69, 39
EXPLAINED_COLUMNS = 52
HEADLINE_ROWS = 8  # There are always that many beside a menu.
_WORDS = (nodes.Paragraph, nodes.Headlines, nodes.Shareable)


class Drawing:
    """Of one frame, for one terminal."""

    stage = 0  # Of a throw: see `dice.MOMENT`.
    steam = 0
    lit = ""  # The key of a menu's item.
    typed = ""  # In the field, as it is shown.
    rows_a_page = 0
    is_slow = is_flush = is_close_up = False
    has_art = True  # Not until it is known that it would not be garbled.

    def __init__(self, gallery: Gallery, frame: Frame, columns: int) -> None:
        self.gallery, self.frame, self.columns = gallery, frame, columns
        self._is_in_a_pair = False

    def body(self, shown: Nodes) -> Part:
        if len(shown) == 1 and isinstance(shown[0], nodes.Board):
            return self.part(shown[0])
        has_heading = bool(shown) and type(shown[0]) in (nodes.Title, nodes.Art)
        return Stack(MARGIN if has_heading else NOTHING, *self.spaced(shown))

    def spaced(self, shown: Nodes) -> Iterator[Part]:
        """With air between them, but for lines of words that belong together."""
        for at, node in enumerate(shown):
            if at and not _runs_on(shown[at - 1], node):
                yield GAP
            yield self.part(node)

    def stack(self, shown: Nodes) -> Stack:
        return Stack(*self.spaced(shown), is_flush=self.is_flush)

    def part(self, node: Node) -> Part:
        return _DRAWN[type(node)](self, node)

    def field(self) -> Part:
        field = self.frame.field
        return _Typing(field.prompt, self.typed) if field else Gap(least=1)

    def remark(self, remark: Remark) -> Runs:
        speaker = amber(f"{remark.speaker}: ") if remark.speaker else ()
        return speaker + label(remark.words)

    def _live_rows(self) -> int:
        return 1 if self.columns >= WIDE else 2

    def _title(self, node: nodes.Title) -> Part:
        return Heading(self.gallery, node.text)

    def _paragraph(self, node: nodes.Paragraph) -> Part:
        rows = self._live_rows() if node.is_live else 0
        words = Words(inked(node.text), is_flush=self.is_flush, rows=rows)
        return Last(FirstFit(words, NOTHING)) if node.is_optional else words

    def _happenings(self, node: nodes.Happenings) -> Part:
        latest = node.items[-1][1] if node.items and self.stage <= 0 else ()
        return Words(inked(latest), is_flush=self.is_flush, rows=self._live_rows())

    def _headlines(self, node: nodes.Headlines) -> Part:
        lines = list(map(inked, node.items))
        return Bullets(lines, node.keys, HEADLINE_ROWS if self._is_in_a_pair or node.keys else 0)

    def _talk(self, node: nodes.Talk) -> Part:
        said = list(map(self.remark, node.remarks))
        return (
            Stack(*map(Quoted, said), is_flush=True)
            if node.is_whole
            else Latest(said, EXPLAINED_COLUMNS if self.frame.panel else WIDE - 2)
        )

    def _definitions(self, node: nodes.Definitions) -> Part:
        indent = 2 + max(node.size, *(width(words(term)) for term, _ in node.items))
        rows = (Definition(inked(term), inked(meaning), indent) for term, meaning in node.items)
        return Stack(*rows, is_flush=True)

    def _shareable(self, node: nodes.Shareable) -> Part:
        return Words(label("To share: ") + strong(node.text))

    def _figures(self, node: nodes.Figures) -> Part:
        longest = max(width(name) + width(str(shown)) + 2 for name, shown in node.items)
        return FigureList(node.items, max(33 if node.title else 28, longest), node.title)

    def _big_number(self, node: nodes.BigNumber) -> Part:
        forms = (self.gallery.heading(node.shown, font) for font in ("font", "font-narrow"))
        return FirstFit(*map(Fixed, forms), NOTHING)

    def _gauges(self, node: nodes.Gauges) -> Part:
        return GaugeRows(node)

    def _sheet(self, node: nodes.Sheet) -> Part:
        rows = Rows(node, self.frame.cursor.columns, 0 if node.total is None else self.rows_a_page)
        return Stack(Words(label(node.subtitle)), GAP, rows) if node.subtitle else rows

    def _chart(self, node: nodes.Chart) -> Part:
        from door.view.cells.charts import LineChart

        low, high = node.low, node.high
        scale = [format(one, node.form) for one in (high, (low + high) / 2, low)]
        shares = [(point - low) / (high - low) for point in node.points]
        marks = {at: marked(mark) for at, mark in reversed(node.marks)}
        size = (44, 6) if self.columns >= WIDE else (min(self.columns - 2, 50), 3)
        return Stack(LineChart(shares, scale, marks, size), Words(value(node.title)))

    def _bars(self, node: nodes.Bars) -> Part:
        from door.view.cells.charts import BarChart

        caption = Words(amber(node.title) + label(f"  highest {max(node.values)}"))
        bars = BarChart(node.values, WIDEST_MENU if self.columns >= WIDE else 33, 8)
        return Stack(caption, bars, is_flush=True)

    def _chances(self, node: nodes.Chances) -> Part:
        from door.view.cells.results import chance_line

        return Words(chance_line(node, self.columns))

    def _ranking(self, node: nodes.Ranking) -> Part:
        from door.view.cells.results import ranking

        return ranking(node)

    def _turn_by_turn(self, node: nodes.TurnByTurn) -> Part:
        from door.view.cells.results import SideBySide

        return Stack(SideBySide(node), Words(inked(node.legend)), Words(label(node.verdict)))

    def _outcome(self, node: nodes.Outcome) -> Part:
        from door.view.cells.results import with_emblem

        return with_emblem(self.gallery, self.stack(node.nodes), is_happy=node.is_happy)

    def _art(self, node: nodes.Art) -> Part:
        names = [name for name in (node.name, f"{node.name}-narrow") if name in pieces()]
        forms = (
            Fixed(
                self.gallery.picture(name, node.frame)
                if self.has_art
                else blank(*pieces()[name][1:3])
            )
            for name in names
        )
        title = Heading(self.gallery, node.title) if node.title and self.has_art else NOTHING
        return FirstFit(*forms, title)

    def _dice(self, node: nodes.Dice) -> Part:
        if not node.tray:
            throw = Throw(self.gallery, node, self.stage, is_slow=self.is_slow)
            return Last(FirstFit(throw, NOTHING))  # Outside a board, they are ornament.
        if self.is_slow and not self.is_close_up and f"{node.art}-slow" in pieces():
            return SlowTray(self.gallery, node)
        return Tray(self.gallery, node, self.stage, is_close_up=self.is_close_up)

    def _game_table(self, node: nodes.GameTable) -> Part:
        from door.view.cells.seats import TableScene

        self.is_close_up = node.camera == nodes.CLOSE_UP
        inside = [*self.spaced(node.inside), GAP, Words(inked(node.status), rows=self._live_rows())]
        return TableScene(self.gallery, node, self.columns, self.steam).around(inside)

    def _board(self, node: nodes.Board) -> Part:
        self.is_flush = True
        below = [self.part(one) for one in node.below]
        self.is_flush = False
        return _Board(Throw(self.gallery, node.dice, self.stage, is_slow=self.is_slow), below)

    def _menu(self, node: nodes.Menu) -> Part:
        every = [one for one in self.frame.bindings if one.menu]
        items = [one for one in every if one.menu == node.name]
        is_alone = len(items) == len(every) and not self.frame.panel
        if node.is_explained:
            room = min(EXPLAINED_COLUMNS, self.columns - 8)
            return Stack(*(self._explained(item, room) for item in items), is_flush=True)
        if node.is_minor:
            half = -(-len(items) // 2)
            halves = (
                MenuRows(some, self.lit, MENU_COLUMNS // 2) for some in (items[:half], items[half:])
            )
            rows: Part = Beside(*halves, gap=1, is_flush=True)
        else:
            least = MENU_COLUMNS if self._is_in_a_pair or is_alone else WIDEST_MENU
            rows = MenuRows(items, self.lit, 34 if self.frame.panel else least, is_airy=is_alone)
        if self.frame.panel or not items or items[-1] is not every[-1]:
            return rows
        explained = next((one.help for one in every if one.key == self.lit), "")
        why = Words(label(explained), rows=self._live_rows())
        return Stack(rows, Last(FirstFit(Stack(BLANK_ROW, why), NOTHING)))

    def _explained(self, item: Binding, room: int) -> Part:
        why = Beside(
            Fixed(blank(3, 1)), Limited(room - 4, Words(label(item.help), is_flush=True)), gap=1
        )
        return Stack(
            MenuRows([item], self.lit, room), why if item.help else NOTHING, GAP, is_flush=True
        )

    def _prompt(self, node: nodes.Prompt) -> Part:
        field = self.frame.field
        if not (field and field.suggestions):
            return Limited(FIELD_COLUMNS, self.field())
        room = min(FIELD_COLUMNS - 2, self.columns - 6)
        rows = [
            Fixed(
                lettering(
                    (marked if name == self.typed else strong)(
                        pad(f" {shorten(name, room - 2)}", room)
                    )
                ),
                f"{SUGGESTION} {at}",
            )
            for at, name in enumerate(field.suggestions)
        ]
        heading = Words(ruled(field.suggestions_title, room))
        lists = (Stack(heading, *rows[:most]) for most in (len(rows), 4))
        return Stack(Limited(FIELD_COLUMNS, self.field()), GAP, FirstFit(*lists, NOTHING))

    def heading(self, title: str) -> Part:
        room = SIDE_COLUMNS if self._is_in_a_pair else min(WIDEST_MENU, self.columns - 2)
        return Words(ruled(title, room))

    def _section(self, node: nodes.Section) -> Part:
        return Stack(self.heading(node.title), *self.spaced(node.nodes), is_flush=self.is_flush)

    def _pair(self, node: nodes.Pair) -> Part:
        if self.columns < WIDE:
            return self.stack(unpaired(node))
        self._is_in_a_pair = True
        first, second = self.stack(node.first), self.stack(node.second)
        self._is_in_a_pair = False
        is_menu, is_art = (
            isinstance(node.first[0], nodes.Menu),
            isinstance(node.second[0], nodes.Art),
        )
        return Beside(
            Limited(MENU_COLUMNS + (0 if is_menu else 7), first),
            Limited(SIDE_COLUMNS, second),
            gap=3,
            is_flush=not is_art,
        )


def _runs_on(above: Node, node: Node) -> bool:
    if isinstance(above, nodes.Art):  # A picture has a margin of its own.
        return isinstance(node, nodes.Pair) or (
            isinstance(node, nodes.Paragraph) and node.is_optional
        )
    return isinstance(above, _WORDS) and isinstance(node, _WORDS)


def unpaired(pair: nodes.Pair) -> list[Node]:
    """On a narrow screen: one above the other, without the second's ornament or heading."""
    second: list[Node] = []
    for node in pair.second:
        if isinstance(node, nodes.Section):
            second += node.nodes
        elif not isinstance(node, nodes.Art):
            second.append(node)
    pressing = [
        node for node in second if pair.is_second_pressing and isinstance(node, nodes.Headlines)
    ]
    return [
        *pressing,
        *pair.first,
        *(node for node in second if not any(node is one for one in pressing)),
    ]


class _Board(Part):
    """Dice above their figures. It is drawn for every roll, so each part is measured only once."""

    claim = Claim.ART

    def __init__(self, dice: Part, below: Sequence[Part]) -> None:
        self._dice, self._below = dice, below

    def fit(self, columns: int, rows: int) -> Box:
        room = min(BOARD_COLUMNS, columns - 2)
        boxes = [part.fit(room, rows and 2) for part in self._below]  # Room for words that change.
        figures = sum([box.height for box in boxes])
        dice = self._dice.fit(columns, rows - figures - 1)
        spare, width = rows - figures - 1 - dice.height, max(room, dice.width)
        gap = int(spare >= len(boxes) - 1)
        y = max(0, min(3, spare - gap * (len(boxes) - 1)))
        placed = [(width // 2 - dice.width // 2, y, dice)]
        y += dice.height + 1
        for box in boxes:
            placed.append((width // 2 - room // 2, y, box))
            y += box.height + gap
        return Box.holding(width, y - gap, placed)


class _Typing(Part):
    def __init__(self, prompt: str, typed: str) -> None:
        self._prompt, self._typed = prompt, typed

    def fit(self, columns: int, rows: int) -> Box:
        """Long typing scrolls, so that its end is in sight."""
        columns = min(WIDE, columns) - 2
        prompt, tail = lettering(label(f"{self._prompt} ")), self._typed[-columns:]
        while tail and prompt.width + width(tail) >= columns:
            tail = tail[1:]
        typed = lettering(strong(tail))
        layers = [(0, 0, prompt), (prompt.width, 0, typed)]
        return Box(columns, 1, layers, cursor=(prompt.width + typed.width, 0))


_DRAWN: dict[type, Callable[[Drawing, Any], Part]] = {
    nodes.Title: Drawing._title,
    nodes.Paragraph: Drawing._paragraph,
    nodes.Happenings: Drawing._happenings,
    nodes.Headlines: Drawing._headlines,
    nodes.Talk: Drawing._talk,
    nodes.Definitions: Drawing._definitions,
    nodes.Shareable: Drawing._shareable,
    nodes.Figures: Drawing._figures,
    nodes.BigNumber: Drawing._big_number,
    nodes.Gauges: Drawing._gauges,
    nodes.Sheet: Drawing._sheet,
    nodes.Chart: Drawing._chart,
    nodes.Bars: Drawing._bars,
    nodes.Chances: Drawing._chances,
    nodes.Ranking: Drawing._ranking,
    nodes.TurnByTurn: Drawing._turn_by_turn,
    nodes.Art: Drawing._art,
    nodes.Dice: Drawing._dice,
    nodes.GameTable: Drawing._game_table,
    nodes.Board: Drawing._board,
    nodes.Menu: Drawing._menu,
    nodes.Prompt: Drawing._prompt,
    nodes.Section: Drawing._section,
    nodes.Pair: Drawing._pair,
    nodes.Outcome: Drawing._outcome,
}
