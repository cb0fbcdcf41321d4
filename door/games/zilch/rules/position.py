"""All that matters to one choice in Zilch, without the furniture of a table."""

from typing import NamedTuple

from door.core.dice import Faces
from door.games.zilch import ENTRY, TARGET
from door.games.zilch.rules.scoring import DICE
from door.games.zilch.rules.state import ZILCHES_TO_RESET, ZilchState


class Footing(NamedTuple):
    """How a player stands between turns."""

    score: int = 0
    is_on_board: bool = True
    zilches: int = 0

    def after_a_zilch(self) -> "Footing":
        zilches = (self.zilches + 1) % ZILCHES_TO_RESET
        return Footing(self.score if zilches else 0, self.is_on_board, zilches)


class Race(NamedTuple):
    """The game as one player sees it, which stays the same for a whole turn."""

    own: Footing = Footing()
    rivals: tuple[Footing, ...] = ()  # In the order that they play next.
    rivals_to_play: int | None = None  # In the final round, how many of them have a turn left.
    target: int = TARGET
    entry: int = ENTRY
    visit: int = 0  # By post, the turns in a visit,
    turn_of_round: int = 0  # and which this is of the two visits' turns, from 0.

    @property
    def is_last_turn(self) -> bool:
        return self.rivals_to_play is not None

    @property
    def score_to_beat(self) -> int:
        return max((rival.score for rival in self.rivals), default=0)

    def may_stop(self, turn_total: int) -> bool:
        return self.own.is_on_board or turn_total >= self.entry


class Position(NamedTuple):
    """A player has rolled, and must choose."""

    dice: Faces
    turn_points: int = 0  # From the earlier rolls of this turn.
    race: Race = Race()

    def dice_left(self, keep: Faces) -> int:
        return len(self.dice) - len(keep) or DICE


class Choice(NamedTuple):
    keep: Faces  # Sorted.
    rolls_on: bool


def race_of(state: ZilchState, place: int) -> Race:
    """For one who has not resigned."""
    order = sorted(state.contenders(), key=lambda other: (other < place, other))
    own, *rivals = (
        Footing(tally.score, bool(tally.is_on_board), tally.zilches)
        for tally in map(state.tallies.__getitem__, order)
    )
    to_play = sum(map(state.has_turn_to_come, order[1:])) if state.is_final_round else None
    visit = state.visit
    turn_of_round = (state.turns - 1) % (2 * visit) if visit else 0
    return Race(own, tuple(rivals), to_play, state.target, state.entry, visit, turn_of_round)


def position_at(state: ZilchState) -> Position:
    return Position(state.turn.dice, state.turn.points, race_of(state, state.current))
