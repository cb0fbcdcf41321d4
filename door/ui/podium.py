"""How a match finished: the players in order, and a trophy where there is room for one."""

from collections.abc import Iterable, Mapping
from math import ceil

from door.matches.match import Match, Seat
from door.text import pad, shorten, width
from door.ui import match_words
from door.ui.kit import gallery
from door.ui.kit.gallery import Gallery
from door.ui.kit.layout import BLANK_ROW, Art, Beside, Box, FirstFit, Limited, Part, Stack
from door.ui.kit.theme import label, marked, marked_value, strong, value


def podium(
    art: Gallery,
    match: Match,
    notes: Mapping[int, str] | None = None,
    *,
    changes: Mapping[int, int],
) -> Part:
    """`notes` are by place, and `changes` of rating by player."""
    is_solo = match.game.most_seats == 1
    is_happy = any(seat.has_won or (is_solo and seat.score) for seat in match.seats.values())
    points = match.points()
    rows = []
    for place, seat in match_words.finishing_order(match):
        note = _note(seat, (notes or {}).get(place, ""), changes.get(seat.player_id or 0))
        rows.append((seat, points[place], note))
    half = ceil(len(rows) / 2)
    without_notes = [(seat, score, "") for seat, score, _ in rows]
    halves = (Limited(19, _Order(without_notes[at : at + half])) for at in (0, half))
    doubled = [Beside(*halves, gap=1, is_flush=True)] if half > 2 else []
    return FirstFit(with_emblem(art, _Order(rows), is_happy=is_happy), *doubled)


def with_emblem(art: Gallery, part: Part, *, is_happy: bool) -> Part:
    if is_happy:
        large, small = art.picture(gallery.TROPHY), art.picture(gallery.NARROW_TROPHY)
    else:
        large = art.picture(gallery.EIGHT_SIDED_DICE, gallery.SAD_FACE)
        small = art.picture(gallery.NARROW_EIGHT_SIDED_DICE, gallery.SAD_FACE)
    return FirstFit(
        _Unsqueezed(Art(large), part, gap=6), Stack(BLANK_ROW, Art(small), BLANK_ROW, part), part
    )


class _Unsqueezed(Beside):
    """Too wide to fit, rather than squeeze what stands beside the emblem."""

    def fit(self, columns: int, rows: int) -> Box:
        return super().fit(max(columns - 2, 72), rows)


class _Order(Part):
    def __init__(self, rows: list[tuple[Seat, int, str]]) -> None:
        self._rows = rows

    def fit(self, columns: int, rows: int) -> Box:
        figures = 2 + max(len(str(points)) for _, points, _ in self._rows)
        notes = max(width(note) for _, _, note in self._rows) + 1
        longest = max(14, *(width(seat.name) for seat, _, _ in self._rows))
        names = min(longest, columns - figures - notes - 2)
        lines = []
        for seat, points, note in self._rows:
            name, score = f" {pad(shorten(seat.name, names), names)}", f"{points:>{figures}} "
            if seat.has_won:
                lines.append(marked(name) + marked_value(score) + value(f" {note}"))
            else:
                lines.append(strong(name) + value(score) + label(f" {note}"))
        return Box.of_lines(names + figures + notes + 2, lines)

    def lines(self, columns: int) -> Iterable[str]:
        return (f"  {seat.name} {points} {note}".rstrip() for seat, points, note in self._rows)


def _note(seat: Seat, otherwise: str, change: int | None) -> str:
    note = "winner" if seat.has_won else "resigned" if seat.has_resigned else otherwise
    return note if change is None else f"{change:+} {note}".rstrip()
