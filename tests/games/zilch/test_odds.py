"""The Zilch solvers, against the reference figures and against the rules themselves."""

from collections import Counter
from functools import cache
from itertools import count, product
from random import Random
from statistics import fmean, stdev

import pytest

from door.errors import Refusal
from door.games.zilch.odds.analysis import (
    Measure,
    advise,
    expected_points,
    points_options,
    stop_threshold,
    turns_to_go,
)
from door.games.zilch.odds.risk import zilch_chance
from door.games.zilch.rules import turns
from door.games.zilch.rules.position import Choice, Position, position_at
from door.games.zilch.rules.scoring import keeps, score_keep
from door.games.zilch.rules.state import Tally, ZilchState

ROLL = (1, 1, 2, 3, 5, 6)


@cache
def rolls(dice_count):
    ways = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice_count))
    return [(roll, number / 6**dice_count) for roll, number in ways.items()]


def standard_turns(score, is_on_board=True, zilches=0):
    return turns_to_go(score, is_on_board, zilches, 10_000, 500)


def average_of_best(position, dice_count, zilch):
    return sum(
        chance * (advise(position._replace(dice=roll)).options[0].value if keeps(roll) else zilch)
        for roll, chance in rolls(dice_count)
    )


def assert_bellman(position, stop, zilch):
    """Each choice is worth what the rules say follows from it."""
    for (keep, rolls_on), value in advise(position).options:
        total = position.turn_points + score_keep(keep)
        onwards = position._replace(turn_points=total)
        due = average_of_best(onwards, position.dice_left(keep), zilch) if rolls_on else stop(total)
        assert value == pytest.approx(due, rel=1e-5, abs=1e-14), position


def sampled_positions(**fixed):
    """Scoring rolls of each size, with the rest drawn at random."""
    random = Random(6)
    for dice_count in [*range(1, 7)] * 2:
        dice = random.choice([roll for roll, _ in rolls(dice_count) if keeps(roll)])
        yield Position(dice, random.randrange(0, 1500, 50), **fixed)
        yield Position((5,) * dice_count, random.randrange(0, 5000, 50), **fixed)


def test_the_reference_figures():
    assert round(expected_points(6, 0), 4) == 618.7532
    assert [stop_threshold(count) for count in range(1, 7)] == [350, 300, 450, 1050, 3150, None]
    assert round(standard_turns(0, is_on_board=False), 4) == 17.1894
    assert standard_turns(10_000) == standard_turns(12_000) == 0


@pytest.mark.parametrize("dice_count", range(1, 7))
def test_the_chance_of_a_zilch_follows_from_the_scoring(dice_count):
    barren = sum(chance for roll, chance in rolls(dice_count) if not keeps(roll))
    assert zilch_chance(dice_count) == pytest.approx(barren)


@pytest.mark.parametrize("total", [0, 50, 300, 3100, 3150, 3200, 250_000])
def test_expected_points_satisfy_the_bellman_equation(total):
    for dice_count in range(1, 7):
        due = sum(
            chance * points_options(Position(roll, total))[0].value
            for roll, chance in rolls(dice_count)
            if keeps(roll)
        )
        assert expected_points(dice_count, total) == pytest.approx(due, rel=1e-9)


@pytest.mark.parametrize(
    ("score", "is_on_board", "zilches"),
    [(0, False, 0), (0, False, 2), (0, True, 1), (4350, True, 2), (7000, True, 0), (9950, True, 1)],
)
def test_turns_satisfy_the_bellman_equation(score, is_on_board, zilches):
    standing = {"score": score, "is_on_board": is_on_board, "zilches": zilches}
    zilch = standard_turns(score if zilches < 2 else 0, is_on_board, (zilches + 1) % 3)
    whole_turn = 1 + average_of_best(Position((), **standing), 6, zilch)
    assert standard_turns(**standing) == pytest.approx(whole_turn, rel=1e-6)
    for position in sampled_positions(**standing):
        assert_bellman(position, lambda total: standard_turns(score + total), zilch)


@pytest.mark.parametrize("leader", [2000, 5500, 27_000, 100_000])
def test_last_turn_chances_satisfy_the_bellman_equation(leader):
    for position in sampled_positions(score=1000, rivals=(0, leader), rivals_to_play=1):
        assert_bellman(position, lambda total: int(1000 + total > leader), zilch=0)


