"""All that one roll of so many dice can offer, arranged so that averaging over it is quick."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import itemgetter, mul

from door import shipped
from door.aside import give_way
from door.games.zilch.odds import tables
from door.games.zilch.rules.scoring import DICE, SIDES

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
    stored = (shipped.data() / tables.ROLLS).read_bytes()
    for dice, ways, *keeps in tables.ROLL.iter_unpack(stored):
        if dice == dice_count:
            pairs = zip(keeps[::2], keeps[1::2], strict=True)
            yield ways / SIDES**dice, [keep for keep in pairs if keep[0]]
