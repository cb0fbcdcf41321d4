"""How games came out: the order of finish, the chances on the way, and games side by side."""

from collections.abc import Sequence
from itertools import count, zip_longest
from math import ceil

from door.term.cells import Runs, columns
from door.text import pad, shorten, width
from door.view.art import Gallery
from door.view.cells.layout import (
    BLANK_ROW,
    NARROW,
    Beside,
    Box,
    FirstFit,
    Fixed,
    Limited,
    Part,
    Stack,
)
from door.view.cells.palette import amber, inked, label, marked, strong, value
from door.view.nodes import Chances, Finish, Ranking, TurnByTurn

GAUGE_COLUMNS = 20


def with_emblem(gallery: Gallery, part: Part, *, is_happy: bool) -> Part:
    name = "trophy" if is_happy else "long-face"
    large, small = (Fixed(gallery.picture(one)) for one in (name, f"{name}-narrow"))
    return FirstFit(_Unsqueezed(large, part, gap=6), Stack(small, BLANK_ROW, part), part)


class _Unsqueezed(Beside):
    """Comes out too wide rather than squeeze its parts, so that `FirstFit` tries another form."""

    def fit(self, columns: int, rows: int) -> Box:
        return super().fit(max(columns - 2, 72), rows)


def ranking(node: Ranking) -> Part:
    half = ceil(len(node.rows) / 2)
    if half <= 2:
        return _FinishingOrder(node.rows)
    brief = [row._replace(note="") for row in node.rows]
    halves = (Limited(19, _FinishingOrder(brief[at : at + half])) for at in (0, half))
    return FirstFit(_FinishingOrder(node.rows), Beside(*halves, gap=1, is_flush=True))


class _FinishingOrder(Part):
    def __init__(self, rows: Sequence[Finish]) -> None:
        self._rows = rows

    def fit(self, columns: int, rows: int) -> Box:
        figures = 2 + max(len(str(row.score)) for row in self._rows)
        notes = max(width(row.note) for row in self._rows) + 1
        longest_name = max(14, *(width(row.name) for row in self._rows))
        names = min(longest_name, columns - figures - notes - 2)
        lines = []
        for name, score, note, has_won in self._rows:
            inks = (marked, marked, value) if has_won else (strong, value, label)
            cells = (f" {pad(shorten(name, names), names)}", f"{score:>{figures}} ", f" {note}")
            lines.append(sum((ink(cell) for ink, cell in zip(inks, cells, strict=True)), ()))
        return Box.of_lines(names + figures + notes + 2, lines)


def chance_line(chances: Chances, room: int) -> Runs:
    """One row of the likeliest winners, in seat order. Two players get a gauge between them."""
    most = 2 if room < NARROW else (room - 20) // 15
    likeliest = sorted(chances.shares, key=lambda one: -one[1])[:most]
    shown = [one for one in chances.shares if one in likeliest][:most]
    title = "Estimate: " if chances.is_estimate else "To win: "
    names, gap = (room - len(title) - 2) // len(shown) - 7, label("  ")
    if len(chances.shares) == 2 and room >= NARROW:
        lit = round(GAUGE_COLUMNS * shown[0][1])
        gap += value("█" * lit) + amber("▒" * (GAUGE_COLUMNS - lit)) + gap
        names -= GAUGE_COLUMNS // 2 + 1
    first, *rest = (
        label(f"{shorten(name, names)} ") + value(f"{share:.0%}") for name, share in shown
    )
    return sum((gap + one for one in rest), label(title) + first)


class SideBySide(Part):
    """The turns run across, in as many bands as the width needs. Those that differ are lit."""

    def __init__(self, node: TurnByTurn) -> None:
        self._node = node

    def fit(self, room: int, rows: int) -> Box:
        games, names = self._node.games, 5 if room < NARROW else 8
        labels = [amber(pad("Turn", names))]
        labels += [strong(pad(shorten(name, names), names)) for name, _, _ in games]
        briefs = ([inked(turn.brief) for turn in turns] for _, turns, _ in games)
        grid = [
            _aligned((marked if number in self._node.parted else amber)(number), *cells)
            for number, cells in enumerate(zip_longest(*briefs, fillvalue=()), 1)
        ]
        totals = _aligned(amber("All"), *(strong(score) for _, _, score in games))
        for bands in count(1):
            across = ceil(len(grid) / bands) or 1
            *whole, last = [grid[at : at + across] for at in range(0, len(grid) or 1, across)]
            lines = [
                sum((column[row] for column in band), labels[row])
                for band in (*whole, [*last, totals])
                for row in range(len(labels))
            ]
            if (widest := max(map(columns, lines))) <= room or across == 1:
                break
        return Box.of_lines(widest, lines)


def _aligned(*cells: Runs) -> list[Runs]:
    pitch = 1 + max([2, *map(columns, cells)])
    return [label(" " * (pitch - columns(cell))) + cell for cell in cells]
