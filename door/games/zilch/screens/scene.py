"""A table as one caller sees it at one moment, and the pieces that every camera draws."""

from collections.abc import Sequence
from typing import NamedTuple

from door.games.zilch.rules import scoring
from door.games.zilch.rules.state import Tally, ZilchEvent, ZilchState
from door.games.zilch.screens import words
from door.matches.match import Match, Phase, Report
from door.scores.results import Placing
from door.term.canvas import Canvas
from door.term.cells import COLUMNS, Picture, Text
from door.ui.kit.gallery import Gallery, Piece
from door.ui.kit.theme import faint, hotkey, kept, loss, marked, marked_value, selected, value

LARGE_DICE = Piece("zilch-dice-large", 12, 6, across=6)
TABLE = Piece("table", 79, 10)
FIGURES = Piece("poses", 7, 3, across=11)
TEA = Piece("tea", 5, 3, across=3)
POSES = ("upright", "waving", "cheering", "thinking", "top hat", "crowned", "dozing", "cat")
ROBOT, AWAY, CHAIR = range(len(POSES), len(POSES) + 3)
ROLLED, SELECTED, KEPT, ZILCHED = range(4)  # The rows of a sheet of dice.
SEAT_KEYS = "1234567890-="


class Scene(NamedTuple):
    gallery: Gallery
    match: Match
    place: int | None  # None for a caller who is watching.
    reports: Sequence[Report]
    talk: Sequence[tuple[int, Text]] = ()
    seconds_left: int | None = None
    steam: int = 0
    tumble: int = 0  # 0 when the dice have landed.
    placing: Placing | None = None

    @property
    def state(self) -> ZilchState:
        state: ZilchState = self.match.state
        return state

    def figure(self, place: int) -> Picture:
        seat = self.match.seats.get(place)
        tally = self.state.tallies[place] if seat and self.state else Tally()
        if seat is None or tally.has_resigned:
            pose = CHAIR
        elif tally.is_standing or tally.is_dropped:
            pose = AWAY
        else:
            pose = ROBOT if seat.computer else seat.pose
        return self.gallery.picture(FIGURES, pose)

    def tea(self) -> Picture:
        return self.gallery.picture(TEA, self.steam % TEA.across)

    def has_the_dice(self, place: int) -> bool:
        return self.match.phase is Phase.PLAYING and place == self.state.current

    def turn_plaque(self) -> Text:
        clock = () if self.seconds_left is None else marked_value(f"{self.seconds_left:>3}s ")
        return marked(f" {words.whose_turn(self.match, self.place)} ") + clock

    def latest(self) -> Text:
        if not self.reports:
            return ()
        *earlier, last = list(self.reports)[-2:]
        was_late = any(one.event[:2] == (ZilchEvent.TIMED_OUT, last.event.place) for one in earlier)
        is_forced = was_late and last.event.kind in (ZilchEvent.BANKED, ZilchEvent.STOOD)
        said = self.match.game.screens.describe(self.match, last)
        return (loss("Out of time: ") if is_forced else ()) + said


def score_and_marks(tally: Tally) -> Text:
    return value(f"{'*' if tally.is_on_board else ' '}{tally.score} ") + loss("Z" * tally.zilches)


def draw_dice(canvas: Canvas, scene: Scene, sheet: Piece, top: int) -> None:
    """A selected die lifts by a row, and kept dice lie apart. Their keys go on the row below."""
    state = scene.state
    turn = state.turn if state.turn.dice else state.last_turn
    pitch = sheet.width + 1
    apart = min(6, COLUMNS + 1 - scoring.DICE * pitch) if turn.kept else 0
    left, below = (COLUMNS + 2 - scoring.DICE * pitch - apart) // 2, top + sheet.height + 1
    resting = ROLLED if scoring.keeps(turn.dice) or scene.tumble else ZILCHED
    is_mine = scene.place == state.current

    def die(colour: int, face: int) -> Picture:
        return scene.gallery.picture(sheet, colour * scoring.SIDES + face - 1)

    for position, face in enumerate(turn.dice):
        x, is_selected = left + position * pitch, position in turn.selected
        if scene.tumble:
            spun = (face + scene.tumble + position) % scoring.SIDES + 1
            canvas.put(x, top + (position + scene.tumble) % 2, die(ROLLED, spun))
        else:
            canvas.put(x, top + (not is_selected), die(SELECTED if is_selected else resting, face))
        if state.turn.dice:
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
