"""The layout of the Zilch tables in data/, which `python -m scripts.tables.zilch` builds.

Every score in Zilch is a multiple of 50, so the tables count in *steps* of 50 points. A tie is
half a win. A file is read when it is first needed.
"""

import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import itemgetter, mul
from struct import Struct

from door import shipped
from door.rules import zilch
from door.rules.game import give_way
from door.rules.zilch.scoring import DICE, SIDES
from door.rules.zilch.state import ZILCHES_TO_RESET

STEP = 50
TARGET = zilch.TARGET // STEP
OFF_THE_BOARD = ZILCHES_TO_RESET * TARGET
FOOTINGS = OFF_THE_BOARD + 1

WINS = "zilch_wins.bin"
"""Float32, by the `footing` of the one about to begin a turn and then the other's: the chance that
the first wins, when both play their best under the standard rules."""

LAST_TURNS = "zilch_last_turns.bin"
"""Float32, by the steps behind: the chance of winning on the last turn of a game."""

ROLLS = "zilch_rolls.bin"
MOST_KEEPS = 16
ROLL = Struct(f"<BH{2 * MOST_KEEPS}B")
"""For each kind of roll that scores: the number of dice, the ways to roll it, and the steps and
the dice left of each keep, the least first. Scoring every roll would hold up the first answer."""


def footing(score: int, is_on_board: bool = True, zilches: int = 0) -> int:
    """Off the board there is nothing for a reset to take, so Zilches do not count."""
    return zilches * TARGET + score if is_on_board else OFF_THE_BOARD


@cache
def chances(name: str) -> Sequence[float]:
    table = array("f", (shipped.data() / name).read_bytes())
    if sys.byteorder == "big":
        table.byteswap()
    return table


# All that one roll of so many dice can offer, arranged so that averaging over it is quick.


MOST_STEPS = 160  # Six 1s.

Keep = tuple[int, int]
"""The steps that it scores, and the dice that it leaves."""


class Rolls:
    """Rolls have many keeps in common, so the best of each run of keeps is found only once.

    A node is a keep, or after those the better of a `pair` of earlier nodes. Its weight is the
    chance of the rolls whose best keep it is.
    """

    def __init__(self, kinds: Sequence[tuple[float, Sequence[Keep]]]) -> None:
        self.keeps = sorted({keep for _, keeps in kinds for keep in keeps})
        numbers = {keep: number for number, keep in enumerate(self.keeps)}
        self.pairs: dict[tuple[int, int], int] = {}
        weights: defaultdict[int, float] = defaultdict(float)
        for chance, keeps in kinds:
            node, *others = map(numbers.__getitem__, keeps)
            for other in others:
                node = self.pairs.setdefault((node, other), len(numbers) + len(self.pairs))
            weights[node] += chance
        self.weights = [weights[node] for node in range(len(numbers) + len(self.pairs))]
        self._look_up = itemgetter(*(left - 1 - DICE * steps for steps, left in self.keeps))

    def mean(self, worths: Sequence[float]) -> float:
        """Over the rolls that score. `worths` has 1 to 6 dice for each higher total, downwards."""
        give_way()
        nodes = list(self._look_up(worths))
        for one, other in self.pairs:
            first, second = nodes[one], nodes[other]
            nodes.append(first if first > second else second)
        return float(sum(map(mul, self.weights, nodes)))


@cache
def with_every_keep() -> list[Rolls]:
    """For 1 to 6 dice."""
    return [Rolls(list(_kinds(count))) for count in range(1, DICE + 1)]


@cache
def keeping_the_most() -> list[Rolls]:
    counts = range(1, DICE + 1)
    return [Rolls([(chance, keeps[-1:]) for chance, keeps in _kinds(count)]) for count in counts]


def _kinds(dice_count: int) -> Iterable[tuple[float, list[Keep]]]:
    stored = (shipped.data() / ROLLS).read_bytes()
    for dice, ways, *keeps in ROLL.iter_unpack(stored):
        if dice == dice_count:
            pairs = zip(keeps[::2], keeps[1::2], strict=True)
            yield ways / SIDES**dice, [keep for keep in pairs if keep[0]]
