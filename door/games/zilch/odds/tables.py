"""The layout of the Zilch tables in data/, which `python -m scripts.tables.zilch` builds.

Every score in Zilch is a multiple of 50, so the tables count in *steps* of 50 points. A tie is
half a win. A file is read when it is first needed.
"""

import sys
from array import array
from collections.abc import Sequence
from functools import cache
from struct import Struct

from door import shipped
from door.games import zilch
from door.games.zilch.rules.state import ZILCHES_TO_RESET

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
