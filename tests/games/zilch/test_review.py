from random import Random

import pytest

from door.games import GAMES
from door.rules import absence
from door.rules.absence import STAND, TIME_OUT
from door.rules.game import RESIGN, Action, Lineup, Measure, Move, Played
from door.rules.zilch import computers
from door.rules.zilch.game import review_of
from door.rules.zilch.state import ROLL, SELECT, Tally, ZilchState
from door.screens.games import screens_of
from scripts.bench.zilch_games import seeded_dice
from tests.support.rigged import scripted

ZILCH = GAMES["zilch"].rules


def played(dice, choose, players=2, **rules):
    state, moves = ZilchState(dict.fromkeys(range(players), Tally()), 0, **rules), []
    register = absence.start(Lineup(tuple(state.tallies), tuple(state.tallies), 0))
    while not state.is_over and (action := choose(state)):
        step, register = absence.apply(ZILCH, state, register, state.current, action, dice, 0)
        moves.append(Played(state, Move(state.current, action), step.state))
        state = moves[-1].after
    return moves


def one_turn(rolls, *keeps):
    actions = iter([ROLL, *(one for keep in keeps for one in (Action(SELECT, keep), ROLL))])
    return review_of(played(scripted(*rolls), lambda _: next(actions, None)), 0)


def test_it_names_what_was_better_and_where():
    [mistake] = one_turn(["123456", "23346"], (4,)).mistakes
    assert screens_of(GAMES["zilch"]).mistake_in_words(mistake) == (
        "Turn 1: keep 5 and roll",
        "Keep 1 2 3 4 5 6 and roll",
    )
    assert (mistake.frame, mistake.state.turn.selection) == (1, (5,))
    assert mistake.had > 0.8 and mistake.cost > 0.25


def test_the_peak_counts_the_points_that_a_zilch_took():
    assert one_turn(["523346", "11523", "23"], (0,), (0, 1, 2)).peak == 300


@pytest.mark.parametrize(
    ("players", "target", "lapses"),
    [(2, 10_000, 0), (2, 10_000, 0.03), (3, 3000, 0), (4, 2000, 0.05), (2, 500, 0.2)],
)
@pytest.mark.parametrize("seed", range(3))
def test_start_plus_luck_less_mistakes_is_the_result(players, target, lapses, seed):
    chance = Random(seed)

    def carelessly(state):
        if chance.random() < lapses:
            return chance.choice([TIME_OUT, TIME_OUT, STAND, RESIGN])
        return computers.next_action(state, "reckless" if state.current else "timid")

    moves = played(seeded_dice(seed), carelessly, players, target=target)
    winners = moves[-1].after.winners
    for place in range(players):
        found = review_of(moves, place)
        total = found.prospects[0] + sum(luck - cost for luck, cost in found.splits.values())
        assert total == pytest.approx(1 / len(winners) if place in winners else 0)
        assert (found.measure is Measure.CHANCE) == (target == 10_000)
        assert lapses or found.choices.count(False) >= len(found.mistakes)
        marks = [move for _, move, _ in moves if move.place == place]
        listed = sum(mistake.cost for mistake in found.mistakes)
        assert lapses or 0 <= found.splits[place].cost - listed + 1e-9 <= 0.001 * len(marks)


def test_the_master_makes_no_mistakes():
    moves = played(seeded_dice(1), lambda state: computers.next_action(state, "master"))
    found = review_of(moves, 1)
    assert found.prospects[0] == pytest.approx(1 - 0.53132, abs=1e-5) and not found.mistakes
    assert [split.cost for split in found.splits.values()] == pytest.approx([0, 0], abs=1e-6)


def test_a_game_by_post_is_an_estimate_that_adds_up():
    moves = played(
        seeded_dice(2), lambda state: computers.next_action(state, "steady"), target=5000, visit=5
    )
    found = review_of(moves, 1)
    total = found.prospects[0] + sum(luck - cost for luck, cost in found.splits.values())
    assert found.measure is Measure.ESTIMATE and found.prospects[0] == pytest.approx(0.5, abs=0.02)
    assert total == pytest.approx(float(moves[-1].after.winners == (1,)))
