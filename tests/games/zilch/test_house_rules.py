"""Scoring and odds under other sets of rules, against the reference figures and by brute force."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from door.rules.zilch import computers, house, points, winning
from door.rules.zilch.scoring import RuleSet
from door.rules.zilch.state import Footing, Position, Race
from scripts.bench.zilch_games import by_the_rules, lightly, play_together, seeded_dice
from tests.support.cases import table
from tests.support.house_rules import drawn
from tests.support.rigged import every_roll

SHIPPED = {name: RuleSet.of(keys) for name, keys in house.SHIPPED.items()}
KEEPS = table("house_keeps.tsv")
any_set = pytest.mark.parametrize(
    "rules", [RuleSet.of(drawn(random.Random(seed))) for seed in range(12)], ids=range(12)
)


@pytest.mark.parametrize(("column", "name"), list(enumerate(("zilch", "farkle", "plain"), 1)))
def test_every_keep(column, name):
    scores = [str(SHIPPED[name].score(map(int, row[0])) or "invalid") for row in KEEPS]
    assert len(scores) == 923 and scores == [row[column] for row in KEEPS]


@pytest.mark.parametrize(
    ("name", "turn", "zilches"), [("farkle", 542.0632, 1080), ("plain", 446.5714, 1440)]
)
def test_the_reference_figures(name, turn, zilches):
    rules = SHIPPED[name]
    assert points.expected(6, 0, rules) == pytest.approx(turn, abs=0.0001)
    assert sum(not rules.keeps(roll) for roll in product(range(1, 7), repeat=6)) == zilches


def as_one_pattern(rules, dice):
    shape, face = sorted(Counter(dice).values()), dice[0]
    triple = rules.three_ones if face == 1 else 100 * face
    more = {"double": (2 * triple, 4 * triple, 8 * triple), "none": (0, 0, 0)}
    more["add"] = (2 * triple, 3 * triple, 4 * triple)
    if len(shape) == 1:
        single = {1: rules.one, 5: rules.five}.get(face, 0)
        return (single, 0, triple, *more.get(rules.more_alike, rules.more_alike))[len(dice) - 1]
    return {
        (1,) * 6: rules.straight,
        (2, 2, 2): rules.three_pairs,
        (2, 4): rules.four_and_pair,
        (3, 3): rules.two_triples,
    }.get(tuple(shape), 0)


def parts_of(dice):
    return {part for size in range(1, len(dice) + 1) for part in combinations(dice, size)}


@cache
def best_division(rules, dice):
    best = as_one_pattern(rules, dice)
    for part in parts_of(dice) - {dice}:
        rest = tuple(sorted((Counter(dice) - Counter(part)).elements()))
        if (first := as_one_pattern(rules, part)) and (others := best_division(rules, rest)):
            best = max(best, first + others)
    return best


@any_set
def test_a_keep_scores_its_best_division_into_patterns(rules):
    for keep, *_ in KEEPS:
        dice = tuple(sorted(map(int, keep)))
        is_nothing = len(dice) == 6 and not any(as_one_pattern(rules, p) for p in parts_of(dice))
        due = rules.nothing if is_nothing else best_division(rules, dice)
        assert rules.score(dice) == (due or None), keep


@any_set
def test_the_odds_follow_from_the_scoring(rules):
    for dice_count, total in product(range(1, 7), (0, 400)):
        rolls = [(roll, chance) for roll, chance in every_roll(dice_count) if rules.keeps(roll)]
        assert rules.zilch_chance(dice_count) == pytest.approx(1 - sum(c for _, c in rolls))
        due = sum(
            chance * points.options(Position(roll, total, Race(rules=rules)))[0].worth
            for roll, chance in rolls
        )
        assert points.expected(dice_count, total, rules) == pytest.approx(due, rel=1e-6)


@any_set
def test_every_computer_finishes_a_game_by_the_rules(rules):
    players, terms = list(computers.POLICIES.values()), Race(target=1500, rules=rules)
    [scores] = play_together([by_the_rules(players, seeded_dice(1), terms)])
    assert max(scores) > 0 and [scores] == play_together([lightly(players, seeded_dice(1), terms)])


@any_set
def test_an_estimate_is_a_chance_that_grows_with_the_lead(rules):
    races = [Race(Footing(own), (Footing(5000),), rules=rules) for own in (500, 5000, 9500)]
    behind, level, ahead = (winning.chance(Position((), 0, race)) for race in races)
    assert 0 <= behind < level < ahead <= 1 and not winning.is_in_the_table(races[0])
