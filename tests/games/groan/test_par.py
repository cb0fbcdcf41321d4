from random import Random
from statistics import fmean, stdev

import pytest

from door.rules import par
from door.rules.game import Move, Played
from door.rules.groan import odds
from door.rules.groan.game import Groan
from door.rules.groan.turns import ROLL, SAVE, GroanState

RULES, OPENING, JACKPOT = Groan(), GroanState(20), 100


def seeded(seed):
    chance = Random(seed)
    return lambda count, sides: tuple(chance.choices(range(1, sides + 1), k=count))


def a_game(choose, dice):
    state, played = OPENING, []
    while state.turns_left:
        step = RULES.apply(state, 0, action := choose(state), dice, JACKPOT)
        played.append(Played(state, Move(0, action, step.events[0].dice, JACKPOT), step.state))
        state = step.state
    return played


def test_the_coachs_own_play_has_a_margin_of_exactly_nothing():
    dice = seeded(1)
    for _ in range(200):
        played = a_game(lambda state: RULES.best_action(state, JACKPOT), dice)
        coachs = par.play(RULES, OPENING, played, None, JACKPOT)  # It needs no dice of its own.
        assert coachs == (played[-1].after.saved, [one.move for one in played])


@pytest.mark.parametrize("saves_at", [1, 150])
def test_par_averages_what_the_solver_expects_however_the_player_plays(saves_at):
    dice, pars = seeded(saves_at), []
    for _ in range(1000):
        played = a_game(lambda state: SAVE if state.current >= saves_at else ROLL, dice)
        pars.append(par.play(RULES, OPENING, played, dice, JACKPOT).score)
    standard_error = stdev(pars) / len(pars) ** 0.5
    assert fmean(pars) == pytest.approx(odds.of(OPENING, JACKPOT).best, abs=3 * standard_error)
