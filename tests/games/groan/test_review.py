import random

import pytest

from door.games import GAMES
from door.matches import replay
from door.matches.match import Match, Opening
from door.matches.notation import Move
from door.matches.replay import Played
from door.rules.game import RESIGN, Measure, Review
from door.rules.groan import odds as groan_odds
from door.rules.groan.game import review_of
from door.rules.groan.turns import ROLL, SAVE, GroanState
from door.screens.groan import advice

ACTIONS = {"Roll": ROLL, "Save": SAVE, "Quit": RESIGN}


def played(seed, choose):
    chance, state, pot, moves = random.Random(seed), GroanState(20), 100, []

    def dice(count, sides):
        return tuple(chance.randint(1, sides) for _ in range(count))

    while state.turns_left:
        pot += chance.choice([0, 0, 0, 40])  # Other callers feed it meanwhile.
        action = ACTIONS[choose(state, pot, chance)]
        after = GAMES["groan"].rules.apply(state, 0, action, dice, pot).state
        moves.append(Played(state, Move(0, action, jackpot=pot), after))
        state = after
    return state, review_of(moves)


def carelessly(game, pot, chance):
    return chance.choices(["Roll", "Save", "Quit"], [80, 20 * bool(game.current), 1])[0]


def perfectly(game, pot, chance):
    return next(
        name for name, one in ACTIONS.items() if one == groan_odds.of(game, pot).ranked()[0][0]
    )


@pytest.mark.parametrize("seed", range(40))
def test_expected_plus_luck_minus_mistakes_is_the_final_score(seed):
    game, found = played(seed, carelessly)
    split, expected = found.splits[0], found.prospects[0]
    assert expected + split.luck - split.cost == pytest.approx(game.saved)
    assert split.cost >= 0 and expected in [
        groan_odds.of(GroanState(20), pot).best for pot in (100, 140)
    ]
    assert len(found.mistakes) == found.choices.count(False) > 0


def test_perfect_play_costs_nothing():
    for seed in range(20):
        _, found = played(seed, perfectly)
        assert (found.splits[0].cost, all(found.choices), found.mistakes) == (0, True, [])


def test_a_game_beyond_the_table_has_a_chart_and_no_figures():
    match = Match(
        1, GAMES["groan"], {}, None, {}, opening=Opening("[99, 0, 0, 0]", 1), log="r:123 s Q"
    )
    assert review_of(replay.moves(match)) == Review(0, Measure.SCORE, [0, 6, 6, 6], 6)


@pytest.mark.parametrize(
    ("state", "is_quit_a_choice"),
    [
        (GroanState(20), False),
        (GroanState(1, 0, 500), False),
        (GroanState(5, 900, 500), False),
        (GroanState(5, 10, 9000), False),
        (GroanState(5, 0, 9000), True),
    ],
)
def test_the_coach_speaks_of_quitting_only_when_that_is_a_real_choice(state, is_quit_a_choice):
    assert ("Give up" in advice(state, 100)) == is_quit_a_choice
