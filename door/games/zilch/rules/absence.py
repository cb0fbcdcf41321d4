"""Leaving the table and coming back: by choice, by the clock, or because the line dropped."""

from door.core.game import Event, Step
from door.games.zilch.rules import rounds, turns
from door.games.zilch.rules.state import TURNS_TO_COUNT, Tally, ZilchEvent, ZilchState

TIMEOUTS_TO_STAND = 2


def resign(state: ZilchState, place: int) -> Step[ZilchState]:
    is_early = any(one.turns_played < TURNS_TO_COUNT for one in state.people().values())
    tally = state.tallies[place]._replace(has_resigned=True, has_left_early=is_early)
    return Step(_step_away(state, place, tally), (Event(ZilchEvent.RESIGNED, place),))


def stand(state: ZilchState, place: int) -> Step[ZilchState]:
    tally = state.tallies[place]
    tally = tally._replace(is_standing=True, times_stood=tally.times_stood + 1)
    return Step(_step_away(state, place, tally), (Event(ZilchEvent.STOOD, place),))


def sit(state: ZilchState, place: int) -> Step[ZilchState]:
    tally = state.tallies[place]._replace(is_standing=False, sits_on_return=False, timeouts=0)
    return Step(state.with_tally(place, tally), (Event(ZilchEvent.SAT, place),))


def hang_up(state: ZilchState, place: int) -> Step[ZilchState]:
    """They keep their place until a decision's clock has run out on them."""
    tally = state.tallies[place]._replace(is_dropped=True)
    return Step(state.with_tally(place, tally), (Event(ZilchEvent.DROPPED, place),))


def call_back(state: ZilchState, place: int) -> Step[ZilchState]:
    if state.tallies[place].sits_on_return:
        state = sit(state, place).state
    tally = state.tallies[place]._replace(is_dropped=False)
    return Step(state.with_tally(place, tally), (Event(ZilchEvent.RETURNED, place),))


def time_out(state: ZilchState, place: int) -> Step[ZilchState]:
    events = [Event(ZilchEvent.TIMED_OUT, place)]
    state = turns.select(state, turns.most_points(state.turn))
    if state.turn.dice and not turns.points_missing(state):
        state, banked = turns.bank(state)
        events.append(banked)
    tally = state.tallies[place]
    tally = tally._replace(timeouts=tally.timeouts + 1)
    if tally.is_dropped:
        tally = tally._replace(is_standing=True, sits_on_return=True, was_passed=True)
    elif tally.timeouts >= TIMEOUTS_TO_STAND:
        tally = tally._replace(is_standing=True)
        events.append(Event(ZilchEvent.STOOD, place))
    return Step(_step_away(state, place, tally), tuple(events))


def abandon(state: ZilchState, place: int) -> Step[ZilchState]:
    for other, tally in state.people().items():
        if not tally.is_standing:
            state = state.with_tally(other, tally._replace(is_standing=True, sits_on_return=True))
    is_left_in_mid_turn = state.tallies[place].is_person
    return Step(rounds.end_turn(state) if is_left_in_mid_turn else rounds.end_if_deserted(state))


def _step_away(state: ZilchState, place: int, tally: Tally) -> ZilchState:
    state = state.with_tally(place, tally)
    return rounds.end_turn(state) if place == state.current else rounds.end_if_deserted(state)
