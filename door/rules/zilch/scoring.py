"""A set of rules for scoring: what dice are worth under it, and the chance of a Zilch."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import Any, NamedTuple

from door.rules.dice import Faces

DICE = 6
SIDES = 6
STEP = 50  # Every score is a multiple of this.
DOUBLE, ADD, NONE, RESET = "double", "add", "none", "reset"
REMEMBERED = 8192  # Keeps and rolls: each set has 923.


class Pattern(StrEnum):
    """The patterns that take all six dice. Each is also the `RuleSet` key that gives its points."""

    STRAIGHT = "straight"
    THREE_PAIRS = "three_pairs"
    FOUR_AND_PAIR = "four_and_pair"
    TWO_TRIPLES = "two_triples"
    NOTHING = "nothing"


_SHAPES = {
    (1, 1, 1, 1, 1, 1): Pattern.STRAIGHT,
    (2, 2, 2): Pattern.THREE_PAIRS,
    (2, 4): Pattern.FOUR_AND_PAIR,
    (3, 3): Pattern.TWO_TRIPLES,
}


class RuleSet(NamedTuple):
    """A pattern that is worth 0 is not a pattern. A keep scores its best division into patterns."""

    one: int = 100
    five: int = 50
    three_ones: int = 1000
    more_alike: str | tuple[int, ...] = DOUBLE  # Or the points for four, five and six alike.
    straight: int = 3000
    three_pairs: int = 1000
    four_and_pair: int = 0
    two_triples: int = 0
    nothing: int = 500
    least_bank: int = 0
    three_zilches: str | int = RESET  # Or the points lost.

    @classmethod
    def of(cls, keys: Mapping[str, Any]) -> "RuleSet":
        """Make a set from the keys that differ from the standard, as TOML or JSON has them."""
        given = {key: keys[key] for key in cls._fields if key in keys}
        if isinstance(given.get("more_alike"), list):
            given["more_alike"] = tuple(given["more_alike"])
        return cls(**given)

    def unlike(self, other: "RuleSet") -> dict[str, Any]:
        return {
            key: own
            for key, own, theirs in zip(self._fields, self, other, strict=True)
            if own != theirs
        }

    def score(self, dice: Iterable[int]) -> int | None:
        """The points for keeping exactly these dice, or None if they may not be kept."""
        return _division(self, tuple(sorted(dice)))[0] or None

    def pattern(self, dice: Iterable[int]) -> Pattern | None:
        """The pattern that a keep scores as, or None if it scores face by face."""
        return _division(self, tuple(sorted(dice)))[1]

    def keeps(self, dice: Iterable[int]) -> tuple[tuple[Faces, int], ...]:
        """Every valid keep from a roll with its points, the best first. None at all is a Zilch."""
        return _keeps(self, tuple(sorted(dice)))

    def idle(self, dice: Iterable[int]) -> Faces:
        """The dice that earn nothing in an invalid keep."""
        idle: Faces = ()
        for face, count in Counter(dice).items():
            scoring = max(size for size in range(count + 1) if not size or _alike(self, face, size))
            idle += (face,) * (count - scoring)
        return idle

    def single(self, face: int) -> int:
        return {1: self.one, 5: self.five}.get(face, 0)

    def zilch_chance(self, dice_count: int) -> float:
        """The chance that rolling this many dice leaves nothing to keep."""
        return _zilch_chance(self, dice_count)

    def after_three_zilches(self, score: int) -> int:
        return max(0, score - self.three_zilches) if isinstance(self.three_zilches, int) else 0


STANDARD = RuleSet()


def score_keep(dice: Iterable[int]) -> int | None:
    """The points for keeping exactly these dice of one roll, or None if that is not allowed.

    >>> score_keep([1, 1, 4, 4, 4, 5])
    650
    >>> score_keep([3, 3, 3, 3, 4, 4]) is None
    True
    """
    faces = tuple(dice)
    if not 0 < len(faces) <= DICE or not set(faces) <= set(range(1, SIDES + 1)):
        return None
    return STANDARD.score(faces)


def every_roll(dice_count: int) -> Iterator[tuple[Faces, int]]:
    """Each distinct roll with its faces sorted, and the number of ways to roll it."""
    for roll in combinations_with_replacement(range(1, SIDES + 1), dice_count):
        yield roll, factorial(dice_count) // prod(factorial(roll.count(face)) for face in set(roll))


@lru_cache(maxsize=REMEMBERED)
def _division(rules: RuleSet, faces: Faces) -> tuple[int, Pattern | None]:
    counts = Counter(faces)
    parts = [_alike(rules, face, count) for face, count in counts.items()]
    by_face = sum(parts) if all(parts) else 0
    if pattern := _SHAPES.get(tuple(sorted(counts.values()))):
        points = getattr(rules, pattern)
        if points and points >= by_face:
            return points, pattern
    if len(faces) == DICE and rules.nothing and not _has_any_alike(rules, faces):
        return rules.nothing, Pattern.NOTHING
    return by_face, None


def _has_any_alike(rules: RuleSet, faces: Faces) -> bool:
    return any(_alike(rules, face, faces[: at + 1].count(face)) for at, face in enumerate(faces))


@lru_cache(maxsize=REMEMBERED)
def _alike(rules: RuleSet, face: int, count: int) -> int:
    """The best that all of so many dice of one face can score, as one group or several."""
    splits = (
        (_alike(rules, face, size), _alike(rules, face, count - size)) for size in range(1, count)
    )
    return max([_group(rules, face, count), *(sum(split) for split in splits if all(split))])


def _group(rules: RuleSet, face: int, count: int) -> int:
    triple = rules.three_ones if face == 1 else 100 * face
    if count <= 3:
        return {1: rules.single(face), 2: 0, 3: triple}[count]
    if isinstance(rules.more_alike, tuple):
        return rules.more_alike[count - 4]
    return triple * {DOUBLE: 1 << (count - 3), ADD: count - 2, NONE: 0}[rules.more_alike]


@lru_cache(maxsize=REMEMBERED)
def _keeps(rules: RuleSet, roll: Faces) -> tuple[tuple[Faces, int], ...]:
    runs = ([(face,) * size for size in range(count + 1)] for face, count in Counter(roll).items())
    subsets = sorted(sum(parts, ()) for parts in product(*runs))
    valid = [(keep, points) for keep in subsets if (points := _division(rules, keep)[0])]
    return tuple(sorted(valid, key=lambda option: (-option[1], len(option[0]))))


@cache
def _zilch_chance(rules: RuleSet, dice_count: int) -> float:
    if dice_count == DICE and rules.nothing:
        return 0
    barren = sum(
        ways
        for roll, ways in every_roll(dice_count)
        if not (_has_any_alike(rules, roll) or rules.score(roll))
    )
    rolls: int = SIDES**dice_count
    return barren / rolls
