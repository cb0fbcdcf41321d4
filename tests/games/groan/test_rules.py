from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.rules.groan import turns as groan
from door.rules.groan.turns import GroanState, Outcome
from tests.support.cases import table
from tests.support.rigged import faces

rolls = st.tuples(*[st.integers(1, 8)] * 3)


def test_every_roll_in_every_order():
    cases = table("groan_rolls.tsv")
    assert len(cases) == 120
    for roll, outcome, points in cases:
        for order in permutations(faces(roll)):
            assert groan.judge(order) == (outcome, int(points)), roll


def test_the_512_rolls_add_up():
    judged = [groan.judge(roll) for roll in product(range(1, 9), repeat=3)]
    assert Counter(outcome for outcome, _ in judged) == {
        "points": 336,
        "triple": 6,
        "groan1": 147,
        "groan2": 21,
        "groan3": 1,
        "jackpot": 1,
    }
    assert sum(points for _, points in judged) == 3213


@pytest.mark.parametrize(
    ("turns", "roll", "expected"),
    [
        (5, "44J", (5, 18, 20, 0)),
        (5, "666", (5, 64, 20, 0)),
        (5, "JJJ", (5, 310, 20, 0)),
        (5, "6G6", (4, 10, 20, 0)),
        (1, "6G6", (0, 0, 20, 10)),
        (5, "GGJ", (4, 0, 20, 10)),
        (5, "GGG", (4, 0, 0, 30)),
    ],
)
def test_what_a_roll_moves(turns, roll, expected):
    state, _, fed, _ = groan.roll(GroanState(turns, current=10, saved=20), faces(roll), jackpot=300)
    assert (state.turns_left, state.current, state.saved, fed) == expected


def test_quitting_keeps_the_saved_points_and_feeds_nothing():
    state, _, fed, _ = groan.resign(GroanState(5, current=10, saved=20))
    assert (state.turns_left, state.saved, fed) == (0, 20, 0)


@given(st.lists(st.none() | rolls, max_size=80), st.integers(0, 5000))
def test_points_are_conserved(moves, jackpot):
    state, gained, lost = GroanState(6), 0, 0
    for move in moves:
        if not state.turns_left or (move is None and not state.current):
            continue
        before = state
        state, [event], fed, _ = groan.roll(state, move, jackpot) if move else groan.save(state)
        is_free = event.kind in (Outcome.POINTS, Outcome.TRIPLE, Outcome.JACKPOT)
        gained, lost = gained + event.points * is_free, lost + fed
        assert before.turns_left - state.turns_left == (0 if is_free else 1)
        assert gained == state.current + state.saved + lost
    assert state.turns_left or not state.current
