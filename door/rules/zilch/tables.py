"""The layout of the Zilch tables in data/, which `python -m scripts.tables.zilch` builds; and
what a roll can offer, which is worked out for each set of rules when it is first needed.

Every score in Zilch is a multiple of 50, so the tables count in *steps* of 50 points. A tie is
half a win. A file is read when it is first needed.
"""

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter, mul
from typing import NamedTuple

from door import shipped
from door.rules import zilch
from door.rules.zilch.scoring import DICE, SIDES, STEP, RuleSet, every_roll
from door.rules.zilch.state import ZILCHES_TO_RESET

TARGET = zilch.TARGET // STEP
OFF_THE_BOARD = ZILCHES_TO_RESET * TARGET
FOOTINGS = OFF_THE_BOARD + 1

WINS = "zilch_wins.bin"
"""Float32, by the `footing` of the one about to begin a turn and then the other's: the chance that
the first wins, when both play their best under the standard rules."""

LAST_TURNS = "zilch_last_turns.bin"
"""Float32, by the steps behind: the chance of winning on the last turn of a game."""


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


SETS_REMEMBERED = 16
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
        places = [left - 1 - DICE * steps for steps, left in self.keeps]
        # Under some sets one die cannot score at all, and `itemgetter` needs two to give a tuple.
        self._look_up = (
            itemgetter(*places) if places[1:] else lambda worths: [worths[at] for at in places]
        )

    def mean(self, worths: Sequence[float]) -> float:
        """Over the rolls that score. `worths` has 1 to 6 dice for each higher total, downwards."""
        nodes = list(self._look_up(worths))
        for one, other in self.pairs:
            first, second = nodes[one], nodes[other]
            nodes.append(first if first > second else second)
        return float(sum(map(mul, self.weights, nodes)))


class Offers(NamedTuple):
    """Under one set of rules. Each list is for 1 to 6 dice."""

    every_keep: list[Rolls]
    most_points: list[Rolls]
    most_steps: int  # That one roll can score.


@lru_cache(maxsize=SETS_REMEMBERED)
def offers(rules: RuleSet) -> Offers:
    kinds = [_kinds(rules, count) for count in range(1, DICE + 1)]
    return Offers(
        [Rolls(some) for some in kinds],
        [Rolls([(chance, keeps[-1:]) for chance, keeps in some]) for some in kinds],
        max(keeps[-1][0] for some in kinds for _, keeps in some),
    )


def _kinds(rules: RuleSet, dice_count: int) -> list[tuple[float, Sequence[Keep]]]:
    """Of the rolls that score: the chance of each, and its keeps, the least first."""
    kinds: Counter[tuple[Keep, ...]] = Counter()
    for roll, ways in every_roll(dice_count):
        keeps = {
            (points // STEP, dice_count - len(keep) or DICE) for keep, points in rules.keeps(roll)
        }
        if keeps:
            kinds[tuple(sorted(keeps))] += ways
    return [(ways / SIDES**dice_count, keeps) for keeps, ways in sorted(kinds.items())]
