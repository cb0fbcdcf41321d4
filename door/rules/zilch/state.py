"""The nouns of Zilch: a game as it stands, one choice in it, and how it is stored."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from door.rules import GameOptions
from door.rules.dice import Faces
from door.rules.game import Action
from door.rules.zilch import ENTRY, TARGET
from door.rules.zilch.scoring import DICE, STANDARD, RuleSet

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
    PENALISED = "penalised"  # Likewise, where that costs only so many points.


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
    visit: int = 0  # By post, the turns in one player's part of a round.
    alternates: bool = False  # Only in older games by post, whose visits go A, B, A, B.
    rules: RuleSet = STANDARD

    @property
    def selection_points(self) -> int | None:
        return self.rules.score(self.turn.selection)

    @property
    def turn_total(self) -> int:
        return self.turn.points + (self.selection_points or 0)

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
    def follows_own_visit(self) -> bool:
        """Whether this turn begins a round, for the player who ended the last."""
        begins_a_round = bool(self.visit) and self.turns % (2 * self.visit) == 1
        return begins_a_round and self.turns > 1 and not self.alternates

    @property
    def leading_score(self) -> int:
        return max((tally.score for tally in self.contenders().values()), default=0)

    def contenders(self) -> dict[int, Tally]:
        return {place: tally for place, tally in self.tallies.items() if not tally.has_resigned}

    def has_turn_to_come(self, place: int) -> bool:
        return self.still_to_play is None or place in self.still_to_play

    def with_tally(self, place: int, tally: Tally) -> "ZilchState":
        return self._replace(tallies={**self.tallies, place: tally})


# All that matters to one choice in Zilch, without the furniture of a table.


class Footing(NamedTuple):
    """How a player stands between turns."""

    score: int = 0
    is_on_board: bool = True
    zilches: int = 0

    def after_a_zilch(self, rules: RuleSet = STANDARD) -> "Footing":
        """Where three cost nothing, they are not counted."""
        if not rules.three_zilches:
            return self
        zilches = (self.zilches + 1) % ZILCHES_TO_RESET
        score = self.score if zilches else rules.after_three_zilches(self.score)
        return Footing(score, self.is_on_board, zilches)


class Race(NamedTuple):
    """The game as one player sees it, which stays the same for a whole turn."""

    own: Footing = Footing()
    rivals: tuple[Footing, ...] = ()  # In the order that they play next.
    rivals_to_play: int | None = None  # In the final round, how many of them have a turn left.
    target: int = TARGET
    entry: int = ENTRY
    visit: int = 0  # By post, the turns in a visit,
    turn_of_round: int = 0  # and which this is of the two visits' turns, from 0.
    rules: RuleSet = STANDARD

    @property
    def is_last_turn(self) -> bool:
        return self.rivals_to_play is not None

    @property
    def score_to_beat(self) -> int:
        return max((rival.score for rival in self.rivals), default=0)

    @property
    def least_bank(self) -> int:
        return max(self.rules.least_bank, 0 if self.own.is_on_board else self.entry)

    def may_stop(self, turn_total: int) -> bool:
        return turn_total >= self.least_bank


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
    """The game as the player in that place sees it. They must not have resigned."""
    order = sorted(state.contenders(), key=lambda other: (other < place, other))
    own, *rivals = (
        Footing(tally.score, bool(tally.is_on_board), tally.zilches)
        for tally in map(state.tallies.__getitem__, order)
    )
    to_play = sum(map(state.has_turn_to_come, order[1:])) if state.is_final_round else None
    visit = state.visit
    turn_of_round = (state.turns - 1) % (2 * visit) if visit else 0
    return Race(
        own, tuple(rivals), to_play, state.target, state.entry, visit, turn_of_round, state.rules
    )


def rules_in(options: GameOptions) -> RuleSet:
    return RuleSet.of(options.get("variant", {}))


def position_at(state: ZilchState) -> Position:
    return Position(state.turn.dice, state.turn.points, race_of(state, state.current))


# A state as it is stored: JSON lists in a fixed order, which no change of name disturbs.


VERSION = 3


def encode(state: ZilchState) -> str:
    tallies = [[place, *map(int, tally)] for place, tally in state.tallies.items()]
    keys = {} if state.rules is STANDARD else state.rules.unlike(STANDARD)
    return json.dumps([tallies, *state[1:-1], keys], separators=(",", ":"))


def decode(stored: str, version: int) -> ZilchState:
    fields = json.loads(stored)
    tallies, current, target, entry, turns, turn, last, still_to_play, winners, visit = fields[:10]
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
        fields[10] if version > 2 else bool(visit),
        RuleSet.of(fields[11]) if version > 2 and fields[11] else STANDARD,
    )


def _turn(stored: list[Any]) -> Turn:
    dice, selected, kept, points, rolls = stored
    return Turn(tuple(dice), tuple(selected), tuple(kept), points, rolls)
