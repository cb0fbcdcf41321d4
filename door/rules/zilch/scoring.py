"""What dice are worth, and the chance that they are worth nothing."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations

from door.rules.dice import Faces

DICE = 6
SIDES = 6
SINGLES = {1: 100, 5: 50}
THREE_ONES = 1000
STRAIGHT = 3000
THREE_PAIRS = 1000
NOTHING = 500


def score_keep(dice: Iterable[int]) -> int | None:
    """The points for keeping exactly these dice of one roll, or None if that is not allowed.

    >>> score_keep([1, 1, 4, 4, 4, 5])
    650
    >>> score_keep([3, 3, 3, 3, 4, 4]) is None
    True
    """
    faces = tuple(sorted(dice))
    if not 0 < len(faces) <= DICE or not set(faces) <= set(range(1, SIDES + 1)):
        return None
    return _score(faces)


def idle_faces(dice: Iterable[int]) -> set[int]:
    """The faces that earn nothing in an invalid keep."""
    return {face for face, count in Counter(dice).items() if not _alike(face, count)}


def keeps(dice: Iterable[int]) -> tuple[tuple[Faces, int], ...]:
    """Every valid keep from a roll with its points, the best first. None at all is a Zilch."""
    return _keeps(tuple(sorted(dice)))


@cache
def _score(faces: Faces) -> int | None:
    counts = Counter(faces)
    if len(counts) == DICE:
        return STRAIGHT
    if list(counts.values()) == [2, 2, 2]:
        return THREE_PAIRS
    parts = [_alike(face, count) for face, count in counts.items()]
    if len(faces) == DICE and not any(parts):
        return NOTHING
    return sum(parts) if all(parts) else None


def _alike(face: int, count: int) -> int:
    if count < 3:
        return SINGLES.get(face, 0) * count
    return (THREE_ONES if face == 1 else 100 * face) << (count - 3)


@cache
def _keeps(roll: Faces) -> tuple[tuple[Faces, int], ...]:
    subsets = {keep for size in range(len(roll)) for keep in combinations(roll, size + 1)}
    valid = [(keep, points) for keep in sorted(subsets) if (points := _score(keep))]
    return tuple(sorted(valid, key=lambda option: (-option[1], len(option[0]))))


# The chance of a Zilch. It is drawn on every screen, so there is no table behind it.


# Rolls with no 1, no 5 and no three alike. With six dice even those score.
_BARREN_ROLLS = {1: 4, 2: 16, 3: 60, 4: 204, 5: 600, 6: 0}


def zilch_chance(dice_count: int) -> float:
    """The chance that rolling this many dice leaves nothing to keep."""
    rolls: int = SIDES**dice_count
    return _BARREN_ROLLS[dice_count] / rolls
