"""Cells to escape codes, using only those that every BBS terminal knows."""

from collections.abc import Sequence
from functools import cache

from door.term.cells import BLANK, BRIGHT, Cell, Style, ink_of, paper_of
from door.term.widths import most_cells
from door.text import SIMPLE, width

PLAIN_PEN = "\x1b[0m"
CLEAR = PLAIN_PEN + "\x1b[2J\x1b[H"
CLEAR_TO_BLACK = "\x1b[0;37;40m\x1b[2J\x1b[H"
SHOW_CURSOR = "\x1b[?25h"
HIDE_CURSOR = "\x1b[?25l"
MOUSE_ON = "\x1b[?1000h\x1b[?1006h"
MOUSE_OFF = "\x1b[?1006l\x1b[?1000l"
BELL = "\a"
NEWLINE = "\r\n"
# Up to this many unchanged cells are cheaper to write again than to step over.
SHORT_GAP = 3


def move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


@cache
def change_pen(old: Style | None, new: Style, can_dim: bool) -> str:
    """Names every colour, as a terminal's own defaults may be black on white."""
    is_bright = bool(new & BRIGHT)
    codes = []
    if old is None or is_bright != bool(old & BRIGHT):
        codes.append(1 if is_bright else 22 if can_dim else 0)
    if codes == [0]:
        old = None
    if old is None or ink_of(new) % BRIGHT != ink_of(old) % BRIGHT:
        codes.append(30 + ink_of(new) % BRIGHT)
    if old is None or paper_of(new) != paper_of(old):
        codes.append(40 + paper_of(new))
    return f"\x1b[{';'.join(map(str, codes))}m" if codes else ""


class Pen:
    """Writes cells, changing colour only when it must. A style of None is not known."""

    def __init__(self, style: Style | None = None, *, can_dim: bool = False) -> None:
        self.style = style
        self._can_dim = can_dim  # Old terminals can leave bright only by a full reset.
        self._out: list[str] = []

    def __str__(self) -> str:
        return "".join(self._out)

    def send(self, codes: str) -> None:
        self._out.append(codes)

    def write(self, cells: Sequence[Cell]) -> None:
        for cell in cells:
            char, look = cell
            if not self._suits(cell):
                self._out.append(change_pen(self.style, look, self._can_dim))
                self.style = look
            self._out.append(char)

    def end_line(self) -> None:
        """In plain colours, or a terminal that scrolls would fill the new row with the paper."""
        self._out.append(PLAIN_PEN + NEWLINE)
        self.style = None

    def overwrite(self, x: int, y: int, old: Sequence[Cell], new: Sequence[Cell]) -> None:
        """Turn one stretch of a row into another, sending only what differs."""
        written = None  # Where the cursor is, if that is known.
        disturbed_to = 0
        for index, (was, cell) in enumerate(zip(old, new, strict=True)):
            if (was == cell and index >= disturbed_to) or not cell[0]:
                continue
            if written is None:
                self.send(move_to(x + index, y))
            elif index > written:
                gap = new[written:index]
                if len(gap) <= SHORT_GAP and all(map(self._can_write_again, gap)):
                    self.write(gap)
                else:
                    self.send(f"\x1b[{len(gap)}C")
            if cell[0] in SIMPLE:
                self.write((cell,))
                written = index + 1
            else:
                self.write([(" ", cell[1])] * width(cell[0]))
                self.send(move_to(x + index, y))
                self.write((cell,))
                written, disturbed_to = None, max(disturbed_to, index + most_cells(cell[0]))

    def _can_write_again(self, cell: Cell) -> bool:
        return cell[0] in SIMPLE and self._suits(cell)

    def _suits(self, cell: Cell) -> bool:
        char, look = cell
        if char == " " and self.style is not None:
            return paper_of(look) == paper_of(self.style)
        return look == self.style


def without_trailing_blanks(row: Sequence[Cell]) -> Sequence[Cell]:
    end = len(row)
    while end and row[end - 1] == BLANK:
        end -= 1
    return row[:end]
