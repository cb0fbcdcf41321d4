"""The referee of Groan."""

import json

from tests.faults.auditors.moves import BANK, RESIGN, ROLL, require

GROAN, JACKPOT = "7", "8"


def after_roll(dice, current, saved, turns):
    """Those three afterwards, and how much feeds the pot. Not for three JACKPOTs."""
    groans = dice.count(GROAN)
    if not groans:
        points = sum(int(face) for face in dice if face != JACKPOT)
        return current + points * (3 if len(set(dice)) == 1 else 1), saved, turns, 0
    if groans == 3:
        return 0, 0, turns - 1, current + saved
    if groans == 2 or turns == 1:
        return 0, saved, turns - 1, current
    return current, saved, turns - 1, 0


class GroanReferee:
    winners = by_the_door = ()

    def __init__(self, turns):
        self.fed, self.won = [], []
        self.rolls = {}  # The dice, by the turns left and which roll of its turn it was.
        self._current, self._saved, self._turns = 0, 0, turns

    @property
    def is_over(self):
        return not self._turns

    @property
    def scores(self):
        return {0: self._saved}

    def position(self):
        return self._turns, self._current, self._saved

    @staticmethod
    def position_in(state):
        return tuple(json.loads(state)[:3])

    def follow(self, move):
        require(not self.is_over, "after its end")
        if move.letter == ROLL:
            self._roll(move.dice, move.pot)
        elif move.letter == BANK:
            require(self._current, "with nothing to save")
            self._current, self._saved = 0, self._saved + self._current
            self._turns -= 1
        else:
            require(move.letter == RESIGN, "which is no move")
            self._current = self._turns = 0

    def _roll(self, dice, pot):
        require(len(dice) == 3, "with the wrong dice")
        self.rolls[self._turns, sum(turns == self._turns for turns, _ in self.rolls)] = dice
        if dice == JACKPOT * 3:
            self._current += pot
            self.won.append(pot)
            return
        before = self._current, self._saved, self._turns
        self._current, self._saved, self._turns, fed = after_roll(dice, *before)
        if fed:
            self.fed.append(fed)
