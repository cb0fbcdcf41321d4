"""The Master, and the benchmark's light games that measure it."""

from random import Random

import numpy as np
import pytest

from door.games import GAMES
from door.rules.zilch import computers
from door.rules.zilch.computers import COMPUTERS, stopping_at
from door.rules.zilch.state import Footing, Position, Race, Tally, ZilchState
from door.rules.zilch.winning import best_choice
from scripts.bench import duels
from scripts.bench.zilch_games import by_the_rules, lightly, play_together, seeded_dice, take_turn


def play_at_a_table(temperaments, dice, rules):
    tallies = dict.fromkeys(range(len(temperaments)), Tally())
    state = ZilchState(tallies, 0, rules.target, rules.entry)
    while not state.is_over:
        action = computers.next_action(state, temperaments[state.current])
        state = GAMES["zilch"].rules.apply(state, state.current, action, dice, 0).state
    return [tally.score for tally in state.tallies.values()]


def rolls_on(dice, turn_points, own, *rivals, **rules):
    own = own if isinstance(own, Footing) else Footing(own)
    race = Race(own, tuple(map(Footing, rivals)), **rules)
    return best_choice(Position(dice, turn_points, race)).rolls_on


@pytest.mark.parametrize(
    ("rules", "temperaments", "games"),
    [
        (Race(), ["master", "steady"], 5),
        (Race(), ["reckless", "master"], 5),
        (Race(), [*COMPUTERS] * 3, 1),
        (Race(target=500, entry=0), ["master"] * 12, 3),
        (Race(target=500, entry=5000), ["master", "timid", "master"], 2),
        (Race(target=7777, entry=333), ["master"] * 3, 2),
        (Race(target=100_000, entry=4999), ["master", "steady"], 1),
    ],
)
def test_games_finish_legally_and_the_benchmarks_loops_agree(rules, temperaments, games):
    policies = [computers.POLICIES[temperament] for temperament in temperaments]
    for seed in range(games):
        scores = play_at_a_table(temperaments, seeded_dice(seed), rules)
        assert max(scores) >= rules.target
        both = [loop(policies, seeded_dice(seed), rules) for loop in (lightly, by_the_rules)]
        assert play_together(both) == [scores, scores]


def test_it_beats_the_350_player():
    assert duels.masters_shares(stopping_at(350), 600, seed=1).mean() > 0.59


@pytest.mark.parametrize("is_last", [False, True])
def test_the_benchmarks_master_banks_what_the_doors_does_on_the_same_dice(is_last):
    def faces(chance, count):
        return tuple(chance.randint(1, 6) for _ in range(count))

    def row(roll):
        return sum(6**power * face for power, face in enumerate(reversed(roll))) - 1

    for seed in range(60):
        own, other = Random(seed).choices([*range(0, 600, 7), 600, 600, 600], k=2)
        theirs = 200 + seed if is_last else duels.SCORES[other]
        rival = Footing(50 * theirs) if is_last else duels.FOOTING_AT[other]
        race = Race(duels.FOOTING_AT[own], (rival,), 0 if is_last else None)
        one, two = Random(seed), Random(seed)
        due = take_turn(best_choice, lambda count, _, dice=one: faces(dice, count), race)
        [banked] = duels.masters_turns(
            *np.array([[own], [other], [theirs]]),
            lambda counts, dice=two: np.array([row(faces(dice, counts[0]))]),
        )
        assert 50 * banked == due


def test_the_benchmarks_games_by_post_agree_with_the_rules():
    rules, policies = Race(target=4000, visit=5), [best_choice, stopping_at(350)]
    both = [loop(policies, seeded_dice(1), rules) for loop in (lightly, by_the_rules)]
    light, real = play_together(both)
    assert light == real


@pytest.mark.parametrize("rules", [{}, {"target": 10_050}, {"visit": 5}])
def test_it_gambles_when_far_behind(rules):
    assert not rolls_on((1, 2, 3, 4), 500, 4000, 4000, **rules)
    assert rolls_on((1, 2, 3, 4), 400, 4000, 9500, **rules)


def test_it_minds_every_rival():
    assert rolls_on((1, 2, 3, 4), 500, 4000, 0, 9500)


@pytest.mark.parametrize("target", [10_000, 7_000, 50_000])
def test_it_takes_no_chances_with_a_reset(target):
    assert rolls_on((1, 2, 2, 3, 4, 6), 0, 6000, 3000, target=target)
    assert not rolls_on((1, 2, 2, 3, 4, 6), 0, Footing(6000, zilches=2), 3000, target=target)


@pytest.mark.parametrize("target", [10_000, 50_000])
def test_it_does_not_end_the_game_with_a_thin_lead(target):
    assert not rolls_on((1, 2, 3, 4), 300, target - 400, 2000, target=target)
    assert rolls_on((1, 2, 3, 4), 300, target - 400, target - 100, target=target)


def test_on_a_last_turn_it_builds_a_lead_only_if_others_are_to_play():
    assert not rolls_on((1, 2, 3, 4, 6), 200, 9800, 9900, 10_000, rivals_to_play=0)
    assert rolls_on((1, 2, 3, 4, 6), 200, 9800, 9900, 10_000, rivals_to_play=1)
