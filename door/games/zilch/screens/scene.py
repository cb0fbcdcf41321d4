"""A table as one caller sees it at one moment, and the pieces that every camera draws."""

from collections.abc import Sequence
from typing import NamedTuple

from door.games.zilch.rules import scoring
from door.games.zilch.rules.table import Deed, Happening, Phase, Seat, Table
from door.games.zilch.screens import words
from door.term.canvas import Canvas
from door.term.cells import COLUMNS, Picture, Text
from door.ui.kit import gallery
from door.ui.kit.gallery import Gallery, Piece
from door.ui.kit.theme import faint, hotkey, kept, loss, marked, marked_value, selected, value

POSES = ("upright", "waving", "cheering", "thinking", "top hat", "crowned", "dozing", "cat")
ROBOT, AWAY, CHAIR = range(len(POSES), len(POSES) + 3)
ROLLED, SELECTED, KEPT, ZILCHED = range(4)  # The rows of a sheet of dice.
SEAT_KEYS = "1234567890-="


class Scene(NamedTuple):
    gallery: Gallery
    table: Table
    number: int
    place: int | None  # None for a caller who is watching.
    happenings: Sequence[Happening]
    talk: Sequence[tuple[int, Text]]
    seconds_left: int | None
    steam: int
    tumble: int  # 0 when the dice have landed.
    record: Text  # Where a finished game leaves this caller.

    def figure(self, seat: Seat | None) -> Picture:
        if seat is None or seat.has_resigned:
            pose = CHAIR
        elif seat.is_standing or seat.is_dropped:
            pose = AWAY
        else:
            pose = seat.pose if seat.player else ROBOT
        return self.gallery.picture(gallery.POSES, pose)

    def tea(self) -> Picture:
        return self.gallery.picture(gallery.TEA, self.steam % gallery.TEA.across)

    def has_the_dice(self, place: int) -> bool:
        return self.table.is_under_way and place == self.table.current

    def turn_plaque(self) -> Text:
        clock = () if self.seconds_left is None else marked_value(f"{self.seconds_left:>3}s ")
        return marked(f" {words.whose_turn(self.table, self.place)} ") + clock

    def latest(self) -> Text:
        if not self.happenings:
            return ()
        *earlier, last = list(self.happenings)[-2:]
        was_late = any(one.deed is Deed.TIMED_OUT and one.name == last.name for one in earlier)
        is_forced = was_late and last.deed in (Deed.BANKED, Deed.STOOD)
        return (loss("Out of time: ") if is_forced else ()) + words.happened(last)


def score_and_marks(seat: Seat) -> Text:
    return value(f"{'*' if seat.is_on_board else ' '}{seat.score} ") + loss("Z" * seat.zilches)


def draw_dice(canvas: Canvas, scene: Scene, sheet: Piece, top: int) -> None:
    """A selected die lifts by a row, and kept dice lie apart. Their keys go on the row below."""
    table = scene.table
    turn = table.turn if table.turn.dice else table.last_turn
    pitch = sheet.width + 1
    apart = min(6, COLUMNS + 1 - scoring.DICE * pitch) if turn.kept else 0
    left, below = (COLUMNS + 2 - scoring.DICE * pitch - apart) // 2, top + sheet.height + 1
    resting = ROLLED if scoring.keeps(turn.dice) or scene.tumble else ZILCHED
    is_mine = scene.place == table.current and table.phase is Phase.PLAYING

    def die(colour: int, face: int) -> Picture:
        return scene.gallery.picture(sheet, colour * scoring.SIDES + face - 1)

    for position, face in enumerate(turn.dice):
        x, is_selected = left + position * pitch, position in turn.selected
        if scene.tumble:
            spun = (face + scene.tumble + position) % scoring.SIDES + 1
            canvas.put(x, top + (position + scene.tumble) % 2, die(ROLLED, spun))
        else:
            canvas.put(x, top + (not is_selected), die(SELECTED if is_selected else resting, face))
        if table.turn.dice:
            canvas.touchable(str(position + 1), x, top, sheet.width, sheet.height + 2)
            role = selected if is_selected else hotkey if is_mine else faint
            canvas.write(x + sheet.width // 2 - 1, below, role(position + 1))
    aside = left + len(turn.dice) * pitch + apart
    for position, face in enumerate(turn.kept):
        canvas.put(aside + position * pitch, top + 1, die(KEPT, face))
    if turn.kept:
        canvas.write_centred(below, kept("kept"), aside + len(turn.kept) * pitch // 2 - 1)


def draw_talk(canvas: Canvas, scene: Scene, first_row: int, *, rows: int) -> None:
    for y, (_, line) in enumerate(list(scene.talk)[-rows:], first_row):
        canvas.write(1, y, line)
