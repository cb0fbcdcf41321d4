"""Players for the Master to be measured against, besides the door's own."""

import importlib
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import inf
from pathlib import Path

from door.rules.zilch import ENTRY, points, winning
from door.rules.zilch.computers import Policy
from door.rules.zilch.points import SolvedTurn
from door.rules.zilch.scoring import STANDARD, STEP
from door.rules.zilch.state import Choice, Position
from scripts.bench import trees


def best_points(position: Position) -> Choice:
    """Play for the best expected turn total, but on a last turn to win."""
    if position.race.is_last_turn:
        return winning.best_choice(position)
    return _for_points(0 if position.race.own.is_on_board else ENTRY).best_choice(position)


@cache
def _for_points(entry: int) -> SolvedTurn:
    totals = range(0, points.TOTALS * STEP, STEP)
    return SolvedTurn(STANDARD, 0, [total if total >= entry else -inf for total in totals], 0, inf)


@contextmanager
def first_master() -> Iterator[Policy]:
    """Release 1.0's own code and tables, imported while this tree's are set aside."""
    with tempfile.TemporaryDirectory(prefix="dicedoor-bench-") as directory:
        ours = _unload()
        sys.path.insert(0, str(trees.install_commit(Path(directory) / "release", trees.RELEASE)))
        try:
            master = importlib.import_module("door.strategy.master")
        finally:
            del sys.path[0]
            _unload()
            sys.modules.update(ours)

        def choose(position: Position) -> Choice:
            dice, total, race = position
            scores = tuple(rival.score for rival in race.rivals)
            rest = (scores, race.rivals_to_play, race.target, race.entry)
            return master.choose(master.Position(dice, total, *race.own, *rest))

        yield choose


def _unload() -> dict:
    names = [name for name in sys.modules if name.partition(".")[0] == "door"]
    return {name: sys.modules.pop(name) for name in names}
