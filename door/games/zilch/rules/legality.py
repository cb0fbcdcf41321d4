"""Which actions a player may take, and why not the others."""

from itertools import combinations

from door.core.game import Action, Illegal
from door.games.zilch.rules import scoring, turns
from door.games.zilch.rules.state import ROLL, SELECT, STOP, ZilchRefusal, ZilchState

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
    if turn.selection_points is None:
        idle = scoring.idle_faces(turn.selection)
        return Illegal(ZilchRefusal.IDLE_DICE, *(face for face in turn.selection if face in idle))
    if action == STOP and (missing := turns.points_missing(state)):
        return Illegal(ZilchRefusal.UNDER_THE_ENTRY, missing)
    return None
