"""Leaving a table and coming back: by choice, by the clock, or because the line dropped.

It is the same in every game for several, so a game's rules know nothing of it. Every action goes
through `apply`, which hands the game its own, and then passes the turns of those who are away.
"""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from door.rules.dice import Dice
from door.rules.game import RESIGN, Action, Decision, Event, Game, Illegal, Lineup, Score, Step

STAND = Action("stand")
SIT = Action("sit")
# A match takes these on a player's behalf.
TIME_OUT = Action("time out")
HANG_UP = Action("hang up")
CALL_BACK = Action("call back")
ABANDON = Action("abandon")  # Nobody came back to a paused game.
LOSE_ON_TIME = Action("lose on time")  # As resigning, when a deadline of days has passed.
STAND_IN = Action("stand in")  # Their moves are the door's, until the turn passes to another.
ACTIONS = (RESIGN, STAND, SIT, TIME_OUT, HANG_UP, CALL_BACK, ABANDON, STAND_IN)

TIMEOUTS_TO_STAND = 2
TURNS_TO_COUNT = 3  # Until each has played this many, nobody gains by another's leaving.
MOST_STANDS = 100  # Each one lengthens the log.


class AbsenceEvent(StrEnum):
    TIMED_OUT = "timed out"
    STOOD = "stood"
    SAT = "sat"
    DROPPED = "dropped"
    RETURNED = "returned"
    RESIGNED = "resigned"
    LOST_ON_TIME = "lost on time"
    PLAYED_FOR = "played for"


class AbsenceRefusal(StrEnum):
    GAME_OVER = "game over"
    HAS_RESIGNED = "has resigned"
    IS_STANDING = "is standing"
    STOOD_TOO_OFTEN = "stood too often"
    NOT_NOW = "not now"


class Attendance(NamedTuple):
    """Whether one player is at the table, and how they came to be away if they are not."""

    is_person: bool = True
    timeouts: int = 0
    times_stood: int = 0
    is_standing: bool = False  # Their turns are passed.
    is_dropped: bool = False
    sits_on_return: bool = False  # Standing only because the line is down.
    was_passed: bool = False  # Away when their turn last came.
    has_resigned: bool = False
    turns_played: int = 0
    has_left_early: bool = False  # Resigned before everybody had played `TURNS_TO_COUNT`.
    has_lost_on_time: bool = False  # And so counts as having resigned.
    is_played_for: bool = False


Register = Mapping[int, Attendance]
"""By place. It is empty in a game for one."""


def start(lineup: Lineup) -> Register:
    places = lineup.places if len(lineup.places) > 1 else ()
    return {place: Attendance(is_person=place in lineup.people) for place in places}


def encode(register: Register) -> str:
    rows = [[place, *map(int, one)] for place, one in register.items()]
    return json.dumps(rows, separators=(",", ":")) if rows else ""


def decode(stored: str) -> Register:
    return {place: Attendance(*one) for place, *one in json.loads(stored)} if stored else {}


def people(register: Register) -> dict[int, Attendance]:
    return {place: one for place, one in register.items() if one.is_person and not one.has_resigned}


def decision(rules: Game[Any], state: Any, register: Register) -> Decision | None:
    """It is paused if nobody is at the table, and somebody with a turn to come may call back."""
    found = rules.decision(state)
    if found is None or not any(one.is_dropped for one in register.values()):
        return found
    sitting = {place: one for place, one in people(register).items() if not one.is_standing}
    to_come = any(found.still_to_play is None or place in found.still_to_play for place in sitting)
    return found._replace(is_paused=to_come and all(one.is_dropped for one in sitting.values()))


def scores(rules: Game[Any], state: Any, register: Register) -> dict[int, Score]:
    found = rules.scores(state)
    for place, one in register.items():
        found[place] = found[place]._replace(
            has_forfeited=bool(one.has_resigned or one.was_passed) and not found[place].has_won,
            has_left_early=bool(
                one.has_left_early or (one.was_passed and one.turns_played < TURNS_TO_COUNT)
            ),
        )
    return found


def objection(
    rules: Game[Any], state: Any, register: Register, place: int, action: Action
) -> Illegal | None:
    """Why a player's attendance rules out an action. The game may still refuse it by its rules."""
    waiting_for, own = decision(rules, state, register), register[place]
    if waiting_for is None:
        return Illegal(AbsenceRefusal.GAME_OVER)
    if own.has_resigned:
        return Illegal(AbsenceRefusal.HAS_RESIGNED)
    if action not in ACTIONS:
        return Illegal(AbsenceRefusal.IS_STANDING) if own.is_standing else None
    if action == STAND and own.times_stood >= MOST_STANDS:
        return Illegal(AbsenceRefusal.STOOD_TOO_OFTEN)
    is_allowed = {
        RESIGN: own.is_person,
        STAND: own.is_person and not own.is_standing,
        SIT: own.is_standing,
        HANG_UP: own.is_person and not own.is_dropped,
        CALL_BACK: own.is_dropped,
        TIME_OUT: own.is_person and place == waiting_for.place,
        STAND_IN: own.is_person and place == waiting_for.place,
        ABANDON: place == waiting_for.place and waiting_for.is_paused,
    }
    return None if is_allowed[action] else Illegal(AbsenceRefusal.NOT_NOW)


