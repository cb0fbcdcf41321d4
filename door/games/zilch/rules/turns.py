"""Taking a turn: select, then roll or stop. `legality` has already allowed each of these."""

from door.core.dice import Dice
from door.core.game import Event, Step
from door.games.zilch.rules import rounds, scoring
from door.games.zilch.rules.scoring import DICE, SIDES
from door.games.zilch.rules.state import ZILCHES_TO_RESET, Turn, ZilchEvent, ZilchState


def select(state: ZilchState, positions: tuple[int, ...]) -> ZilchState:
    return state._replace(turn=state.turn._replace(selected=positions))


def most_points(turn: Turn) -> tuple[int, ...]:
    """The positions of the keep that scores most."""
    return turn.positions_of(scoring.keeps(turn.dice)[0][0]) if turn.dice else ()


def roll(state: ZilchState, dice: Dice) -> Step[ZilchState]:
    turn = state.turn
    faces = dice(turn.dice_to_roll, SIDES)
    kept = () if len(faces) == DICE else turn.kept + turn.selection
    state = state._replace(turn=Turn(faces, (), kept, turn.total, turn.rolls + 1))
    if not scoring.keeps(faces):
        return _zilch(state)
    kind = ZilchEvent.HOT_DICE if turn.dice and not kept else ZilchEvent.ROLLED
    return Step(state, (Event(kind, state.current, turn.selection_points or 0, faces),))


def stop(state: ZilchState) -> Step[ZilchState]:
    state, event = bank(state)
    return Step(rounds.end_turn(state), (event,))


def time_out(state: ZilchState) -> Step[ZilchState]:
    """The most points are banked, if they may be."""
    state = select(state, most_points(state.turn))
    return (
        stop(state)
        if state.turn.dice and not points_missing(state)
        else Step(rounds.end_turn(state))
    )


def points_missing(state: ZilchState) -> int:
    """How far the turn is from being allowed to stop."""
    is_on_board = state.tallies[state.current].is_on_board
    return 0 if is_on_board else max(0, state.entry - state.turn.total)


def bank(state: ZilchState) -> tuple[ZilchState, Event]:
    place, points = state.current, state.turn.total
    tally = state.tallies[place]
    tally = tally._replace(
        score=tally.score + points,
        is_on_board=True,
        zilches=0,
        best_turn=max(tally.best_turn, points),
    )
    state = state.with_tally(place, tally)
    if state.visit or state.is_final_round or tally.score < state.target:
        return state, Event(ZilchEvent.BANKED, place, points)
    state = state._replace(still_to_play=tuple(state.contenders()))
    return state, Event(ZilchEvent.BEGAN_FINAL_ROUND, place, points)


def _zilch(state: ZilchState) -> Step[ZilchState]:
    place, turn = state.current, state.turn
    tally = state.tallies[place]
    if tally.zilches + 1 < ZILCHES_TO_RESET:
        event = Event(ZilchEvent.ZILCHED, place, turn.points, turn.dice)
        tally = tally._replace(zilches=tally.zilches + 1)
    else:
        event = Event(ZilchEvent.RESET, place, tally.score, turn.dice)
        tally = tally._replace(zilches=0, score=0)
    return Step(rounds.end_turn(state.with_tally(place, tally)), (event,))
