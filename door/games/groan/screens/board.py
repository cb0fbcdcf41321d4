"""A game of Groan as a picture: the dice, the two buckets and the turns.

It is drawn for every roll, so where things go is worked out once for each size of screen.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from door.games.groan.rules import Outcome
from door.games.groan.screens import words
from door.matches.match import Match
from door.term.canvas import Layer, blank
from door.term.cells import Picture, Text, lettering
from door.ui.kit.gallery import EIGHT_SIDED_DICE, NARROW_EIGHT_SIDED_DICE, SLOW_DICE, Gallery, Piece
from door.ui.kit.layout import GAP, WIDE, Art, Box, Claim, FirstFit, Gap, Part, Stack
from door.ui.kit.parts import wrapped
from door.ui.kit.theme import Role, amber, faint, label, loss, strong, value

UNROLLED = (9, 9, 9)  # The sheet of dice goes on past the eight faces, to these:
TUMBLE = ((10, 11, 10), (11, 10, 11))
MOMENTS: dict[str, str] = {
    Outcome.TRIPLE: "triple",
    Outcome.THREE_GROANS: "groans",
    Outcome.JACKPOT: "jackpot",
}
WIDEST_TEXT = 69
LABEL_COLUMNS = 15
FULL_GAUGE = 352  # Points. A larger score halves the scale, and so on.


class GroanBoard(Part):
    claim = Claim.ART

    def __init__(
        self,
        gallery: Gallery,
        match: Match,
        *,
        is_slow: bool = False,
        has_keyboard: bool = True,
        tumble: tuple[int, ...] = (),
        moment: str = "",
    ) -> None:
        """`is_slow` asks for the small dice, which take fewer bytes to change."""
        self._gallery, self._match, self._is_slow = gallery, match, is_slow
        self._tumble, self._moment = tumble, moment
        self._last_move = () if tumble else words.last_move(match, has_keyboard=has_keyboard)

    def fit(self, columns: int, rows: int) -> Box:
        size, dice, last_move, gauges, risk = _plan(columns, rows, self._is_slow)
        state, most = self._match.state, max(self._match.state.current, self._match.state.saved)
        digits = max(6, len(str(most)) + 1)
        cells, full = (
            gauges.width - LABEL_COLUMNS - digits - 2,
            FULL_GAUGE * (1 + most // FULL_GAUGE),
        )
        turns = _turns(state.turns_left, self._match.options["turns"], digits, cells)
        layers = [
            *self._dice(dice),
            *_written(self._last_move, last_move),
            (
                gauges.x,
                gauges.y,
                _points("Current Points", state.current, full, digits, cells, amber),
            ),
            (
                gauges.x,
                gauges.y + 1,
                _points("Hi-Score Points", state.saved, full, digits, cells, value),
            ),
            (gauges.x, gauges.y + 2, turns),
            *_written(words.risk(state.turns_left), risk),
        ]
        return Box(size.width, size.height, layers)

    def lines(self, columns: int) -> Iterable[str]:
        return [words.buckets(self._match.state)]

    def _dice(self, slot: "_Slot") -> list[Layer]:
        die = (
            EIGHT_SIDED_DICE if slot.height == EIGHT_SIDED_DICE.height else NARROW_EIGHT_SIDED_DICE
        )
        if self._is_slow:
            die = SLOW_DICE
        if self._moment:
            name = self._moment if die is EIGHT_SIDED_DICE else f"{self._moment}-narrow"
            return [(slot.x, slot.y, self._gallery.picture(Piece(name, slot.width, slot.height)))]
        return [
            (slot.x + place * (die.width + 2), slot.y, self._gallery.picture(die, face - 1))
            for place, face in enumerate(self._tumble or self._match.state.dice or UNROLLED)
        ]


class _Slot(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@lru_cache(maxsize=64)
def _plan(columns: int, rows: int, is_slow: bool) -> list[_Slot]:
    def room(width: int, height: int) -> Part:
        return Art(blank(width, height))

    sizes = [EIGHT_SIDED_DICE] * (not is_slow) + [NARROW_EIGHT_SIDED_DICE]
    text, lines = min(WIDEST_TEXT, columns - 2), 1 if columns >= WIDE else 2
    dice = FirstFit(*(room(3 * die.width + 4, die.height) for die in sizes))
    air = Gap(2, Claim.MORE)
    box = Stack(
        *(
            GAP,
            air,
            dice,
            Gap(least=1),
            room(text, lines),
            GAP,
            room(text, 3),
            GAP,
            room(text, lines),
        )
    ).fit(columns, rows)
    slots = [_Slot(x, y, picture.width, picture.height) for x, y, picture in box.layers]
    return [_Slot(0, 0, box.width, box.height), *slots]


@lru_cache(maxsize=2048)
def _written(text: Text, slot: _Slot) -> list[Layer]:
    return [
        (slot.x, y, lettering(line)) for y, line in enumerate(wrapped(text, slot.width), slot.y)
    ]


@lru_cache(maxsize=2048)
def _points(name: str, points: int, full: int, digits: int, cells: int, role: Role) -> Picture:
    lit = -(-points * cells // full)
    gauge = role("■" * lit) + faint("·" * (cells - lit))
    return lettering(label(f"{name:<{LABEL_COLUMNS}}") + value(f"{points:>{digits}}  ") + gauge)


@lru_cache(maxsize=256)
def _turns(left: int, turns: int, digits: int, cells: int) -> Picture:
    space = " " * (2 * turns <= cells)
    lamps = min(turns, cells)
    lit = -(-left * lamps // turns)
    number = (loss if left <= 1 else strong)(f"{left:>{digits}}  ")
    gauge = strong(f"■{space}" * lit) + faint(f"·{space}" * (lamps - lit))
    return lettering(label(f"{'Turns Left':<{LABEL_COLUMNS}}") + number + gauge)
