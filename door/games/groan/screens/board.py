"""A game of Groan as a picture: the dice, the two buckets and the turns."""

from functools import lru_cache

from door.games.groan.screens import words
from door.matches.match import Match
from door.term.canvas import Canvas
from door.term.cells import Picture, lettering
from door.ui.kit.gallery import EIGHT_SIDED_DICE, Gallery, Piece
from door.ui.kit.theme import Role, amber, faint, label, loss, strong, value

DICE_LEFT, DICE_TOP, DICE_PITCH = 3, 2, 25
UNROLLED = (9, 9, 9)  # The sheet of dice goes on past the eight faces, to these:
TUMBLE = ((10, 11, 10), (11, 10, 11))
GAUGE_CELLS = 44
POINTS_A_CELL = 8


def draw(
    canvas: Canvas,
    gallery: Gallery,
    match: Match,
    tumble: tuple[int, ...] = (),
    moment: Piece | None = None,
) -> None:
    state = match.state
    if moment:
        canvas.put(DICE_LEFT, DICE_TOP, gallery.picture(moment))
    else:
        for place, face in enumerate(tumble or state.dice or UNROLLED):
            die = gallery.picture(EIGHT_SIDED_DICE, face - 1)
            canvas.put(DICE_LEFT + place * DICE_PITCH, DICE_TOP, die)
    if not tumble:
        canvas.write(5, 14, words.last_move(match))
    scale = POINTS_A_CELL * (1 + max(state.current, state.saved) // (POINTS_A_CELL * GAUGE_CELLS))
    canvas.put(5, 16, _points("Current Points", state.current, scale, amber))
    canvas.put(5, 17, _points("Hi-Score Points", state.saved, scale, value))
    canvas.put(5, 18, _turns(state.turns_left, match.options["turns"]))
    canvas.write(5, 20, words.risk(state.turns_left))


@lru_cache(maxsize=2048)
def _points(name: str, points: int, scale: int, role: Role) -> Picture:
    cells = -(-points // scale)
    gauge = role("■" * cells) + faint("·" * (GAUGE_CELLS - cells))
    return lettering(label(f"{name:<16}") + value(f"{points:>6}   ") + gauge)


@lru_cache(maxsize=256)
def _turns(left: int, turns: int) -> Picture:
    lamps = min(turns, GAUGE_CELLS // 2)
    lit = -(-left * lamps // turns)
    number = (loss if left <= 1 else strong)(f"{left:>6}   ")
    gauge = strong("■ " * lit) + faint("· " * (lamps - lit))
    return lettering(label(f"{'Turns Left':<16}") + number + gauge)
