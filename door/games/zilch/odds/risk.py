"""The chance of a Zilch. It is drawn on every screen, so there is no table behind it."""

from door.games.zilch.rules.scoring import SIDES

# Rolls with no 1, no 5 and no three alike. With six dice even those score.
_BARREN_ROLLS = {1: 4, 2: 16, 3: 60, 4: 204, 5: 600, 6: 0}


def zilch_chance(dice_count: int) -> float:
    """The chance that rolling this many dice leaves nothing to keep."""
    rolls: int = SIDES**dice_count
    return _BARREN_ROLLS[dice_count] / rolls
