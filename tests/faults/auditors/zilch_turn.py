"""One turn of Zilch, scored from a table of every keep that was worked out apart from the game."""

from functools import cache
from itertools import combinations

from tests.faults.auditors.moves import require
from tests.support.cases import table

KEEPS = {keep: int(points) for keep, points in table("zilch_keeps.tsv") if points.isdigit()}


@cache
def legal_keeps(dice):
    """For each legal keep, its points and how many dice are rolled next."""
    faces = sorted(dice.replace(" ", ""))
    return {
        (points, len(faces) - size or 6)
        for size in range(1, len(faces) + 1)
        for keep in combinations(faces, size)
        if (points := KEEPS.get("".join(keep)))
    }


class Turn:
    def __init__(self):
        self.dice = self.selected = ""
        self.points = 0  # From the earlier rolls.

    def select(self, positions):
        require(all(int(at) < len(self.dice) for at in positions), "with no such die")
        self.selected = positions

    def keep(self):
        points = KEEPS.get("".join(sorted(self.dice[int(at)] for at in self.selected)))
        require(points, "with a keep that does not score")
        return points

    def best_total(self):
        return self.points + max((points for points, _ in legal_keeps(self.dice)), default=0)

    def roll(self, dice):
        """Says whether the turn goes on."""
        self.points += self.keep() if self.dice else 0
        require(len(dice) == (len(self.dice) - len(self.selected) or 6), "with the wrong dice")
        self.dice, self.selected = dice, ""
        return bool(legal_keeps(dice))
