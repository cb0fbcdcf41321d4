"""The three views of a game in progress, and the winner's screen."""

from door.games.zilch import SEATS
from door.games.zilch.computers import COMPUTERS
from door.games.zilch.screens import words
from door.games.zilch.screens.scene import (
    LARGE_DICE,
    SEAT_KEYS,
    TABLE,
    Scene,
    draw_dice,
    draw_talk,
    score_and_marks,
)
from door.term.canvas import Canvas
from door.term.cells import COLUMNS
from door.text import clip, counted, pad
from door.ui import match_words
from door.ui.kit import chrome, gallery
from door.ui.kit.theme import amber, faint, hotkey, label, marked, marked_value, strong, value

SEATS_A_SIDE = SEATS // 2
SEAT_COLUMNS = 13
TABLE_TOP = 6


def whole_table(canvas: Canvas, scene: Scene) -> None:
    match, state = scene.match, scene.state
    for place in range(SEATS):
        _draw_seat(canvas, scene, place)
    canvas.put(0, TABLE_TOP, scene.gallery.picture(TABLE))
    canvas.write_centred(TABLE_TOP + 1, scene.latest())
    canvas.write_centred(TABLE_TOP + 9, marked_value(f" {words.goal(match)} "))
    if state is None:
        canvas.write_centred(TABLE_TOP, marked(f" Table {match.table or 'closed'} "))
        canvas.put_centred(TABLE_TOP + 3, scene.gallery.heading("Zilch"))
        canvas.write_centred(TABLE_TOP + 7, label(waiting_advice(scene)))
    else:
        canvas.write_centred(TABLE_TOP, scene.turn_plaque())
        draw_dice(canvas, scene, gallery.SIX_SIDED_DICE, TABLE_TOP + 2)
        if not (state.turn.dice or state.last_turn.dice):
            canvas.put_centred(TABLE_TOP + 3, scene.gallery.heading("Ready"))
        canvas.write_centred(TABLE_TOP + 8, words.turn_status(state, scene.place))
    draw_talk(canvas, scene, 21, rows=2)


def close_up(canvas: Canvas, scene: Scene) -> None:
    match, state = scene.match, scene.state
    canvas.put(2, 2, scene.figure(state.current))
    canvas.put(10, 2, scene.tea())
    canvas.write_centred(2, scene.turn_plaque())
    canvas.write_centred(4, label("Score ") + score_and_marks(state.tallies[state.current]))
    canvas.write_right(COLUMNS - 1, 4, amber(words.goal(match)))
    canvas.write_centred(6, scene.latest())
    draw_dice(canvas, scene, LARGE_DICE, 8)
    canvas.write_centred(17, words.turn_status(state, scene.place))
    draw_talk(canvas, scene, 19, rows=4)


def score_sheet(canvas: Canvas, scene: Scene) -> None:
    match, state = scene.match, scene.state
    canvas.write(1, 1, amber(f"  {'Player':<22}{'Score':>6}  {'Best turn':>9}"))
    canvas.write_right(COLUMNS - 1, 1, amber(words.goal(match)))
    for y, (place, seat) in enumerate(state.tallies.items(), 2):
        name, score, best = (
            pad(match.seats[place].name, 22),
            f"{seat.score:>6}",
            f"  {seat.best_turn:>9}  ",
        )
        if scene.has_the_dice(place):
            canvas.write(1, y, marked(pad(f"> {name}{score}{best}", COLUMNS - 2)))
            canvas.write_right(COLUMNS - 1, y, scene.turn_plaque())
        else:
            notes = label(best + words.notes(seat))
            canvas.write(1, y, strong(f"  {name}") + value(score) + notes)
    canvas.write_centred(14, scene.latest())
    draw_dice(canvas, scene, gallery.SIX_SIDED_DICE, 15)
    canvas.write_centred(21, words.turn_status(state, scene.place))
    draw_talk(canvas, scene, chrome.MESSAGE_ROW, rows=1)


def winners(canvas: Canvas, scene: Scene) -> None:
    match, state = scene.match, scene.state
    title = "You win!" if scene.place in (state.winners or ()) else "Game over"
    canvas.put_centred(chrome.HEADING_ROW, scene.gallery.heading(title))
    canvas.write_centred(6, value(match_words.verdict(match)))
    canvas.write_centred(7, scene.latest())
    canvas.write_centred(21, match_words.placing(scene.placing))
    if state.winners:
        canvas.put(8, 10, scene.gallery.picture(gallery.TROPHY))
    else:
        canvas.put(7, 9, scene.gallery.picture(gallery.EIGHT_SIDED_DICE, gallery.SAD_FACE))
    order = match_words.finishing_order(match)
    for y, (place, seat) in enumerate(order, 15 - (len(order) + 1) // 2):
        name, score = f" {pad(seat.name, 22)}", f"{seat.score:>7} "
        if place in (state.winners or ()):
            canvas.write(36, y, marked(name) + marked_value(score) + value("  winner"))
        else:
            canvas.write(
                36,
                y,
                strong(name) + value(score) + faint(f"  {words.absence(state.tallies[place])}"),
            )
    draw_talk(canvas, scene, chrome.MESSAGE_ROW, rows=1)


def waiting_advice(scene: Scene) -> str:
    seated = len(scene.match.seats)
    if not seated:
        return "Everybody has left this table."
    if seated < 2:
        return "Waiting for players. Every node has been told."
    return f"{counted(seated, 'player')} seated. Any of you can press S to start."


CAMERAS = {"whole table": whole_table, "dice close-up": close_up, "score sheet": score_sheet}


def _draw_seat(canvas: Canvas, scene: Scene, place: int) -> None:
    """Play goes clockwise: along the top, and back along the bottom."""
    seat, is_waiting = scene.match.seats.get(place), scene.state is None
    column, y = (place, 1) if place < SEATS_A_SIDE else (SEATS - 1 - place, 16)
    x = 1 + column * SEAT_COLUMNS
    canvas.put(x, y, scene.figure(place))
    if is_waiting:
        canvas.touchable(SEAT_KEYS[place], x, y, SEAT_COLUMNS, 5)
    if seat is None:
        if is_waiting:
            canvas.write(x, y + 3, hotkey(SEAT_KEYS[place]) + faint(" vacant"))
        return
    name = clip(seat.name, SEAT_COLUMNS - 1)
    if scene.has_the_dice(place):
        canvas.put(x + 7, y, scene.tea())
        canvas.write(x, y + 3, marked(pad(name, SEAT_COLUMNS - 1)))
    else:
        canvas.write(x, y + 3, (strong if place == scene.place else label)(name))
    if is_waiting and seat.computer:
        canvas.write(x, y + 4, faint(COMPUTERS[seat.computer].habit))
    elif is_waiting:
        canvas.write(x, y + 4, value("you" if place == scene.place else ""))
    elif scene.state.tallies[place].has_resigned:
        canvas.write(x, y + 4, faint("resigned"))
    else:
        canvas.write(x, y + 4, score_and_marks(scene.state.tallies[place]))
