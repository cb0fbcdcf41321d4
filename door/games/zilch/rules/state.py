"""The nouns of Zilch."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from door.core.dice import Faces
from door.core.game import Action
from door.games.zilch import ENTRY, TARGET
from door.games.zilch.rules.scoring import DICE, score_keep

ZILCHES_TO_RESET = 3
SELECT = "select"  # Its numbers are positions among the dice, in order.
ROLL = Action("roll")
STOP = Action("stop")


class ZilchEvent(StrEnum):
    ROLLED = "rolled"
    HOT_DICE = "hot dice"  # Rolled all six afresh.
    BANKED = "banked"
    BEGAN_FINAL_ROUND = "closed"  # By banking.
    ZILCHED = "zilched"
    RESET = "reset"  # Zilched for the third time running.


class ZilchRefusal(StrEnum):
    GAME_OVER = "game over"
    NOT_YOUR_TURN = "not your turn"
    NOT_ROLLED = "not rolled"
    NO_SUCH_DIE = "no such die"
    NOTHING_SELECTED = "nothing selected"
    IDLE_DICE = "idle dice"  # With the selected faces that do not score.
    UNDER_THE_ENTRY = "under the entry"  # With the points that are missing.
    NO_SUCH_ACTION = "no such action"


class Tally(NamedTuple):
    """How one player stands."""

    score: int = 0
    is_on_board: bool = False
    zilches: int = 0
    best_turn: int = 0
    has_resigned: bool = False


class Turn(NamedTuple):
    dice: Faces = ()  # The last roll; none before the first.
    selected: tuple[int, ...] = ()  # Positions in `dice`.
    kept: Faces = ()  # From earlier rolls, since all six were last in hand.
    points: int = 0  # For all earlier rolls.
    rolls: int = 0

    @property
    def selection(self) -> Faces:
        return tuple(self.dice[position] for position in self.selected)

    @property
    def selection_points(self) -> int | None:
        return score_keep(self.selection)

    @property
    def total(self) -> int:
        return self.points + (self.selection_points or 0)

    @property
    def dice_to_roll(self) -> int:
        return len(self.dice) - len(self.selected) or DICE

    def positions_of(self, keep: Faces) -> tuple[int, ...]:
        return tuple(
            position
            for position, face in enumerate(self.dice)
            if self.dice[:position].count(face) < keep.count(face)
        )


class ZilchState(NamedTuple):
    tallies: Mapping[int, Tally]  # By place, in order.
    current: int
    target: int = TARGET
    entry: int = ENTRY
    turns: int = 1  # How many have begun.
    turn: Turn = Turn()
    last_turn: Turn = Turn()  # Its dice lie on the table until the next roll.
    still_to_play: tuple[int, ...] | None = None  # In the final round, who has a turn to come.
    winners: tuple[int, ...] | None = None  # None until the game is over.
    visit: int = 0  # By post, the turns that a player takes in a row.

    @property
    def is_over(self) -> bool:
        return self.winners is not None

    @property
    def is_final_round(self) -> bool:
        return self.still_to_play is not None

    @property
    def turn_of_visit(self) -> int:
        return (self.turns - 1) % self.visit + 1 if self.visit else 1

    @property
    def ends_a_round_of_visits(self) -> bool:
        """Whether after this turn both will have had as many."""
        return bool(self.visit) and self.turns % (2 * self.visit) == 0

    @property
    def leading_score(self) -> int:
        return max((tally.score for tally in self.contenders().values()), default=0)

    def contenders(self) -> dict[int, Tally]:
        return {place: tally for place, tally in self.tallies.items() if not tally.has_resigned}

    def has_turn_to_come(self, place: int) -> bool:
        return self.still_to_play is None or place in self.still_to_play

    def with_tally(self, place: int, tally: Tally) -> "ZilchState":
        return self._replace(tallies={**self.tallies, place: tally})
