"""The nouns of Zilch. A `Table` never changes: `seating` and `turns` give the next one.

A place is a seat's position, 0 to 11. Seats never shift, so a place stays good for a whole game.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from door.games.zilch.rules.scoring import DICE, Faces, score_keep

SEATS = 12
ZILCHES_TO_RESET = 3
HAPPENINGS_KEPT = 6


class Phase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    PAUSED = "paused"  # Everybody has dropped, and may yet call back.
    OVER = "over"


class Deed(StrEnum):
    JOINED = "joined"
    LEFT = "left"
    STARTED = "started"
    ROLLED = "rolled"
    HOT_DICE = "hot dice"  # Rolled all six afresh.
    WARNED = "warned"
    BANKED = "banked"
    CLOSED = "closed"  # Banked, and so began the final round.
    ZILCHED = "zilched"
    RESET = "reset"  # Zilched for the third time running.
    TIMED_OUT = "timed out"
    STOOD = "stood"
    SAT = "sat"
    DROPPED = "dropped"
    RETURNED = "returned"
    RESIGNED = "resigned"
    ASKED_AGAIN = "asked again"


@dataclass(frozen=True)
class Rules:
    target: int = 10_000
    entry: int = 500
    clock_seconds: int = 45


@dataclass(frozen=True)
class Seat:
    name: str
    player: int = 0  # 0 for a computer, which has a temperament instead.
    temperament: str = ""
    pose: int = 0
    score: int = 0
    is_on_board: bool = False
    zilches: int = 0
    best_turn: int = 0
    timeouts: int = 0
    is_standing: bool = False
    is_dropped: bool = False
    was_passed: bool = False  # Away when their turn last came.
    has_resigned: bool = False
    was_coached: bool = False


@dataclass(frozen=True)
class Turn:
    dice: Faces = ()  # The last roll; none before the first.
    selected: tuple[int, ...] = ()  # Positions in `dice`.
    kept: Faces = ()  # From earlier rolls, since all six were last in hand.
    points: int = 0  # For all earlier rolls.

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


@dataclass(frozen=True)
class Happening:
    serial: int
    deed: Deed
    name: str
    points: int = 0
    dice: Faces = ()


@dataclass(frozen=True)
class Table:
    rules: Rules
    seats: tuple[Seat | None, ...] = (None,) * SEATS
    phase: Phase = Phase.WAITING
    current: int = 0
    turn: Turn = Turn()
    last_turn: Turn = Turn()  # Its dice lie on the table until the next roll.
    owed: tuple[int, ...] | None = None  # In the final round, the places with a turn to come.
    winners: tuple[int, ...] = ()
    happenings: tuple[Happening, ...] = ()
    turns: int = 0  # How many have begun.
    decisions: int = 0  # Goes up whenever the clock should start again.
    is_hurried: bool = False

    def __getitem__(self, place: int) -> Seat:
        seat = self.seats[place]
        assert seat, f"place {place} is vacant"
        return seat

    def occupied(self) -> Iterator[tuple[int, Seat]]:
        return ((place, seat) for place, seat in enumerate(self.seats) if seat)

    def contenders(self) -> dict[int, Seat]:
        return {place: seat for place, seat in self.occupied() if not seat.has_resigned}

    def people(self) -> dict[int, Seat]:
        return {place: seat for place, seat in self.contenders().items() if seat.player}

    def place_of(self, player: int) -> int | None:
        return next((place for place, seat in self.people().items() if seat.player == player), None)

    @property
    def is_under_way(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.PAUSED)

    @property
    def is_rated(self) -> bool:
        return sum(bool(seat.player) for _, seat in self.occupied()) >= 2

    @property
    def leading_score(self) -> int:
        return max((seat.score for seat in self.contenders().values()), default=0)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def seating(self, place: int, seat: Seat | None) -> Self:
        return self.but(seats=(*self.seats[:place], seat, *self.seats[place + 1 :]))

    def with_seat(self, place: int, **changes: Any) -> Self:
        return self.seating(place, replace(self[place], **changes))

    def noting(self, deed: Deed, place: int, points: int = 0, dice: Faces = ()) -> Self:
        serial = self.happenings[-1].serial + 1 if self.happenings else 1
        latest = Happening(serial, deed, self[place].name, points, dice)
        return self.but(happenings=(*self.happenings, latest)[-HAPPENINGS_KEPT:])
