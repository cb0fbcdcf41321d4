"""A match's log, as the referees read it."""

import re
from typing import NamedTuple

SELECT, ROLL, BANK, STAND, SIT = "krsud"
RESIGN, TIME_OUT, HANG_UP, CALL_BACK, ABANDON = "QTHCA"
LOSE_ON_TIME = "L"  # To the rules, it is resigning.
STAND_IN = "P"  # The moves that follow are the door's, until the turn passes.
_WORD = re.compile(r"(\d*)([A-Za-z])(\d*)(?::(\d+))?(?:@(\d+))?")


class AgainstTheRules(Exception):
    pass


class Move(NamedTuple):
    word: str
    place: int
    letter: str
    positions: str
    dice: str
    pot: int


def require(condition, otherwise):
    if not condition:
        raise AgainstTheRules(otherwise)


def read(log):
    pot = 0
    for word in log.split():
        place, letter, positions, dice, changed_pot = _WORD.fullmatch(word).groups("")
        letter = RESIGN if letter == LOSE_ON_TIME else letter
        pot = int(changed_pot or pot)
        yield Move(word, int(place or 0), letter, positions, dice, pot)


def lasting(log):
    """Without the selections, each of which the next may replace."""
    return [move for move in read(log) if move.letter != SELECT]
