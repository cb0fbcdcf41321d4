"""How an ordinary caller plays. The kill test, the simulation and the benchmarks all play so."""

from door.rules.groan import turns
from door.rules.zilch import computers

GROAN_SAVES_AT = 50
ZILCH_STOPS_AT = 350  # As the computer below does.
KEYS = {"roll": "r", "save": "s", "select": "a", "stop": "s"}


def at_groan(current_points):
    return turns.SAVE if current_points >= GROAN_SAVES_AT else turns.ROLL


def at_zilch(state):
    return computers.next_action(state, "steady")


def key_for(action):
    return KEYS[action.verb]
