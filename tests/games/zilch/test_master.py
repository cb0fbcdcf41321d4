"""The Master, and the benchmark's light games that measure it."""

import pytest

from door.games import GAMES
from door.games.zilch import computers
from door.games.zilch.computers import COMPUTERS, stopping_at
from door.games.zilch.odds import master
from door.games.zilch.rules.position import Position
from door.games.zilch.rules.state import Tally, ZilchState
from scripts.bench import matches
from scripts.bench.matches import Rules


def play_at_a_table(temperaments, dice, rules):
    state = ZilchState(dict.fromkeys(range(len(temperaments)), Tally()), 0, *rules)
    while not state.is_over:
        action = computers.next_action(state, temperaments[state.current])
        state = GAMES["zilch"].rules.apply(state, state.current, action, dice, 0).state
    return [tally.score for tally in state.tallies.values()]


@pytest.mark.parametrize(
    ("rules", "temperaments", "games"),
    [
        (Rules(), ["master", "steady"], 20),
        (Rules(), ["reckless", "master"], 20),
        (Rules(), [*COMPUTERS] * 3, 3),
        (Rules(500, 0), ["master"] * 12, 5),
        (Rules(500, 5000), ["master", "timid", "master"], 3),
        (Rules(7777, 333), ["master"] * 3, 5),
        (Rules(100_000, 4999), ["master"] * 2, 2),
    ],
)
def test_games_finish_legally_and_the_light_loop_agrees(rules, temperaments, games):
    policies = [computers.POLICIES[temperament] for temperament in temperaments]
    real_dice, light_dice = matches.seeded_dice(3), matches.seeded_dice(3)
    for _ in range(games):
        scores = play_at_a_table(temperaments, real_dice, rules)
        assert max(scores) >= rules.target
        assert matches.play(policies, light_dice, rules) == scores


def test_it_beats_the_350_player():
    assert matches.share_won(master.choose, stopping_at(350), 1500) > 0.61


def test_it_gambles_when_far_behind():
    position = Position((1, 2, 3, 4), 500, score=4000)
    assert not master.choose(position._replace(rivals=(4000,))).rolls_on
    assert master.choose(position._replace(rivals=(0, 9500))).rolls_on


def test_it_takes_no_chances_with_a_reset():
    position = Position((1, 2, 2, 3, 4, 6), score=6000, rivals=(3000,))
    assert master.choose(position).rolls_on
    assert not master.choose(position._replace(zilches=2)).rolls_on


@pytest.mark.parametrize("target", [10_000, 50_000])
def test_it_does_not_end_the_game_with_a_thin_lead(target):
    position = Position((1, 2, 3, 4), 300, score=target - 400, target=target)
    assert not master.choose(position._replace(rivals=(2000,))).rolls_on
    assert master.choose(position._replace(rivals=(target - 100,))).rolls_on


def test_on_a_last_turn_it_builds_a_lead_only_if_others_are_to_play():
    position = Position((1, 2, 3, 4, 6), 200, score=9800, rivals=(9900, 10_000))
    assert not master.choose(position._replace(rivals_to_play=0)).rolls_on
    assert master.choose(position._replace(rivals_to_play=1)).rolls_on
