"""A state as it is stored: JSON lists in a fixed order, which no change of name disturbs."""

import json
from typing import Any

from door.games.zilch.rules.state import Tally, Turn, ZilchState

VERSION = 2


def encode(state: ZilchState) -> str:
    tallies = [[place, *map(int, tally)] for place, tally in state.tallies.items()]
    return json.dumps([tallies, *state[1:]], separators=(",", ":"))


def decode(stored: str, version: int) -> ZilchState:
    tallies, current, target, entry, turns, turn, last, still_to_play, winners, visit = json.loads(
        stored
    )
    if version == 1:  # A tally also said who was a person, and who was away.
        tallies = [[tally[0], *tally[2:6], tally[12]] for tally in tallies]
    return ZilchState(
        {place: Tally._make(tally) for place, *tally in tallies},
        current,
        target,
        entry,
        turns,
        _turn(turn),
        _turn(last),
        None if still_to_play is None else tuple(still_to_play),
        None if winners is None else tuple(winners),
        visit,
    )


def _turn(stored: list[Any]) -> Turn:
    dice, selected, kept, points, rolls = stored
    return Turn(tuple(dice), tuple(selected), tuple(kept), points, rolls)
