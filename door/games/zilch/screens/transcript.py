"""A Zilch table in plain text."""

from door.games.zilch.screens import words
from door.games.zilch.screens.cameras import terms, waiting_advice
from door.games.zilch.screens.scene import Scene
from door.games.zilch.screens.seats import SEAT_KEYS
from door.matches.match import Phase
from door.term.transcript import Page
from door.ui import match_words
from door.ui.kit.parts import quoted

HURRY_UP_SECONDS = 10


def tell(page: Page, scene: Scene, camera: str) -> None:
    match = scene.match
    page.say(f"ZILCH, table {match.table}" if match.table else "ZILCH")
    tell_news(page, scene)
    if match.state is None:
        seated = (
            f"[{SEAT_KEYS[place]}] {seat.name}{' (invited)' * seat.is_pending}"
            for place, seat in match.seats.items()
        )
        page.say(f"Seats taken: {', '.join(seated)}")
        page.say(waiting_advice(scene))
        page.say(f"{words.goal(match)}. {terms(scene)}")
    elif match.phase is Phase.OVER:
        page.say(f"GAME OVER. {match_words.verdict(match)}")
        for place, _ in match_words.finishing_order(match):
            page.say(f"  {_score(scene, place)}", place)
        for seat in match.seats.values():
            if (change := (scene.rating_changes or {}).get(seat.player_id or 0)) is not None:
                page.say(f"  {seat.name}'s rating: {change:+}")
        page.say(scene.placing_in_words())
    else:
        _tell_turn(page, scene, camera)


def tell_news(page: Page, scene: Scene) -> None:
    for report in scene.reports:
        page.report(scene.match.game.screens.describe(scene.match, report), report.serial)
    for serial, remark in scene.talk:
        for line in quoted(remark, page.columns):
            page.report(line, serial)


def _tell_turn(page: Page, scene: Scene, camera: str) -> None:
    """The camera chooses how much is said of the scores."""
    match, state = scene.match, scene.state
    turn, decision = state.turn, match.decision
    if camera == "score sheet":
        for place, tally in state.tallies.items():
            page.say(f"  {_score(scene, place)}, best turn {tally.best_turn}", (state.turns, place))
    elif camera == "whole table":
        page.say(f"Scores: {'; '.join(_score(scene, place) for place in match.seats)}", state.turns)
    page.say(f"{words.whose_turn(match, scene.place)}. {words.goal(match)}.", state.turns)
    if scene.place != state.current:
        if line := words.while_waiting(match):
            page.say(line)
        return
    if turn.dice:
        dice = [
            f"[{position + 1}] {face}{' selected' * (position in turn.selected)}"
            for position, face in enumerate(turn.dice)
        ]
        kept = f"; kept {words.faces(turn.kept)}" if turn.kept else ""
        page.say(f"Dice: {', '.join(dice)}{kept}", decision)
    page.say(scene.turn_status(), (decision, turn.selected))
    if scene.seconds_left is not None and scene.seconds_left <= HURRY_UP_SECONDS:
        page.say("Your time to decide is nearly up.", decision)


def _score(scene: Scene, place: int) -> str:
    tally = scene.state.tallies[place]
    notes = words.notes(scene.match, place)
    return f"{scene.match.seats[place].name} {tally.score}" + (f" ({notes})" if notes else "")
