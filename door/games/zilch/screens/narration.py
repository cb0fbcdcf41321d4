"""A Zilch table in plain text."""

from door.games.zilch.rules.table import Phase, Seat
from door.games.zilch.screens import words
from door.games.zilch.screens.cameras import waiting_advice
from door.games.zilch.screens.scene import SEAT_KEYS, Scene
from door.term.transcript import Page

HURRY_UP_SECONDS = 10


def narrate(page: Page, scene: Scene, camera: str) -> None:
    table = scene.table
    page.say(f"ZILCH, table {scene.number}")
    narrate_news(page, scene)
    if table.phase is Phase.WAITING:
        seated = (f"[{SEAT_KEYS[place]}] {seat.name}" for place, seat in table.occupied())
        page.say(f"Seats taken: {', '.join(seated)}")
        page.say(waiting_advice(scene))
    elif table.phase is Phase.OVER:
        page.say(f"GAME OVER. {words.verdict(table)}")
        for place, seat in words.finishing_order(table):
            page.say(f"  {_score(seat)}", place)
        page.say(scene.record)
    else:
        _narrate_turn(page, scene, camera)


def narrate_news(page: Page, scene: Scene) -> None:
    for happening in scene.happenings:
        page.report(words.happened(happening), happening.serial)
    for serial, line in scene.talk:
        page.report(line, serial)


def _narrate_turn(page: Page, scene: Scene, camera: str) -> None:
    """The camera chooses how much is said of the scores."""
    table, turn = scene.table, scene.table.turn
    if camera == "score sheet":
        for place, seat in table.occupied():
            page.say(f"  {_score(seat)}, best turn {seat.best_turn}", (table.turns, place))
    elif camera == "whole table":
        page.say(f"Scores: {'; '.join(_score(seat) for _, seat in table.occupied())}", table.turns)
    page.say(f"{words.whose_turn(table, scene.place)}. {words.goal(table)}.", table.turns)
    if scene.place != table.current:
        return
    if turn.dice:
        dice = [
            f"[{position + 1}] {face}{' selected' * (position in turn.selected)}"
            for position, face in enumerate(turn.dice)
        ]
        kept = f"; kept {words.faces(turn.kept)}" if turn.kept else ""
        page.say(f"Dice: {', '.join(dice)}{kept}", table.decisions)
    page.say(words.turn_status(table, scene.place), (table.decisions, turn.selected))
    if scene.seconds_left is not None and scene.seconds_left <= HURRY_UP_SECONDS:
        page.say("Your time to decide is nearly up.", table.decisions)


def _score(seat: Seat) -> str:
    notes = words.seat_notes(seat)
    return f"{seat.name} {seat.score}" + (f" ({notes})" if notes else "")
