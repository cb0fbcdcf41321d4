"""Players round a table, through each of the three cameras, in the fullest form that fits."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import ceil

from door.term.cells import Picture, Runs, columns, lettering
from door.text import pad, shorten
from door.view.art import Gallery, pieces
from door.view.cells.layout import (
    GAP,
    NARROW,
    NOTHING,
    PADDING,
    WIDE,
    Beside,
    Box,
    FirstFit,
    Fixed,
    Limited,
    Part,
    Stack,
)
from door.view.cells.palette import (
    amber,
    faint,
    hotkey,
    label,
    loss,
    marked,
    strong,
    value,
)
from door.view.cells.parts import Framed, Words
from door.view.cells.sheets import Rows
from door.view.nodes import CLOSE_UP, SCORE_SHEET, Column, GameTable, Seat, Sheet
from door.view.text import Role

SEATS_A_SIDE = 6
SEAT_COLUMNS, WIDEST_SEAT, LIST_COLUMNS = 13, 22, 19
FIGURE_COLUMNS, FIGURE_ROWS = 7, 3
TABLE_ROWS = 10
_SCORE_COLUMNS = (
    Column("Player", 22, Role.NAME, is_pinned=True),
    Column("Score", 6, Role.VALUE, is_number=True, is_pinned=True),
    Column("Best turn", 9, is_number=True),
    Column("", 20),
)


class TableScene:
    """`steam` is the frame of the cup of tea that stands by whoever has the turn."""

    def __init__(self, gallery: Gallery, table: GameTable, room: int, steam: int) -> None:
        self.gallery, self.table, self._room, self._steam = gallery, table, room, steam
        self.has_begun = bool(table.turn_number)

    def around(self, inside: Sequence[Part]) -> Part:
        if self.table.camera == CLOSE_UP:
            return self._close_up(inside)
        if self.table.camera == SCORE_SHEET:
            return self._score_sheet(inside)
        padded = Stack(PADDING, *inside, PADDING)
        has_ends = self._room >= NARROW
        plaques = (self._plaque(), marked(f" {self.table.goal} ") if self.table.goal else ())
        inset = 3 if has_ends else 0
        table = Framed(padded, partial(_rim, self.gallery, has_ends), inset, plaques, WIDE)
        return self._seated(
            table, Stack(Words(self._plaque()), padded) if self.has_begun else padded
        )

    def tea(self) -> Picture:
        return self.gallery.picture("tea", self._steam % pieces()["tea"].across)

    def _plaque(self) -> Runs:
        clock = marked(f"{self.table.clock:>4} ") if self.table.clock else ()
        return marked(f" {self.table.turn} ") + clock

    def _close_up(self, inside: Sequence[Part]) -> Part:
        seat = next(seat for seat in self.table.seats if seat.has_turn)
        player = Beside(Fixed(self.gallery.picture("poses", seat.pose)), Fixed(self.tea()), gap=1)
        score = Words(label("Score ") + _score_and_marks(seat))
        who = Stack(Words(self._plaque()), score, Words(amber(self.table.goal)))
        above = Beside(player, who) if self._room >= NARROW else FirstFit(Stack(player, who), who)
        return Stack(GAP, above, GAP, *inside)

    def _score_sheet(self, inside: Sequence[Part]) -> Part:
        seats = self.table.seats
        rows = [(seat.name, seat.score, seat.best_turn, seat.notes) for seat in seats]
        current, half = [seat.has_turn for seat in seats].index(True), ceil(len(rows) / 2)

        def sheet(first: int, count: int) -> Part:
            return Rows(
                Sheet("", "", _SCORE_COLUMNS, rows[first : first + count], "", current - first)
            )

        forms = [sheet(0, len(rows))]
        status = self._plaque()
        if self._room >= WIDE:
            halves = (Limited(WIDE // 2, sheet(first, half)) for first in (0, half))
            forms.append(Beside(*halves, gap=1, is_flush=True))
            status += label("  ") + amber(self.table.goal)
        scores = FirstFit(*forms, _SeatList(self, (self._room + 1) // LIST_COLUMNS), NOTHING)
        return Stack(PADDING, scores, GAP, Words(status), *inside)

    def _seated(self, table: Part, bare: Part) -> Part:
        """`bare` is the table with no rim. Play goes along the top, and back along the bottom."""
        seats = self.table.seats
        across = min(SEATS_A_SIDE, (self._room + 1) // SEAT_COLUMNS)
        on_top = len(seats) if len(seats) <= across else ceil(len(seats) / 2)
        top, bottom = seats[:on_top], seats[on_top:][::-1]
        sides = [
            Stack(
                NOTHING if has_figures else PADDING,
                _Side(self, top, has_figures=has_figures),
                # A game in play gives up its figures before its elbow room.
                _Roomy(table) if self.has_begun and bottom and has_figures else table,
                _Side(self, bottom, has_figures=has_figures),
            )
            for has_figures in (True, False)
        ]
        most_across = min(3, (self._room + 1) // LIST_COLUMNS)
        widths = (1, most_across) if len(seats) <= SEATS_A_SIDE else (most_across,)
        lists = [Stack(PADDING, _SeatList(self, count), table) for count in widths]
        return FirstFit(*sides, *lists, Stack(_SeatList(self, most_across), bare), bare)


class _Roomy(Part):
    """A table at its full height, however few rows it is offered."""

    def __init__(self, table: Part) -> None:
        self._table = table

    def fit(self, columns: int, rows: int) -> Box:
        return self._table.fit(columns, TABLE_ROWS + 2)


class _Side(Part):
    """One side of the table. It is too wide to fit, rather than crowd its seats."""

    def __init__(self, scene: TableScene, seats: Sequence[Seat], *, has_figures: bool) -> None:
        self._scene, self._seats, self._top = scene, seats, FIGURE_ROWS if has_figures else 0

    def fit(self, room: int, rows: int) -> Box:
        if not self._seats:
            return Box()
        pitch = max(SEAT_COLUMNS, min(WIDEST_SEAT, room // len(self._seats)))
        placed = [(at * pitch, 0, self._seat(one, pitch - 1)) for at, one in enumerate(self._seats)]
        return Box.holding(len(placed) * pitch - 1, self._top + 2, placed)

    def _seat(self, seat: Seat, width: int) -> Box:
        layers = []
        if self._top and seat.name:
            left = (width - (SEAT_COLUMNS - 2 if seat.has_turn else FIGURE_COLUMNS)) // 2
            layers.append((left, 0, self._scene.gallery.picture("poses", seat.pose)))
            if seat.has_turn:
                layers.append((left + FIGURE_COLUMNS, 0, self._scene.tea()))
        for y, text in enumerate((_name(seat, width), _under_name(seat)), self._top):
            layers.append(((width - columns(text)) // 2, y, lettering(text)))
        return Box(width, self._top + 2, layers).touching(seat.key)


class _SeatList(Part):
    """So many across, each on one line."""

    def __init__(self, scene: TableScene, across: int) -> None:
        self._seats, self._has_begun, self._across = scene.table.seats, scene.has_begun, across

    def fit(self, room: int, rows: int) -> Box:
        pitch = min(36, (room + 1) // self._across)
        down = ceil(len(self._seats) / self._across)
        endings = list(map(self._after_name, self._seats))
        after, placed = max([0, *map(columns, endings)]), []
        for at, (seat, ending) in enumerate(zip(self._seats, endings, strict=True)):
            name = _name(seat, pitch - 1 - after)
            padding = pitch - 1 - after - columns(name) if self._has_begun else 0
            line = lettering(name + label(" " * padding) + ending)
            placed.append(
                (
                    at // down * pitch,
                    at % down,
                    Box(pitch - 1, 1, [(0, 0, line)]).touching(seat.key),
                )
            )
        return Box.holding(self._across * pitch - 1, down, placed)

    def _after_name(self, seat: Seat) -> Runs:
        if not self._has_begun:
            return label(" ?" if seat.status else "")
        digits = max(len(str(other.score)) for other in self._seats)
        score = f"{'*' if seat.is_starred else ''}{seat.score or 0}".rjust(digits + 2)
        return value(score) + (label("--") if seat.status else loss(pad(seat.strikes, 2)))


def _score_and_marks(seat: Seat) -> Runs:
    return value(f"{'*' if seat.is_starred else ' '}{seat.score} ") + loss(seat.strikes)


def _name(seat: Seat, room: int) -> Runs:
    if not seat.name:
        return hotkey(seat.key) + label(" vacant")
    ink = value if seat.score is None else label
    if seat.has_turn:
        ink = marked
    elif seat.is_own:
        ink = strong
    return ink(shorten(seat.name, room))


def _under_name(seat: Seat) -> Runs:
    if not seat.name:
        return faint("─" * 8)
    if seat.score is None:
        return label(seat.status or seat.notes)
    return _score_and_marks(seat)


@lru_cache(maxsize=32)
def _rim(gallery: Gallery, has_ends: bool, width: int, height: int) -> Picture:
    """The table's art, with its middle stretched or squeezed. A narrow screen shows its sides."""
    rows = gallery.picture("table").rows
    stretched = [*rows[:2], *(rows[2 + y % (len(rows) - 4)] for y in range(height - 4)), *rows[-2:]]
    if not has_ends:
        edge = (WIDE - width) // 2
        return Picture([row[edge : edge + width] for row in stretched])
    return Picture([row[: width // 2] + row[width // 2 - width :] for row in stretched])
