import pytest

from door.core.game import Action
from door.games import GAMES
from door.games.zilch.review import review
from door.games.zilch.rules.state import ROLL, SELECT, Tally, ZilchState
from door.matches.notation import Move
from door.matches.replay import Played
from tests.support.rigged import scripted


def played(dice, *actions):
    state, moves = ZilchState({0: Tally(), 1: Tally()}, 0), []
    for action in actions:
        after = GAMES["zilch"].rules.apply(state, 0, action, dice, 0).state
        moves.append(Played(state, Move(0, action), after))
        state = after
    return moves


def test_it_names_what_was_better():
    found = review(played(scripted("123456", "23346"), ROLL, Action(SELECT, (4,)), ROLL), 0)
    [mistake] = found.mistakes
    assert mistake[:2] == ("Turn 1: keep 5 and roll", "Keep 1 2 3 4 5 6 and roll")
    split = found.split
    assert split.expected == pytest.approx(17.1894, abs=1e-4) and split.cost > 3
    assert split.result == pytest.approx(18.2, abs=0.1)
