"""Looking back on a game: how much of the result was luck, and how much was the player."""

from collections.abc import Sequence
from typing import NamedTuple

MISTAKES_SHOWN = 3


class Split(NamedTuple):
    """In points: expected + luck - cost = result. In turns, where less is more, the signs swap."""

    unit: str
    expected: float
    luck: float
    cost: float
    result: float


class Mistake(NamedTuple):
    situation: str
    better: str
    cost: str


class Review(NamedTuple):
    progress: list[tuple[int, int]]  # Step by step: the points that were safe, and those at risk.
    split: Split | None = None  # None where the odds tables do not reach.
    choices: int = 0
    good_choices: int = 0
    mistakes: Sequence[Mistake] = ()


def costliest(mistakes: list[tuple[float, Mistake]]) -> list[Mistake]:
    return [mistake for _, mistake in sorted(mistakes, reverse=True)[:MISTAKES_SHOWN]]
