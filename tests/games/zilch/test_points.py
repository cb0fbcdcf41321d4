"""Playing one turn for points, against the reference figures and against the rules themselves."""

import pytest

from door.rules.zilch import points
from door.rules.zilch.scoring import STANDARD
from door.rules.zilch.state import Position
from tests.support.rigged import every_roll


def test_the_reference_figures():
    assert round(points.expected(6, 0), 4) == 618.7532
    thresholds = [points.stop_threshold(count) for count in range(1, 7)]
    assert thresholds == [350, 300, 450, 1050, 3150, None]


@pytest.mark.parametrize("dice_count", range(1, 7))
def test_the_chance_of_a_zilch_follows_from_the_scoring(dice_count):
    barren = sum(chance for roll, chance in every_roll(dice_count) if not STANDARD.keeps(roll))
    assert STANDARD.zilch_chance(dice_count) == pytest.approx(barren)


@pytest.mark.parametrize("total", [0, 50, 300, 3100, 3150, 3200, 9950, 250_000])
def test_expected_points_satisfy_the_bellman_equation(total):
    for dice_count in range(1, 7):
        due = sum(
            chance * points.options(Position(roll, total))[0].worth
            for roll, chance in every_roll(dice_count)
            if STANDARD.keeps(roll)
        )
        assert points.expected(dice_count, total) == pytest.approx(due, rel=1e-9)


@pytest.mark.parametrize(
    ("dice_count", "total", "cause"),
    [(6, 75, "multiple of 50"), (6, -50, "0 or more"), (7, 0, "7")],
)
def test_an_impossible_position_is_refused(dice_count, total, cause):
    with pytest.raises(ValueError, match=cause):
        points.expected(dice_count, total)
