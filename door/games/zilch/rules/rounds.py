"""Whose turn is next, and when the game is over."""

from door.games.zilch.rules.state import Turn, ZilchState


def end_turn(state: ZilchState) -> ZilchState:
    if state.turn.dice:
        state = state._replace(last_turn=state.turn)
    if state.still_to_play is not None:
        others = tuple(place for place in state.still_to_play if place != state.current)
        state = state._replace(still_to_play=others)
    if state.turn_of_visit < state.visit:
        return state._replace(turn=Turn(), turns=state.turns + 1)
    contenders = state.contenders()
    if not (state.ends_a_round_of_visits and state.leading_score >= state.target):
        for place in sorted(contenders, key=lambda place: (place <= state.current, place)):
            if state.has_turn_to_come(place):
                return state._replace(current=place, turn=Turn(), turns=state.turns + 1)
    return finish(
        state, tuple(at for at in contenders if contenders[at].score == state.leading_score)
    )


def finish(state: ZilchState, winners: tuple[int, ...]) -> ZilchState:
    return state._replace(winners=winners, turn=Turn())
