"""The Groan of, held against the reference figures and against the rules themselves."""

from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from door.rules.groan import turns as groan
from door.rules.groan.odds import (
    MAX_EXACT_TURNS,
    MAX_JACKPOT,
    MAX_TURNS,
    Odds,
    exact_odds,
    of,
    tolerance,
)
from door.rules.groan.turns import GroanState

ROLLS = list(product(range(1, groan.SIDES + 1), repeat=groan.DICE))


def advice(game: GroanState, jackpot: int) -> Odds:
    result = of(game, jackpot)
    assert result is not None
    return result


def value(game: GroanState, jackpot: int) -> float:
    return game.saved if not game.turns_left else advice(game, jackpot).best


def play_best(game: GroanState, jackpot: int, dice: Random) -> int:
    while game.turns_left:
        choices = advice(game, jackpot)
        if choices.best == choices.roll:
            game = groan.roll(game, dice.choice(ROLLS), jackpot).state
        elif choices.best == choices.save:
            game = groan.save(game).state
        else:
            game = groan.resign(game).state
    return game.saved


@pytest.mark.parametrize("solver", [of, exact_odds])
@pytest.mark.parametrize(
    ("turns", "expected"), [(1, 8.8495), (5, 59.8420), (10, 121.7625), (20, 241.2444)]
)
def test_the_reference_figures(solver, turns, expected):
    assert round(solver(GroanState(turns), 0).best, 4) == expected


@pytest.mark.parametrize("jackpot", [0, 7, 100, 333, 2_950, 13_000, 77_777, MAX_JACKPOT])
def test_each_choice_is_worth_what_the_rules_make_of_it(jackpot):
    random = Random(jackpot)
    close = tolerance(jackpot)
    for turns in range(1, MAX_TURNS + 1):
        current = random.choice([0, random.randrange(120), random.randrange(jackpot + 300)])
        saved = random.randrange(random.choice([500, 5_000 + jackpot * 4 // 3]))
        game = GroanState(turns, current, saved)
        choices = advice(game, jackpot)

        rolled = fmean(value(groan.roll(game, faces, jackpot).state, jackpot) for faces in ROLLS)
        assert choices.roll == pytest.approx(rolled, abs=close), game
        assert choices.quit == groan.resign(game).state.saved
        if current:
            assert choices.save == pytest.approx(
                value(groan.save(game).state, jackpot), abs=close
            ), game
        else:
            assert choices.save is None


@pytest.mark.parametrize(
    ("game", "jackpot"),
    [
        (GroanState(1, 17, 200), 100),
        (GroanState(2, 19, 0), 33),
        (GroanState(6, 55, 140), 455),
        (GroanState(4, 900, 60), 100),
        (GroanState(5, 10, 3_200), 100),
        (GroanState(3, 40, 30_000), 100),
        (GroanState(3, 70, 90), 13_000),
    ],
)
def test_the_table_agrees_with_a_fresh_solution(game, jackpot):
    assert of(game, jackpot) == pytest.approx(exact_odds(game, jackpot), abs=tolerance(jackpot))


@pytest.mark.parametrize(("start", "jackpot"), [(GroanState(5), 0), (GroanState(3, 30, 80), 150)])
def test_following_the_advice_scores_what_it_promises(start, jackpot):
    dice = Random(6)
    scores = [play_best(start, jackpot, dice) for _ in range(4_000)]
    standard_error = stdev(scores) / sqrt(len(scores))
    assert fmean(scores) == pytest.approx(value(start, jackpot), abs=3.5 * standard_error)


def test_a_big_hi_score_is_worth_quitting_on_unless_the_pot_is_bigger():
    game = GroanState(10, 0, 5_000)
    assert advice(game, 100).best == advice(game, 100).quit
    assert advice(game, 5_000).best > advice(game, 5_000).quit


def test_there_is_no_advice_outside_what_is_covered():
    assert of(GroanState(MAX_TURNS, 10**6, 10**6), MAX_JACKPOT) is not None
    assert of(GroanState(MAX_TURNS + 1), 100) is None
    assert of(GroanState(20), MAX_JACKPOT + 1) is None
    assert of(GroanState(0), 100) is None
    assert exact_odds(GroanState(MAX_EXACT_TURNS + 1), 100) is None
    assert exact_odds(GroanState(20), MAX_JACKPOT + 1) is None
