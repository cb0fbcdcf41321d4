"""The views of a table: before the game, three of it in progress, and the winner's."""

from functools import lru_cache, partial
from math import ceil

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
    MARGIN,
    NARROW,
    NOTHING,
    PADDING,
    WIDE,
    Art,
    Beside,
    Box,
    FirstFit,
    Limited,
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
    match, lines = scene.match, _sentence_rows(scene)
    inside = Stack(
        PADDING,
        Words(scene.latest(), rows=1),
        GAP,
        FirstFit(Heading(scene.gallery, "Zilch"), NOTHING),
        GAP,
        Words(label(waiting_advice(scene)), rows=lines),
        Words(amber(terms(scene))),
        PADDING,
    )
    table = _table(scene, inside, marked(f" Table {match.table or 'closed'} "))
    return Stack(_seated(scene, list(range(SEATS)), table, inside), _talk(scene))


def whole_table(scene: Scene) -> Part:
    inside = Stack(PADDING, *_play(scene, DiceRow(scene)), PADDING)
    table = _table(scene, inside, scene.turn_plaque())
    bare = Stack(Words(scene.turn_plaque()), inside)
    return Stack(_seated(scene, list(scene.match.seats), table, bare), _talk(scene))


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
        (
            scene.match.seats[place].name,
            tally.score,
            tally.best_turn,
            words.notes(scene.match, place),
        )
        for place, tally in state.tallies.items()
    ]
    current, half = places.index(state.current), ceil(len(rows) / 2)
    left, right = (
        Limited(
            WIDE // 2, Rows(Sheet("", "", _SCORE_COLUMNS, rows[at : at + half], "", current - at))
        )
        for at in (0, half)
    )
    scores = FirstFit(
        Rows(Sheet("", "", _SCORE_COLUMNS, rows, marked_row=current)),
        *[Beside(left, right, gap=1, is_flush=True)] * (scene.columns >= WIDE),
        SeatList(scene, places, (scene.columns + 1) // LIST_COLUMNS),
        NOTHING,
    )
    status = scene.turn_plaque()
    if scene.columns >= WIDE:
        status += label("  ") + amber(words.goal(scene.match))
    return Stack(PADDING, scores, GAP, Words(status), *_play(scene, DiceRow(scene)), _talk(scene))


def winners(scene: Scene) -> Part:
    match, state = scene.match, scene.state
    title = "You win!" if scene.place in (state.winners or ()) else "Game over"
    notes = {place: words.why_away(one) for place, one in match.register.items()}
    return Stack(
        MARGIN,
        Heading(scene.gallery, title),
        GAP,
        Words(value(match_words.verdict(match))),
        Words(scene.latest()),
        GAP,
        podium(scene.gallery, match, notes, changes=scene.rating_changes or {}),
        GAP,
        Words(scene.placing_in_words()),
        _talk(scene) if scene.talk else NOTHING,
    )


def waiting_advice(scene: Scene) -> str:
    match = scene.match
    seated = sum(not seat.is_pending for seat in match.seats.values())
    if not seated and match.is_private:
        return "This table is private, and you have no seat at it."
    if dropped := [seat.name for seat in match.people().values() if seat.is_dropped]:
        return f"{match_words.short(dropped[0])} has dropped. The seat is kept for a minute."
    if not seated:
        return (
            "That challenge is void."
            if not match.pace.has_table
            else "Everybody has left this table."
        )
    if seated < 2:
        told = "The table is private." if match.is_private else "Every node has been told."
        return f"Waiting for players. {told}"
    start = "press S to start" if scene.has_keyboard else "tap Start"
    return f"{counted(seated, 'player')} seated. Any of you can {start}."


def terms(scene: Scene) -> str:
    """What those at a waiting table are agreeing to."""
    match = scene.match
    if len(match.people()) < 2:
        return f"{match.pace.seconds} seconds a decision." * bool(match.seats)
    rated = "Not rated: you have had three today." if match.is_unrated else "It will be rated."
    if match.has_guest:
        rated = "Not rated: a guest is playing."
    return f"{match.pace.seconds} seconds a decision.  {rated}"


CAMERAS = {"whole table": whole_table, "dice close-up": close_up, "score sheet": score_sheet}


def _play(scene: Scene, dice: Part) -> list[Part]:
    lines = _sentence_rows(scene)
    status = scene.turn_status()
    if scene.place is not None and not status:
        status = words.while_waiting(scene.match)
    return [Words(scene.latest(), rows=lines), GAP, dice, GAP, Words(status, rows=lines)]


def _sentence_rows(scene: Scene) -> int:
    return 1 if scene.columns >= WIDE else 2


def _talk(scene: Scene) -> Part:
    return Latest([line for _, line in scene.talk], WIDE - 2)


def _seated(scene: Scene, places: list[int], table: Part, bare: Part) -> Part:
    """The seats round the table, in the fullest form that fits. `bare` is the table with no rim.

    Play goes clockwise: along the top, and back along the bottom.
    """
    across = min(SEATS_A_SIDE, (scene.columns + 1) // seats.SEAT_COLUMNS)
    on_top = len(places) if len(places) <= across else ceil(len(places) / 2)
    top, bottom = places[:on_top], places[on_top:][::-1]
    is_roomy = scene.state is not None  # A game in play gives up its figures before its elbow room.
    sides = [
        Stack(
            NOTHING if has_figures else PADDING,
            Side(scene, top, has_figures=has_figures),
            _Roomy(table) if is_roomy and bottom and has_figures else table,
            Side(scene, bottom, has_figures=has_figures),
        )
        for has_figures in (True, False)
    ]
    most_across = min(3, (scene.columns + 1) // LIST_COLUMNS)
    list_widths = (1, most_across) if len(places) <= SEATS_A_SIDE else (most_across,)
    lists = [Stack(PADDING, SeatList(scene, places, count), table) for count in list_widths]
    tightest = Stack(SeatList(scene, places, most_across), bare)
    return FirstFit(*sides, *lists, tightest, bare)


class _Roomy(Part):
    """A table at its full height, however few rows it is offered."""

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
