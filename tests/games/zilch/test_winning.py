"""Chances of winning, against the reference figures and against the rules themselves."""

from random import Random
from statistics import fmean

import pytest

from door import shipped
from door.games import GAMES
from door.rules.game import Action
from door.rules.zilch import tables, winning
from door.rules.zilch.scoring import STANDARD
from door.rules.zilch.state import (
    ROLL,
    SELECT,
    STOP,
    Choice,
    Footing,
    Position,
    Race,
    Tally,
    Turn,
    ZilchState,
    position_at,
)
from door.screens import zilch as coach
from scripts.bench.matches import share
from scripts.bench.zilch_games import by_the_rules, play_together, seeded_dice
from tests.support.rigged import every_roll

ZILCH = GAMES["zilch"].rules


def tally(score, zilches=0):
    return Tally(score=score, is_on_board=score > 0, zilches=zilches)


def table(*tallies, **rest):
    return ZilchState(dict(enumerate(tallies)), 0, **rest)


def after(state, action, roll=()):
    return ZILCH.apply(state, state.current, action, lambda *_: roll, 0).state


@pytest.mark.parametrize(
    ("own", "other", "zilches", "chance"),
    [
        (0, 0, 0, 0.53132),
        (5000, 5000, 0, 0.54354),
        (5000, 5000, 2, 0.52360),
        (3000, 8000, 0, 0.04011),
        (9500, 9000, 0, 0.70651),
        (9950, 9950, 0, 0.54871),
    ],
)
def test_the_reference_figures(own, other, zilches, chance):
    shares, is_estimate = ZILCH.chances(table(tally(own, zilches), tally(other)))
    assert (shares, is_estimate) == (pytest.approx({0: chance, 1: 1 - chance}, abs=1e-5), False)


def test_a_turn_solved_with_its_short_cuts_agrees_with_the_table_that_had_none():
    def footing(index):
        zilches, score = divmod(index, tables.TARGET)
        return Footing(50 * score, True, zilches) if zilches < 3 else Footing(0, False)

    chance, near_the_end = Random(1), [*range(185, 200), 599]
    for choices in [range(tables.FOOTINGS), near_the_end] * 100:
        own, other = chance.choices(choices, k=2)
        found = winning.chance(Position((), 0, Race(footing(own), (footing(other),))))
        tabled = tables.chances(tables.WINS)[own * tables.FOOTINGS + other]
        assert found == pytest.approx(tabled, abs=3e-5)


@pytest.mark.parametrize(
    "state",
    [
        table(tally(0), tally(0, 2)),
        table(tally(0, 2), tally(9900)),
        table(tally(4350, 2), tally(6000, 1)),
        table(tally(9500), tally(9850)),
        table(tally(9000, 2), tally(10_200), still_to_play=(0,)),
        table(tally(0), tally(10_000), still_to_play=(0,)),
    ],
)
def test_each_choice_is_worth_what_the_real_rules_say_follows(state):
    turns = [
        ((1, 5, 2), 300),
        ((5,), 450),
        ((1, 2, 3, 4, 6, 6), 0),
        ((5, 5, 2, 3), 1900),
        ((1, 2), 9000),
    ]
    for dice, points in turns:
        now = state._replace(turn=Turn(dice, points=points))
        options = winning.options(position_at(now))
        assert dict(options)[winning.best_choice(position_at(now))] == pytest.approx(
            options[0].worth
        )
        for (keep, rolls_on), worth in options:
            chosen = after(now, Action(SELECT, now.turn.positions_of(keep)))
            rolls = every_roll(chosen.turn.dice_to_roll) if rolls_on else [((), 1)]
            action = ROLL if rolls_on else STOP
            due = sum(odds * winning.shares(after(chosen, action, roll))[0] for roll, odds in rolls)
            assert worth == pytest.approx(due, abs=3e-5), (now.turn, keep, rolls_on)


def test_self_play_through_the_real_rules_agrees_with_the_first_players_chance():
    """Only roughly. The benchmark has the time for a close look."""
    dice, games = seeded_dice(1), 100
    results = play_together(by_the_rules([winning.best_choice] * 2, dice) for _ in range(games))
    error = 0.5 / games**0.5
    assert fmean(share(scores, 0) for scores in results) == pytest.approx(0.53132, abs=3 * error)


def test_every_legal_choice_is_listed_and_the_coach_names_the_best_two():
    roll = (1, 1, 2, 3, 5, 6)
    position = position_at(table(tally(0), tally(0), turn=Turn(roll, points=350)))
    options = winning.options(position)
    rolling = {Choice(keep, True) for keep, _ in STANDARD.keeps(roll)}
    stopping = {Choice(keep, False) for keep, points in STANDARD.keeps(roll) if points >= 150}
    assert sorted(choice for choice, _ in options) == sorted(rolling | stopping)
    best, second = sorted(options, key=lambda option: -option.worth)[:2]
    assert coach.advice(position)[1] == (
        f"Coach: {coach.in_words(best.choice)}, for {best.worth:.1%} to win; "
        f"{coach.in_words(second.choice)}, {second.worth:.1%}."
    )


def test_a_last_turn_must_make_the_entry_and_a_tie_is_half():
    level = Position((5, 2), 450, Race(Footing(9500), (Footing(10_000),), 0))
    assert dict(winning.options(level))[Choice((5,), False)] == 0.5
    assert winning.options(level._replace(dice=(1, 2)))[0] == (Choice((1,), False), 1)
    short = Position((1, 2), 900, Race(Footing(0, False), (Footing(500),), 0, 500, 2000))
    assert [option.worth < 0.5 for option in winning.options(short)] == [True]


def test_only_a_reset_can_cost_the_lead_that_a_resignation_left():
    for zilches, chances in ((0, [1, 1]), (2, [1, 1 / 3])):
        ahead = Position((1, 2), 0, Race(Footing(5000, True, zilches), (Footing(4000),), 0))
        assert [worth for _, worth in winning.options(ahead)] == pytest.approx(chances)


@pytest.mark.parametrize(
    "state",
    [
        table(tally(1000), tally(0), tally(3000)),
        table(tally(1000), tally(0), target=5000),
        table(tally(1000), tally(0), entry=0),
        table(tally(1000), tally(0), visit=5),
        table(tally(12_000), tally(11_000), visit=5, turns=10),
        table(tally(100), tally(99_000), target=100_000),
        table(tally(9000), tally(9500), tally(10_000), tally(10), still_to_play=(0, 1)),
    ],
)
def test_any_other_figure_is_called_an_estimate(state):
    shares, is_estimate = ZILCH.chances(state)
    assert is_estimate and sum(shares.values()) == pytest.approx(1) and min(shares.values()) >= 0
    assert "estimated" in coach.advice(position_at(state._replace(turn=Turn((1, 2)))))[1]


def test_twelve_who_are_level_have_about_a_twelfth_each():
    shares = winning.shares(table(*[tally(0)] * 12))
    assert list(shares.values()) == pytest.approx([1 / 12] * 12, abs=0.02)


def test_the_shipped_tables_stay_under_three_megabytes():
    files = [file for file in shipped.data().iterdir() if file.name.endswith(".bin")]
    assert sum(len(file.read_bytes()) for file in files) < 3_000_000
