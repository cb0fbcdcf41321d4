"""The views of a table: before the game, three of it in progress, and the winner's."""

from functools import lru_cache, partial

from door.games.zilch import SEATS
from door.games.zilch.screens import seats, words
from door.games.zilch.screens.dice import DiceRow
from door.games.zilch.screens.scene import Scene
from door.games.zilch.screens.seats import LIST_COLUMNS, SEATS_A_SIDE, SeatList, Side
from door.term.cells import Picture, Text
from door.text import counted
from door.ui import match_words
from door.ui.kit.gallery import Gallery, Piece
from door.ui.kit.layout import (
    GAP,
    NARROW,
    NOTHING,
    WIDE,
    Art,
    Beside,
    Box,
    FirstFit,
    Part,
    Stack,
)
from door.ui.kit.parts import Framed, Heading, Latest, Words
from door.ui.kit.sheet import Column, Rows, Sheet
from door.ui.kit.theme import amber, label, marked, marked_value, strong, value
from door.ui.podium import podium

TABLE = Piece("table", 79, 10)
_SCORE_COLUMNS = (
    Column("Player", 22, strong, is_pinned=True),
    Column("Score", 6, value, is_number=True, is_pinned=True),
    Column("Best turn", 9, is_number=True),
    Column("", 20),
)


def waiting_room(scene: Scene) -> Part:
    match, lines = scene.match, _lines(scene)
    inside = Stack(
        Words(scene.latest(), rows=1),
        GAP,
        FirstFit(Heading(scene.gallery, "Zilch"), NOTHING),
        GAP,
        Words(label(waiting_advice(scene)), rows=lines),
    )
    table = _table(scene, inside, marked(f" Table {match.table or 'closed'} "))
    return Stack(_seated(scene, list(range(SEATS)), table), _talk(scene))


def whole_table(scene: Scene) -> Part:
    inside = Stack(*_play(scene, DiceRow(scene)))
    table = _table(scene, inside, scene.turn_plaque())
    return Stack(_seated(scene, list(scene.match.seats), table), _talk(scene))


def close_up(scene: Scene) -> Part:
    current = scene.state.current
    player = Beside(Art(seats.figure(scene, current)), Art(seats.tea(scene)), gap=1)
    score = Words(label("Score ") + seats.score_and_marks(scene.state.tallies[current]))
    who = Stack(Words(scene.turn_plaque()), score, Words(amber(words.goal(scene.match))))
    above = Beside(player, who) if scene.columns >= NARROW else FirstFit(Stack(player, who), who)
    return Stack(GAP, above, GAP, *_play(scene, DiceRow(scene, is_close_up=True)), _talk(scene))


def score_sheet(scene: Scene) -> Part:
    state, places = scene.state, list(scene.match.seats)
    rows = [
        (scene.match.seats[place].name, tally.score, tally.best_turn, words.notes(tally))
        for place, tally in state.tallies.items()
    ]
    sheet = Sheet("", "", _SCORE_COLUMNS, rows, marked_row=places.index(state.current))
    status = scene.turn_plaque() + label(" ") + amber(words.goal(scene.match))
    scores = FirstFit(Rows(sheet), SeatList(scene, places, scene.columns // LIST_COLUMNS))
    return Stack(scores, GAP, Words(status), *_play(scene, DiceRow(scene)), _talk(scene))


def winners(scene: Scene) -> Part:
    match, state = scene.match, scene.state
    title = "You win!" if scene.place in (state.winners or ()) else "Game over"
    notes = {place: words.absence(tally) for place, tally in state.tallies.items()}
    return Stack(
        GAP,
        Heading(scene.gallery, title),
        GAP,
        Words(value(match_words.verdict(match))),
        Words(scene.latest()),
        GAP,
        podium(
            scene.gallery, match, {at: notes[at] for at in notes if not match.seats[at].has_won}
        ),
        GAP,
        Words(match_words.placing(scene.placing)),
        _talk(scene) if scene.talk else NOTHING,
    )


def waiting_advice(scene: Scene) -> str:
    seated = len(scene.match.seats)
    if not seated:
        return "Everybody has left this table."
    if seated < 2:
        return "Waiting for players. Every node has been told."
    return f"{counted(seated, 'player')} seated. Any of you can press S to start."


CAMERAS = {"whole table": whole_table, "dice close-up": close_up, "score sheet": score_sheet}


def _play(scene: Scene, dice: Part) -> list[Part]:
    lines = _lines(scene)
    status = words.turn_status(scene.state, scene.place)
    return [Words(scene.latest(), rows=lines), GAP, dice, GAP, Words(status, rows=lines)]


def _lines(scene: Scene) -> int:
    """To hold free for a sentence."""
    return 1 if scene.columns >= WIDE else 2


def _talk(scene: Scene) -> Part:
    return Latest([line for _, line in scene.talk], WIDE - 2)


def _seated(scene: Scene, places: list[int], table: Part) -> Part:
    """Play goes clockwise: along the top, and back along the bottom."""
    across = min(SEATS_A_SIDE, (scene.columns + 1) // seats.SEAT_COLUMNS)
    on_top = len(places) if len(places) <= across else -(-len(places) // 2)
    top, bottom = places[:on_top], places[: on_top - 1 : -1]
    is_roomy = scene.state is not None  # A game in play gives up its figures before its elbow room.
    sides = [
        Stack(
            Side(scene, top, has_figures=has_figures),
            _Roomy(table) if is_roomy and bottom and has_figures else table,
            Side(scene, bottom, has_figures=has_figures),
        )
        for has_figures in (True, False)
    ]
    most_across = min(3, (scene.columns + 1) // LIST_COLUMNS)
    lists = [Stack(SeatList(scene, places, count), table) for count in (1, most_across)]
    return FirstFit(*sides, *lists[len(places) > SEATS_A_SIDE :], table)


class _Roomy(Part):
    def __init__(self, table: Part) -> None:
        self._table = table

    def fit(self, columns: int, rows: int) -> Box:
        return self._table.fit(columns, TABLE.height + 2)


def _table(scene: Scene, inside: Part, plaque: Text) -> Part:
    has_ends = scene.columns >= NARROW
    rim = partial(_rim, scene.gallery, has_ends)
    goal = marked_value(f" {words.goal(scene.match)} ")
    return Framed(inside, rim, 3 * has_ends, (plaque, goal), TABLE.width)


@lru_cache(maxsize=32)
def _rim(gallery: Gallery, has_ends: bool, width: int, height: int) -> Picture:
    """The table's art, with its middle stretched or squeezed. A narrow screen shows its sides."""
    rows = gallery.picture(TABLE).rows
    stretched = [*rows[:2], *(rows[2 + y % (len(rows) - 4)] for y in range(height - 4)), *rows[-2:]]
    if not has_ends:
        edge = (TABLE.width - width) // 2
        return Picture([row[edge : edge + width] for row in stretched])
    return Picture([row[: width // 2] + row[width // 2 - width :] for row in stretched])