@pytest.mark.parametrize("entry", [0, 1, 1234, 5000])
def test_points_under_another_entry_satisfy_the_bellman_equation(entry):
    for position in sampled_positions(is_on_board=False, target=99_999, entry=entry):
        assert advise(position).measure is Measure.POINTS
        assert_bellman(position, lambda total: total, zilch=0)


def test_advice_lists_every_legal_choice_with_the_best_first():
    measure, options = advise(Position(ROLL, 350, is_on_board=False))
    rolling = {Choice(keep, True) for keep, _ in keeps(ROLL)}
    stopping = {Choice(keep, False) for keep, points in keeps(ROLL) if points >= 150}
    assert measure is Measure.TURNS
    assert sorted(choice for choice, _ in options) == sorted(rolling | stopping)
    assert options == sorted(options, key=lambda option: option.value)


def test_a_last_turn_must_pass_the_leader_and_make_the_entry():
    level = Position((5, 2), 450, score=9500, rivals=(10_000,), rivals_to_play=0)
    assert advise(level).options[0].choice.rolls_on
    assert advise(level._replace(dice=(1, 2))).options[0] == (Choice((1,), False), 1)
    short = Position((1, 2), 900, 0, False, rivals=(500,), rivals_to_play=0, target=500, entry=2000)
    assert [option.value < 0.5 for option in advise(short).options] == [True]


def test_only_a_reset_can_cost_the_lead_that_a_resignation_left():
    ahead = Position((1, 2), score=5000, rivals=(4000,), rivals_to_play=0)
    assert [value for _, value in advise(ahead).options] == pytest.approx([1, 1])
    at_risk = ahead._replace(zilches=2)
    assert [value for _, value in advise(at_risk).options] == pytest.approx([1, 1 / 3])


def test_other_rules_get_no_advice_when_more_than_points_is_at_stake():
    position = Position(ROLL, score=3000, target=5000)
    assert advise(position) == (Measure.POINTS, points_options(position))
    assert advise(position._replace(zilches=2)) is None
    assert advise(position._replace(score=4750)) is None
    assert turns_to_go(0, False, 0, 5000, 500) is turns_to_go(0, False, 0, 10_000, 499) is None


@pytest.mark.parametrize(
    ("dice_count", "total", "cause"),
    [(6, 75, "multiple of 50"), (6, -50, "0 or more"), (7, 0, "7")],
)
def test_an_impossible_position_is_refused(dice_count, total, cause):
    with pytest.raises(Refusal, match=cause):
        expected_points(dice_count, total)


def coached_turn(table, dice):
    """Play the turn of place 0 as advised, through the real rules."""
    table = turns.roll(table._replace(current=0), dice).state
    while table.turn.dice:
        keep, rolls_on = advise(position_at(table)).options[0].choice
        table = turns.select(table, table.turn.positions_of(keep))
        table = (turns.roll(table, dice) if rolls_on else turns.stop(table)).state
    return table


def table_for_two(target=10_000, **standing):
    return ZilchState({0: Tally(**standing), 1: Tally(score=10_000)}, 0, target)


def assert_average(trial, trials, expected):
    random = Random(1)

    def dice(count, sides):
        return tuple(random.randint(1, sides) for _ in range(count))

    results = [trial(dice) for _ in range(trials)]
    assert fmean(results) == pytest.approx(expected, abs=3 * stdev(results) / trials**0.5)


def test_simulated_turns_make_the_expected_points():
    table = table_for_two(100_000, is_on_board=True)
    assert_average(
        lambda dice: coached_turn(table, dice).tallies[0].score, 4000, expected_points(6, 0)
    )


def test_simulated_games_take_the_expected_turns():
    def turns_taken(dice):
        table = table_for_two()
        for taken in count(1):
            table = coached_turn(table, dice)
            if table.tallies[0].score >= 10_000:
                return taken
        return None

    assert_average(turns_taken, 250, standard_turns(0, is_on_board=False))


def test_simulated_last_turns_pass_the_leader_as_often_as_expected():
    table = table_for_two(is_on_board=True, score=9000)._replace(still_to_play=(0,))
    expected = average_of_best(position_at(table), 6, zilch=0)
    assert_average(lambda dice: coached_turn(table, dice).winners == (0,), 2000, expected)
