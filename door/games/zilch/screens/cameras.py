"""The three views of a game in progress, and the winner's screen."""

from door.games.groan.rules import GROAN
from door.games.zilch.computers import COMPUTERS
from door.games.zilch.rules.table import SEATS, Phase
from door.games.zilch.screens import words
from door.games.zilch.screens.scene import SEAT_KEYS, Scene, draw_dice, draw_talk, score_and_marks
from door.term.canvas import Canvas
from door.term.cells import COLUMNS
from door.text import clip, counted, pad
from door.ui.kit import chrome, gallery
from door.ui.kit.theme import amber, faint, hotkey, label, marked, marked_value, strong, value

SEATS_A_SIDE = SEATS // 2
SEAT_COLUMNS = 13
TABLE_TOP = 6


def whole_table(canvas: Canvas, scene: Scene) -> None:
    table = scene.table
    for place in range(SEATS):
        _draw_seat(canvas, scene, place)
    canvas.put(0, TABLE_TOP, scene.gallery.picture(gallery.TABLE))
    canvas.write_centred(TABLE_TOP + 1, scene.latest())
    canvas.write_centred(TABLE_TOP + 9, marked_value(f" {words.goal(table)} "))
    if table.phase is Phase.WAITING:
        canvas.write_centred(TABLE_TOP, marked(f" Table {scene.number} "))
        canvas.put_centred(TABLE_TOP + 3, scene.gallery.heading("Zilch"))
        canvas.write_centred(TABLE_TOP + 7, label(waiting_advice(scene)))
    else:
        canvas.write_centred(TABLE_TOP, scene.turn_plaque())
        draw_dice(canvas, scene, gallery.ZILCH_DICE, TABLE_TOP + 2)
        if not (table.turn.dice or table.last_turn.dice):
            canvas.put_centred(TABLE_TOP + 3, scene.gallery.heading("Ready"))
        canvas.write_centred(TABLE_TOP + 8, words.turn_status(table, scene.place))
    draw_talk(canvas, scene, 21, rows=2)


def close_up(canvas: Canvas, scene: Scene) -> None:
    table = scene.table
    seat = table[table.current]
    canvas.put(2, 2, scene.figure(seat))
    canvas.put(10, 2, scene.tea())
    canvas.write_centred(2, scene.turn_plaque())
    canvas.write_centred(4, label("Score ") + score_and_marks(seat))
    canvas.write_right(COLUMNS - 1, 4, amber(words.goal(table)))
    canvas.write_centred(6, scene.latest())
    draw_dice(canvas, scene, gallery.LARGE_ZILCH_DICE, 8)
    canvas.write_centred(17, words.turn_status(table, scene.place))
    draw_talk(canvas, scene, 19, rows=4)


def score_sheet(canvas: Canvas, scene: Scene) -> None:
    table = scene.table
    canvas.write(1, 1, amber(f"  {'Player':<22}{'Score':>6}  {'Best turn':>9}"))
    canvas.write_right(COLUMNS - 1, 1, amber(words.goal(table)))
    for y, (place, seat) in enumerate(table.occupied(), 2):
        name, score, best = pad(seat.name, 22), f"{seat.score:>6}", f"  {seat.best_turn:>9}  "
        if scene.has_the_dice(place):
            canvas.write(1, y, marked(pad(f"> {name}{score}{best}", COLUMNS - 2)))
            canvas.write_right(COLUMNS - 1, y, scene.turn_plaque())
        else:
            notes = label(best + words.seat_notes(seat))
            canvas.write(1, y, strong(f"  {name}") + value(score) + notes)
    canvas.write_centred(14, scene.latest())
    draw_dice(canvas, scene, gallery.ZILCH_DICE, 15)
    canvas.write_centred(21, words.turn_status(table, scene.place))
    draw_talk(canvas, scene, chrome.MESSAGE_ROW, rows=1)


def winners(canvas: Canvas, scene: Scene) -> None:
    table = scene.table
    title = "You win!" if scene.place in table.winners else "Game over"
    canvas.put_centred(chrome.HEADING_ROW, scene.gallery.heading(title))
    canvas.write_centred(6, value(words.verdict(table)))
    canvas.write_centred(7, scene.latest())
    canvas.write_centred(21, scene.record)
    if table.winners:
        canvas.put(8, 10, scene.gallery.picture(gallery.TROPHY))
    else:
        canvas.put(7, 9, scene.gallery.picture(gallery.GROAN_DICE, GROAN - 1))
    order = words.finishing_order(table)
    for y, (place, seat) in enumerate(order, 15 - (len(order) + 1) // 2):
        name, score = f" {pad(seat.name, 22)}", f"{seat.score:>7} "
        if place in table.winners:
            canvas.write(36, y, marked(name) + marked_value(score) + value("  winner"))
        else:
            canvas.write(36, y, strong(name) + value(score) + faint(f"  {words.seat_state(seat)}"))
    draw_talk(canvas, scene, chrome.MESSAGE_ROW, rows=1)


def waiting_advice(scene: Scene) -> str:
    seated = len(scene.table.contenders())
    if seated < 2:
        return "Waiting for players. Every node has been told."
    return f"{counted(seated, 'player')} seated. Any of you can press S to start."


CAMERAS = {"whole table": whole_table, "dice close-up": close_up, "score sheet": score_sheet}


def _draw_seat(canvas: Canvas, scene: Scene, place: int) -> None:
    """Play goes clockwise: along the top, and back along the bottom."""
    seat, is_waiting = scene.table.seats[place], scene.table.phase is Phase.WAITING
    column, y = (place, 1) if place < SEATS_A_SIDE else (SEATS - 1 - place, 16)
    x = 1 + column * SEAT_COLUMNS
    canvas.put(x, y, scene.figure(seat))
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
    if is_waiting and not seat.player:
        canvas.write(x, y + 4, faint(COMPUTERS[seat.temperament].habit))
    elif is_waiting:
        canvas.write(x, y + 4, value("you" if place == scene.place else ""))
    elif seat.has_resigned:
        canvas.write(x, y + 4, faint("resigned"))
    else:
        canvas.write(x, y + 4, score_and_marks(seat))
