"""Changes to the Jackpot, and how long each took to reach the last screen."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from scripts.bench import labels, recording
from scripts.bench.callers import Caller
from scripts.bench.pace import Spell
from scripts.bench.site import reading

# A win empties the pot and seeds it in one commit, so no screen shows the empty pot.
_CHANGES = "SELECT made_at, pot FROM ledger WHERE kind != 'won' ORDER BY id"


class Change(NamedTuple):
    made_at: float
    pot: int


def so_far(data_dir: Path) -> list[Change]:
    with reading(data_dir) as db:
        return [Change(*row) for row in db.execute(_CHANGES)]


def waits(changes: list[Change], callers: Iterable[Caller], spell: Spell) -> list[float]:
    """`changes` begins with the one that the screens showed before the load."""
    return [
        shown_at - change.made_at
        for change, shown_at in zip(changes, _shown_to_all(changes, callers), strict=True)
        if spell.covers(change.made_at)
    ]


def _shown_to_all(changes: list[Change], callers: Iterable[Caller]) -> list[float]:
    latest = [0.0] * len(changes)
    for caller in callers:
        latest = list(map(max, latest, _shown_to(changes, caller)))
    return latest


def _shown_to(changes: list[Change], caller: Caller) -> list[float]:
    """When this screen first showed each change, or a later one.

    The same pot comes round again after a win. A sighting counts for the earliest change that it
    could be, which can only lengthen a wait.
    """
    shown: list[float] = []
    for sighting in recording.changes(caller, labels.pot):
        for index in range(len(shown), len(changes)):
            made_at, pot = changes[index]
            if made_at > sighting.at:
                break
            if pot == sighting.seen:
                shown += [sighting.at] * (index + 1 - len(shown))
                break
    return shown + [math.inf] * (len(changes) - len(shown))
