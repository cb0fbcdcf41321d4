import random

import pytest

from door.games.groan import rules as groan
from door.games.groan.odds import analysis as groan_odds
from door.games.groan.rules import Game
from door.games.zilch.rules.position import Choice, Position
from door.games.zilch.rules.table import Rules, Seat
from door.strategy import coach, review
from door.strategy.review import Decision


def played(seed, choose):
    chance, game, pot, history = random.Random(seed), Game(20), 100, []
    while not game.is_over:
        pot += chance.choice([0, 0, 0, 40])  # Other callers feed it meanwhile.
        action = choose(game, pot, chance)
        if action == "Roll":
            game = groan.roll(game, tuple(chance.randint(1, 8) for _ in range(3)), pot)
        else:
            game = groan.save(game) if action == "Save" else groan.resign(game)
        history.append(groan.notation(game.last, pot))
    return game, review.of_groan(20, " ".join(history))


def carelessly(game, pot, chance):
    return chance.choices(["Roll", "Save", "Quit"], [80, 20 * bool(game.current), 1])[0]


def perfectly(game, pot, chance):
    return coach.ranked_actions(groan_odds.odds(game, pot))[0][0]


@pytest.mark.parametrize("seed", range(40))
def test_expected_plus_luck_minus_mistakes_is_the_final_score(seed):
    game, found = played(seed, carelessly)
    split = found.split
    assert split.expected + split.luck - split.cost == pytest.approx(game.saved)
    assert split.cost >= 0 and split.expected in [
        groan_odds.odds(Game(20), pot).best for pot in (100, 140)
    ]
    costs = [float(mistake.cost.split()[0]) for mistake in found.mistakes]
    assert 0 < len(costs) <= 3 and costs == sorted(costs, reverse=True)


def test_perfect_play_costs_nothing():
    for seed in range(20):
        _, found = played(seed, perfectly)
        assert (found.split.cost, found.good_choices, found.mistakes) == (0, found.choices, [])


def test_a_game_beyond_the_table_has_a_chart_and_no_figures():
    found = review.of_groan(99, "123@0 saved@0 quit@0")
    assert found == review.Review([(0, 6), (6, 0), (6, 0)])


def test_a_zilch_review_names_what_was_better():
    position = Position((1, 2, 3, 4, 5, 6), is_on_board=False, rivals=(0,))
    decision = Decision(1, position, review.judge(position, Choice((5,), True)))
    found = review.of_zilch([decision], Seat("Ann", 1, zilches=1), Rules())
    [mistake] = found.mistakes
    assert mistake[:2] == ("Turn 1: keep 5 and roll", "Keep 1 2 3 4 5 6 and roll")
    split = found.split
    assert split.expected == pytest.approx(17.1894, abs=1e-4) and split.cost > 3
    assert split.result == pytest.approx(18.2, abs=0.1)
