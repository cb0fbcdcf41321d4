"""Which actions a player may take, and why not the others."""

from itertools import combinations

from door.core.game import ABANDON, CALL_BACK, HANG_UP, RESIGN, TIME_OUT, Action, Illegal
from door.games.zilch.rules import rounds, scoring, turns
from door.games.zilch.rules.state import ROLL, SELECT, SIT, STAND, STOP, ZilchRefusal, ZilchState

MOST_STANDS = 100  # Each one lengthens the log.
SELECTIONS = frozenset(
    Action(SELECT, positions)
    for count in range(scoring.DICE + 1)
    for positions in combinations(range(scoring.DICE), count)
)
ACTIONS = (
    ROLL,
    STOP,
    STAND,
    SIT,
    RESIGN,
    TIME_OUT,
    HANG_UP,
    CALL_BACK,
    ABANDON,
    *sorted(SELECTIONS),
)


def objection(state: ZilchState, place: int, action: Action) -> Illegal | None:
    tally = state.tallies[place]
    if state.is_over:
        return Illegal(ZilchRefusal.GAME_OVER)
    if tally.has_resigned:
        return Illegal(ZilchRefusal.HAS_RESIGNED)
    if action in (ROLL, STOP) or action in SELECTIONS:
        return objection_to_playing(state, place) or _objection_to_dice(state, action)
    if action == STAND and tally.times_stood >= MOST_STANDS:
        return Illegal(ZilchRefusal.STOOD_TOO_OFTEN)
    is_allowed = {
        RESIGN: tally.is_person,
        STAND: tally.is_person and not tally.is_standing and not state.visit,
        SIT: tally.is_standing,
        HANG_UP: tally.is_person and not tally.is_dropped,
        CALL_BACK: tally.is_dropped,
        TIME_OUT: tally.is_person and place == state.current,
        ABANDON: place == state.current and rounds.is_paused(state),
    }
    return None if is_allowed.get(action) else Illegal(ZilchRefusal.NO_SUCH_ACTION)


def objection_to_playing(state: ZilchState, place: int) -> Illegal | None:
    if state.tallies[place].is_standing:
        return Illegal(ZilchRefusal.IS_STANDING)
    return None if place == state.current else Illegal(ZilchRefusal.NOT_YOUR_TURN)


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
