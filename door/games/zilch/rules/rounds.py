"""Whose turn is next, and when the game is over."""

from door.games.zilch.rules.state import Turn, ZilchState


def end_turn(state: ZilchState) -> ZilchState:
    if state.turn.dice:
        tally = state.tallies[state.current]
        tally = tally._replace(turns_played=tally.turns_played + 1)
        state = state.with_tally(state.current, tally)._replace(last_turn=state.turn)
    state = end_if_deserted(_strike_off(state, state.current))
    if state.is_over:
        return state
    if state.turn_of_visit < state.visit:
        return state._replace(turn=Turn(), turns=state.turns + 1)
    if state.ends_a_round_of_visits and state.leading_score >= state.target:
        return _crown_the_leaders(state)
    for place in sorted(state.contenders(), key=lambda place: (place <= state.current, place)):
        if state.has_turn_to_come(place):
            tally = state.tallies[place]
            state = state.with_tally(place, tally._replace(was_passed=tally.is_standing))
            if not tally.is_standing:
                return state._replace(current=place, turn=Turn(), turns=state.turns + 1)
            state = _strike_off(state, place)
    return _crown_the_leaders(state)


def _crown_the_leaders(state: ZilchState) -> ZilchState:
    contenders = state.contenders()
    return _finish(state, *(at for at in contenders if contenders[at].score == state.leading_score))


def end_if_deserted(state: ZilchState) -> ZilchState:
    contenders, people = state.contenders(), state.people().values()
    if len(contenders) == 1:
        [(place, last)] = contenders.items()
        has_walked_out = last.is_dropped and last.was_passed and not state.is_final_round
        return _finish(state) if has_walked_out else _finish(state, place)
    if not people or (all(tally.is_standing for tally in people) and not state.is_final_round):
        return _finish(state)
    return state


def is_paused(state: ZilchState) -> bool:
    """Nobody is at the table, and somebody with a turn to come may yet call back."""
    sitting = {place: tally for place, tally in state.people().items() if not tally.is_standing}
    return all(tally.is_dropped for tally in sitting.values()) and any(
        map(state.has_turn_to_come, sitting)
    )


def _strike_off(state: ZilchState, place: int) -> ZilchState:
    """In the final round, they have had their turn."""
    if state.still_to_play is None:
        return state
    return state._replace(still_to_play=tuple(at for at in state.still_to_play if at != place))


def _finish(state: ZilchState, *winners: int) -> ZilchState:
    return state._replace(winners=winners, turn=Turn())
