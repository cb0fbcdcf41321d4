"""The Game protocol: all that a match needs of a game's rules.

Rules take a state, an action and dice, and give the next state and some events. A state never
changes. Storage, seating, clocks, the log and the score tables are written once, outside them.

A place is a seat's position at the table, from 0. Seats never shift during a game.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum, StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from door.rules import GameOptions
from door.rules.dice import Dice, Faces


class Measure(Enum):
    """What a player's prospects are counted in."""

    SCORE = "score"  # The final one to expect.
    CHANCE = "chance"  # Of winning.
    ESTIMATE = "estimate"  # Of that chance.


class Split(NamedTuple):
    """What one player's dice added to the prospects under review, and what their choices took."""

    luck: float = 0
    cost: float = 0

    def adding(self, before: float, chosen: float, after: float) -> "Split":
        """A move: the prospects with the best choice, with this one, and once the dice fell."""
        return Split(self.luck + after - chosen, self.cost + before - chosen)


class Mistake(NamedTuple):
    frame: int  # Of the replay, just before it was made.
    state: Any
    turn: int  # Of the player's own, from 1.
    did: Any  # An `Action`, or the game's own kind of choice.
    better: Any  # None if that was only to stay in the game.
    had: float
    cost: float


class Review(NamedTuple):
    """One player's. The first prospect, plus all the luck, less all the costs, is the last."""

    place: int
    measure: Measure
    prospects: Sequence[float]  # At each frame of the replay.
    peak: int  # The most points that they held, safe or not.
    splits: Mapping[int, Split] = {}  # Empty where no odds reach: the prospects are then points.
    choices: Sequence[bool] = ()  # Whether each was the best.
    mistakes: Sequence[Mistake] = ()  # In the order that they were made.


State = TypeVar("State")


class Action(NamedTuple):
    verb: str
    numbers: tuple[int, ...] = ()


RESIGN = Action("resign")


class Illegal(ValueError):
    """An action that the rules refuse. The game's screens put the reason into words."""

    def __init__(self, reason: StrEnum, *numbers: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.numbers = numbers


class Event(NamedTuple):
    kind: str
    place: int
    points: int = 0
    dice: Faces = ()


class Step(NamedTuple, Generic[State]):
    state: State
    events: tuple[Event, ...] = ()
    fed: int = 0  # Points lost to the Jackpot.
    wins_jackpot: bool = False


class Lineup(NamedTuple):
    places: tuple[int, ...]
    people: tuple[int, ...]  # The places that are not computers'.
    first: int


class Decision(NamedTuple):
    """What a game is waiting for. A clock starts again whenever this changes."""

    place: int
    turn: int = 0
    roll: int = 0  # How many the turn has had.
    still_to_play: tuple[int, ...] | None = None  # In a final round, who has a turn to come.
    is_paused: bool = False  # Everybody who could play on has hung up. It is not for a game to say.


class Score(NamedTuple):
    points: int
    has_won: bool = False
    # These two are not for a game to say: see `absence`.
    has_forfeited: bool = False  # Comes last, whatever the points.
    has_left_early: bool = False  # Before there was a game to speak of, so nobody gains by it.
    best_turn: int = 0


class Chances(NamedTuple):
    shares: Mapping[int, float]  # Of the win, by place.
    is_estimate: bool


class Computer(NamedTuple):
    name: str
    habit: str


class Move(NamedTuple):
    place: int
    action: Action
    dice: Faces = ()
    jackpot: int = 0


class Played(NamedTuple, Generic[State]):
    before: State
    move: Move
    after: State


class Game(Protocol[State]):
    version: int  # Of what `encode` writes.
    letters: Mapping[str, str]  # For each of the game's own verbs, its letter in the log, for good.
    tentative: Collection[str] = ()  # Verbs of which a run is logged as only its last.
    computers: Mapping[str, Computer] = {}

    def start(self, options: GameOptions, lineup: Lineup) -> State: ...

    def legal_actions(self, state: State, place: int) -> list[Action]: ...

    def apply(
        self, state: State, place: int, action: Action, dice: Dice, jackpot: int
    ) -> Step[State]:
        """Raises `Illegal`, before any die is rolled, for an action that is not legal."""

    def decision(self, state: State) -> Decision | None:
        """None once the game is over."""

    def scores(self, state: State) -> dict[int, Score]: ...

    def encode(self, state: State) -> str: ...

    def decode(self, stored: str, version: int) -> State:
        """Of this version or any earlier one."""

    # A game for several has these four, with which a match deals with those who are away.

    def pass_turn(self, state: State) -> State:
        """End the present turn, with nothing gained by it."""
        return state

    def time_out(self, state: State) -> Step[State]:
        """End it as safely as can be, for a player who is late."""
        return Step(self.pass_turn(state))

    def withdraw(self, state: State, place: int) -> State:
        """They have resigned, and cannot win."""
        return state

    def end(self, state: State, winners: tuple[int, ...]) -> State:
        """Now, as too few are left to play on."""
        return state

    def safest_action(self, state: State) -> Action:
        """For a game by post: what the door does for a player who is late."""
        return RESIGN

    def review(self, moves: Sequence[Played[State]], place: int) -> Review | None:
        """Of a game that is over. It may be slow."""
        return None

    def chances(self, state: State) -> Chances | None:
        """It may take some milliseconds. What it finds then serves the whole turn's choices."""
        return None

    def best_action(self, state: State, jackpot: int) -> Action:
        """For a game with a Daily, whose par is the score that this makes."""
        return RESIGN

    def feats(self, before: State, step: Step[State]) -> Iterable[tuple[int, str]]:
        """Those that a move has earned, each with the place that earned it."""
        return ()

    def computer_action(self, state: State, computer: str) -> Action:
        raise KeyError(computer)
