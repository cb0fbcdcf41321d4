from itertools import product

import pytest

from door.rules.zilch import score_keep, scoring
from tests.support.cases import table


def test_every_keep():
    cases = table("zilch_keeps.tsv")
    assert len(cases) == 923
    for keep, points in cases:
        dice = [int(face) for face in reversed(keep)]
        assert score_keep(dice) == (None if points == "invalid" else int(points)), keep


@pytest.mark.parametrize("dice", [[], [0], [7, 7, 7], [1] * 7])
def test_what_is_not_a_keep(dice):
    assert score_keep(dice) is None


@pytest.mark.parametrize(("count", "zilches"), list(enumerate([4, 16, 60, 204, 600, 0], 1)))
def test_the_chance_of_a_zilch(count, zilches):
    assert (
        sum(not scoring.STANDARD.keeps(roll) for roll in product(range(1, 7), repeat=count))
        == zilches
    )