def apply(
    rules: Game[Any],
    state: Any,
    register: Register,
    place: int,
    action: Action,
    dice: Dice,
    jackpot: int,
) -> tuple[Step[Any], Register]:
    if action == LOSE_ON_TIME:
        step, register = apply(rules, state, register, place, RESIGN, dice, jackpot)
        step = step._replace(events=(Event(AbsenceEvent.LOST_ON_TIME, place),))
        return step, register and _changed(register, place, has_lost_on_time=True)
    if not register:
        return rules.apply(state, place, action, dice, jackpot), register
    if illegal := objection(rules, state, register, place, action):
        raise illegal
    before = rules.decision(state)
    assert before
    if action in ACTIONS:
        step, register = _come_or_go(rules, state, register, place, action, before.place == place)
    else:
        step = rules.apply(state, place, action, dice, jackpot)
        own = register[place]
        if own.timeouts and not own.is_played_for and action.verb not in rules.tentative:
            register = _changed(register, place, timeouts=0)
    after = rules.decision(step.state)
    is_new_turn = after is None or (after.place, after.turn) != (before.place, before.turn)
    if is_new_turn and (before.roll or any(event.dice for event in step.events)):
        turns_played = register[before.place].turns_played + 1
        register = _changed(register, before.place, turns_played=turns_played)
    if register[before.place].is_played_for and (after is None or after.place != before.place):
        register = _changed(register, before.place, is_played_for=False)
    state, register = _carry_on(rules, step.state, register, is_new_turn)
    return step._replace(state=state), register


def _come_or_go(
    rules: Game[Any], state: Any, register: Register, place: int, action: Action, has_the_turn: bool
) -> tuple[Step[Any], Register]:
    own = register[place]
    if action == TIME_OUT:
        return _time_out(rules, state, register, place)
    if action == ABANDON:
        for other, one in people(register).items():
            if not one.is_standing:
                register = _changed(register, other, is_standing=True, sits_on_return=True)
        return Step(rules.pass_turn(state) if own.is_person else state), register
    seated = own._replace(is_standing=False, sits_on_return=False, timeouts=0)
    is_early = any(one.turns_played < TURNS_TO_COUNT for one in people(register).values())
    kind, own = {
        RESIGN: (AbsenceEvent.RESIGNED, own._replace(has_resigned=True, has_left_early=is_early)),
        STAND: (
            AbsenceEvent.STOOD,
            own._replace(is_standing=True, times_stood=own.times_stood + 1),
        ),
        SIT: (AbsenceEvent.SAT, seated),
        STAND_IN: (
            AbsenceEvent.PLAYED_FOR,
            own._replace(timeouts=own.timeouts + 1, is_played_for=True),
        ),
        # They keep their place until a decision's clock has run out on them.
        HANG_UP: (AbsenceEvent.DROPPED, own._replace(is_dropped=True)),
        CALL_BACK: (
            AbsenceEvent.RETURNED,
            (seated if own.sits_on_return else own)._replace(is_dropped=False),
        ),
    }[action]
    if action == RESIGN:
        state = rules.withdraw(state, place)
    if action in (RESIGN, STAND) and has_the_turn:
        state = rules.pass_turn(state)
    return Step(state, (Event(kind, place),)), {**register, place: own}


def _time_out(
    rules: Game[Any], state: Any, register: Register, place: int
) -> tuple[Step[Any], Register]:
    step, own = rules.time_out(state), register[place]
    events = [Event(AbsenceEvent.TIMED_OUT, place), *step.events]
    own = own._replace(timeouts=own.timeouts + 1)
    if own.is_dropped:
        own = own._replace(is_standing=True, sits_on_return=True, was_passed=True)
    elif own.timeouts >= TIMEOUTS_TO_STAND:
        own = own._replace(is_standing=True)
        events.append(Event(AbsenceEvent.STOOD, place))
    return step._replace(events=tuple(events)), {**register, place: own}


def _carry_on(
    rules: Game[Any], state: Any, register: Register, is_new_turn: bool
) -> tuple[Any, Register]:
    """Pass turns until a player is there to take one, or end the game if too few are left."""
    while True:
        waiting_for = rules.decision(state)
        is_closing = waiting_for is None or waiting_for.still_to_play is not None
        if (winners := _winners_by_default(register, is_closing)) is not None:
            return rules.end(state, winners), register
        if waiting_for is None or not is_new_turn:
            return state, register
        own = register[waiting_for.place]
        if own.was_passed != own.is_standing:
            register = _changed(register, waiting_for.place, was_passed=own.is_standing)
        if not (own.is_standing or own.has_resigned):
            return state, register
        state = rules.pass_turn(state)


def _winners_by_default(register: Register, is_closing: bool) -> tuple[int, ...] | None:
    """None while the game can go on. A final round is played out, whoever is standing."""
    left = {place: one for place, one in register.items() if not one.has_resigned}
    if len(left) == 1:
        [(place, last)] = left.items()
        return () if last.is_dropped and last.was_passed and not is_closing else (place,)
    present = people(register).values()
    if not present or (all(one.is_standing for one in present) and not is_closing):
        return ()
    return None


def _changed(register: Register, place: int, **fields: Any) -> Register:
    return {**register, place: register[place]._replace(**fields)}
