"""Finding things on a screen by their words, wherever its layout puts them.

A label and its number must share a row. Rows recur, so what each says is remembered.
"""

import re
from functools import lru_cache

from scripts.bench.screen import Screen

LOGIN, MENU, GROAN = "Handle:", "Who's on", "Turns Left"
ZILCH = " turn"  # As in "Your turn" and "Ann's turn".
CURRENT_POINTS, FINAL_SCORE = "Current Points", "Final score"

_POT = re.compile(r"Jackpot +(\d+)")
_GROAN_SCORE = re.compile(r"(Current Points|Hi-Score Points|Turns Left|Final score) +(\d+)")
_ZILCH_MOVE = re.compile(r"rolled(?: \d\b)+|(?:kept|banked|Turn total|wins with) +\d+|the win")


def pot(screen: Screen) -> int | None:
    found = next(filter(None, map(_pot_in, screen.rows)), None)
    return found and int(found[1])


def all_but_the_pot(screen: Screen) -> str:
    return _POT.sub("", screen.words, count=1)


def groan_scores(screen: Screen) -> dict[str, int]:
    """By label. Every move changes one of them, and nothing else does."""
    return dict(score for row in filter(None, map(_scores_in, screen.rows)) for score in row)


def zilch_moves(screen: Screen) -> list[str]:
    """Every move changes these, and neither the clock nor the news does."""
    return _ZILCH_MOVE.findall("\n".join(screen.rows))


_pot_in = lru_cache(maxsize=65536)(_POT.search)


@lru_cache(maxsize=65536)
def _scores_in(row: str) -> list[tuple[str, int]]:
    return [(label, int(number)) for label, number in _GROAN_SCORE.findall(row)]
