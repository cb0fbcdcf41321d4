"""All that matters to one choice in Zilch, without the furniture of a table."""

from typing import NamedTuple

from door.core.dice import Faces
from door.games.zilch import ENTRY, TARGET
from door.games.zilch.rules.scoring import DICE
from door.games.zilch.rules.state import ZilchState


class Position(NamedTuple):
    """A player has rolled, and must choose."""

    dice: Faces
    turn_points: int = 0  # From the earlier rolls of this turn.
    score: int = 0
    is_on_board: bool = True
    zilches: int = 0
    rivals: tuple[int, ...] = ()  # The others' scores, in the order that they play next.
    rivals_to_play: int | None = None  # In the final round, how many of them have a turn left.
    target: int = TARGET
    entry: int = ENTRY

    @property
    def is_last_turn(self) -> bool:
        return self.rivals_to_play is not None

    def may_stop(self, turn_total: int) -> bool:
        return self.is_on_board or turn_total >= self.entry

    def dice_left(self, keep: Faces) -> int:
        return len(self.dice) - len(keep) or DICE


class Choice(NamedTuple):
    keep: Faces  # Sorted.
    rolls_on: bool


def position_at(state: ZilchState) -> Position:
    tally = state.tallies[state.current]
    others = {place: rival for place, rival in state.contenders().items() if place != state.current}
    order = sorted(others, key=lambda place: (place < state.current, place))
    return Position(
        state.turn.dice,
        state.turn.points,
        tally.score,
        bool(tally.is_on_board),
        tally.zilches,
        tuple(others[place].score for place in order),
        sum(map(state.has_turn_to_come, others)) if state.is_final_round else None,
        state.target,
        state.entry,
    )
