"""The players round the table, in three sizes: as figures, as name plates, and as a list."""

from collections.abc import Sequence
from math import ceil

from door.core.absence import Attendance
from door.games.zilch import SEATS
from door.games.zilch.computers import COMPUTERS
from door.games.zilch.rules.state import Tally
from door.games.zilch.screens import words
from door.games.zilch.screens.scene import Scene
from door.term.cells import Picture, Text, columns, lettering
from door.text import pad, shorten
from door.ui.kit.gallery import FIGURES, TEA
from door.ui.kit.layout import Box, Part
from door.ui.kit.theme import faint, hotkey, label, loss, marked, strong, value

POSES = ("upright", "waving", "cheering", "thinking", "top hat", "crowned", "dozing", "cat")
ROBOT, AWAY, CHAIR = range(len(POSES), len(POSES) + 3)
SEAT_KEYS = "1234567890-="
SEATS_A_SIDE = SEATS // 2
SEAT_COLUMNS = 13
WIDEST_SEAT = 22
LIST_COLUMNS = 19


def figure(scene: Scene, place: int) -> Picture:
    seat = scene.match.seats[place]
    attendance = scene.match.register.get(place, Attendance())
    if attendance.has_resigned or seat.is_pending:
        pose = CHAIR
    elif attendance.is_standing or seat.is_dropped:
        pose = AWAY
    else:
        pose = ROBOT if seat.computer else seat.pose
    return scene.gallery.picture(FIGURES, pose)


def tea(scene: Scene) -> Picture:
    return scene.gallery.picture(TEA, scene.steam % TEA.across)


def score_and_marks(tally: Tally) -> Text:
    if tally.has_resigned:
        return label("resigned")
    return value(f"{'*' if tally.is_on_board else ' '}{tally.score} ") + loss("Z" * tally.zilches)


class Side(Part):
    """One side of the table. It is too wide to fit, rather than crowd its seats."""

    def __init__(self, scene: Scene, places: Sequence[int], *, has_figures: bool) -> None:
        self._scene, self._places, self._top = scene, places, FIGURES.height * has_figures

    def fit(self, room: int, rows: int) -> Box:
        if not self._places:
            return Box()
        pitch = max(SEAT_COLUMNS, min(WIDEST_SEAT, room // len(self._places)))
        placed = [
            (at * pitch, 0, self._seat(place, pitch - 1)) for at, place in enumerate(self._places)
        ]
        return Box.holding(len(placed) * pitch - 1, self._top + 2, placed)

    def _seat(self, place: int, width: int) -> Box:
        scene, layers = self._scene, []
        if self._top and place in scene.match.seats:
            left = (width - (SEAT_COLUMNS - 2 if scene.has_the_dice(place) else FIGURES.width)) // 2
            layers.append((left, 0, figure(scene, place)))
            if scene.has_the_dice(place):
                layers.append((left + FIGURES.width, 0, tea(scene)))
        for y, text in enumerate(
            (_name(scene, place, width), _under_name(scene, place)), self._top
        ):
            layers.append(((width - columns(text)) // 2, y, lettering(text)))
        return Box(width, self._top + 2, layers).touching(_key(scene, place))


class SeatList(Part):
    """So many across, each on one line."""

    def __init__(self, scene: Scene, places: Sequence[int], across: int) -> None:
        self._scene, self._places, self._across = scene, places, across

    def fit(self, room: int, rows: int) -> Box:
        pitch = min(36, (room + 1) // self._across)
        down = ceil(len(self._places) / self._across)
        endings = {place: self._after_name(place) for place in self._places}
        after = max(map(columns, endings.values()))
        placed = []
        for at, place in enumerate(self._places):
            name = _name(self._scene, place, pitch - 1 - after)
            padding = pitch - 1 - after - columns(name) if self._scene.state else 0
            line = name + label(" " * padding) + endings[place]
            box = Box(pitch - 1, 1, [(0, 0, lettering(line))]).touching(_key(self._scene, place))
            placed.append((at // down * pitch, at % down, box))
        return Box.holding(self._across * pitch - 1, down, placed)

    def _after_name(self, place: int) -> Text:
        if self._scene.state is None:
            seat = self._scene.match.seats.get(place)
            return label(" ?" if seat and (seat.is_pending or seat.is_dropped) else "")
        tally = self._scene.state.tallies[place]
        digits = max(len(str(other.score)) for other in self._scene.state.tallies.values())
        score = f"{'*' * tally.is_on_board}{tally.score}".rjust(digits + 2)
        is_away = words.why_away(self._scene.match.register[place])
        return value(score) + (label("--") if is_away else loss(pad("Z" * tally.zilches, 2)))


def _key(scene: Scene, place: int) -> str:
    """While they wait, a click takes a vacant seat, or sends a computer away."""
    return SEAT_KEYS[place] if scene.state is None else ""


def _name(scene: Scene, place: int, room: int) -> Text:
    seat = scene.match.seats.get(place)
    if seat is None:
        return hotkey(SEAT_KEYS[place]) + label(" vacant")
    name = shorten(seat.name, room)
    if scene.has_the_dice(place):
        return marked(name)
    if place == scene.place:
        return strong(name)
    return label(name) if scene.state else value(name)


def _under_name(scene: Scene, place: int) -> Text:
    seat = scene.match.seats.get(place)
    if seat is None:
        return faint("─" * 8)
    if seat.is_pending:
        return label("asked" if scene.state else "invited")
    if scene.state:
        return score_and_marks(scene.state.tallies[place])
    if seat.is_dropped:
        return label("dropped")
    if seat.computer:
        return label(COMPUTERS[seat.computer].habit)
    return label("you" if place == scene.place else "")
