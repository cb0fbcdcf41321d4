"""Looking back on a game: how much of the result was luck, and how much was the players."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple


class Measure(Enum):
    """What a player's prospects are counted in."""

    SCORE = "score"  # The final one to expect.
    CHANCE = "chance"  # Of winning.
    ESTIMATE = "estimate"  # Of that chance.

    def show(self, amount: float) -> str:
        return f"{amount:.1f} points" if self is Measure.SCORE else f"{amount:.1%}"


class Split(NamedTuple):
    """What one player's dice added to the prospects under review, and what their choices took."""

    luck: float = 0
    cost: float = 0

    def adding(self, before: float, chosen: float, after: float) -> "Split":
        """A move: the prospects with the best choice, with this one, and once the dice fell."""
        return Split(self.luck + after - chosen, self.cost + before - chosen)


class Mistake(NamedTuple):
    frame: int  # Of the replay, just before it was made.
    state: Any
    situation: str
    better: str
    had: float
    cost: float


class Review(NamedTuple):
    """One player's. The first prospect, plus all the luck, less all the costs, is the last."""

    place: int
    measure: Measure
    prospects: Sequence[float]  # At each frame of the replay.
    peak: int  # The most points that they held, safe or not.
    splits: Mapping[int, Split] = {}  # Empty where no odds reach: the prospects are then points.
    choices: Sequence[bool] = ()  # Whether each was the best.
    mistakes: Sequence[Mistake] = ()  # In the order that they were made.
