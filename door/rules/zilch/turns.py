"""Taking turns: which actions are allowed, what each does, and when the game is over."""

from itertools import combinations

from door.rules.dice import Dice
from door.rules.game import Action, Event, Illegal, Step
from door.rules.zilch import scoring
from door.rules.zilch.scoring import DICE, RESET, SIDES
from door.rules.zilch.state import (
    ROLL,
    SELECT,
    STOP,
    Footing,
    Turn,
    ZilchEvent,
    ZilchRefusal,
    ZilchState,
)

SELECTIONS = frozenset(
    Action(SELECT, positions)
    for count in range(scoring.DICE + 1)
    for positions in combinations(range(scoring.DICE), count)
)
ACTIONS = (ROLL, STOP, *sorted(SELECTIONS))


def objection(state: ZilchState, place: int, action: Action) -> Illegal | None:
    if state.is_over:
        return Illegal(ZilchRefusal.GAME_OVER)
    if action not in (ROLL, STOP) and action not in SELECTIONS:
        return Illegal(ZilchRefusal.NO_SUCH_ACTION)
    if place != state.current:
        return Illegal(ZilchRefusal.NOT_YOUR_TURN)
    return _objection_to_dice(state, action)


def _objection_to_dice(state: ZilchState, action: Action) -> Illegal | None:
    turn = state.turn
    if not turn.dice:
        return None if action == ROLL else Illegal(ZilchRefusal.NOT_ROLLED)
    if action.verb == SELECT:
        is_there = all(position < len(turn.dice) for position in action.numbers)
        return None if is_there else Illegal(ZilchRefusal.NO_SUCH_DIE)
    if not turn.selected:
        return Illegal(ZilchRefusal.NOTHING_SELECTED)
    if state.selection_points is None:
        return Illegal(ZilchRefusal.IDLE_DICE, *state.rules.idle(turn.selection))
    if action == STOP and (missing := points_missing(state)):
        return Illegal(ZilchRefusal.UNDER_THE_ENTRY, missing)
    return None


# Taking a turn: select, then roll or stop. `objection` has already allowed each of these.


def select(state: ZilchState, positions: tuple[int, ...]) -> ZilchState:
    return state._replace(turn=state.turn._replace(selected=positions))


def most_points(state: ZilchState) -> tuple[int, ...]:
    """The positions of the keep that scores most."""
    turn = state.turn
    return turn.positions_of(state.rules.keeps(turn.dice)[0][0]) if turn.dice else ()


def roll(state: ZilchState, dice: Dice) -> Step[ZilchState]:
    turn, points = state.turn, state.selection_points or 0
    faces = dice(turn.dice_to_roll, SIDES)
    kept = () if len(faces) == DICE else turn.kept + turn.selection
    state = state._replace(turn=Turn(faces, (), kept, turn.points + points, turn.rolls + 1))
    if not state.rules.keeps(faces):
        return _zilch(state)
    kind = ZilchEvent.HOT_DICE if turn.dice and not kept else ZilchEvent.ROLLED
    return Step(state, (Event(kind, state.current, points, faces),))


def stop(state: ZilchState) -> Step[ZilchState]:
    state, event = bank(state)
    return Step(end_turn(state), (event,))


def time_out(state: ZilchState) -> Step[ZilchState]:
    """The most points are banked, if they may be."""
    state = select(state, most_points(state))
    return stop(state) if state.turn.dice and not points_missing(state) else Step(end_turn(state))


def safest_action(state: ZilchState) -> Action:
    """Keep the most points, and bank as soon as that is allowed."""
    if state.turn.selected != (keep := most_points(state)):
        return Action(SELECT, keep)
    return STOP if keep and not points_missing(state) else ROLL


def points_missing(state: ZilchState) -> int:
    """How far the turn is from being allowed to stop."""
    entry = 0 if state.tallies[state.current].is_on_board else state.entry
    return max(0, max(entry, state.rules.least_bank) - state.turn_total)


def bank(state: ZilchState) -> tuple[ZilchState, Event]:
    place, points = state.current, state.turn_total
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
    score, _, zilches = Footing(tally.score, zilches=tally.zilches).after_a_zilch(state.rules)
    event = Event(ZilchEvent.ZILCHED, place, turn.points, turn.dice)
    if zilches < tally.zilches:
        kind = ZilchEvent.RESET if state.rules.three_zilches == RESET else ZilchEvent.PENALISED
        event = Event(kind, place, tally.score - score, turn.dice)
    tally = tally._replace(zilches=zilches, score=score)
    return Step(end_turn(state.with_tally(place, tally)), (event,))


# Whose turn is next, and when the game is over.


def end_turn(state: ZilchState) -> ZilchState:
    if state.turn.dice:
        state = state._replace(last_turn=state.turn)
    if state.still_to_play is not None:
        others = tuple(place for place in state.still_to_play if place != state.current)
        state = state._replace(still_to_play=others)
    is_last = state.ends_a_round_of_visits and state.leading_score >= state.target
    begins_the_next = state.ends_a_round_of_visits and not (is_last or state.alternates)
    if state.turn_of_visit < state.visit or begins_the_next:
        return state._replace(turn=Turn(), turns=state.turns + 1)
    contenders = state.contenders()
    if not is_last:
        for place in sorted(contenders, key=lambda place: (place <= state.current, place)):
            if state.has_turn_to_come(place):
                return state._replace(current=place, turn=Turn(), turns=state.turns + 1)
    winners = tuple(at for at in contenders if contenders[at].score == state.leading_score)
    return finish(state, winners)


def finish(state: ZilchState, winners: tuple[int, ...]) -> ZilchState:
    return state._replace(winners=winners, turn=Turn())
