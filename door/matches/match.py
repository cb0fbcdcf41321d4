"""A match: a game, its options, its seats, its pace, and the log of its moves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

from door.plugin import Plugin
from door.rules import GameOptions, absence
from door.rules.absence import Register
from door.rules.game import Action, Decision, Event, Score
from door.scores import jackpot
from door.scores.calendar import Wait
from door.scores.contests import Contest
from door.scores.standings import CUP_LADDER
from door.store.transaction import Transaction

REPORTS_KEPT = 6


class Phase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"
    LAPSED = "lapsed"  # A challenge that nobody answered. It is kept, in case the clock was wrong.


class TableEvent(StrEnum):
    """What happens at a table, whatever its game."""

    JOINED = "joined"
    LEFT = "left"
    DECLINED = "declined"  # Or did not answer before the start.
    STARTED = "started"
    INVITED = "invited"
    ASKED_FOR_REMATCH = "asked again"
    GAVE_UP_ON_REMATCH = "gave up"


class Seat(NamedTuple):
    name: str
    player_id: int | None = None
    computer: str = ""  # Which of the game's, where there is no player.
    pose: int = 0
    is_dropped: bool = False
    has_resigned: bool = False
    was_coached: bool = False
    score: int = 0  # This and the next are filled in at the end.
    has_won: bool = False
    is_pending: bool = False  # Held for a player who has been asked; with no player, for anybody.
    feats: str = ""  # Separated by commas. They count once the game is finished.
    is_guest: bool = False


class Deadline(NamedTuple):
    """A clock that people sit and watch is monotonic, so that setting the date cannot end a turn.

    One that runs while they are away goes by the calendar, so that it outlives a restart.
    """

    due: float
    is_by_calendar: bool = False
    wait: Wait | None = None  # For a deadline of days, which each day with no calls extends.

    def seconds_left(self, now: float, monotonic: float) -> float:
        return self.due - (now if self.is_by_calendar else monotonic)


class Report(NamedTuple):
    """One of the last few events, kept for a caller who has just arrived."""

    serial: int
    event: Event
    name: str = ""  # Given only before the start, while a place may change hands.


class Opening(NamedTuple):
    """The state that the log starts from, as it is stored."""

    state: str
    version: int
    register: str = ""  # Empty if everybody was present.


class Par(NamedTuple):
    """The coach's game, on the same dice."""

    score: int
    log: str


@dataclass(frozen=True)
class Pace:
    """How a match is played over time. This is a game for one; `paces` has the others."""

    seconds: int = 0  # The time that a player has to move. 0 is no limit.
    contest: Contest | None = None  # The day or event that it is played in,
    game_number: int | None = None  # and which of the entrant's games there it is.

    name: ClassVar[str] = "solo"
    has_table: ClassVar[bool] = False  # Its players are on together, and others may watch.
    is_cup: ClassVar[bool] = False

    def fresh_deadline(self, tx: Transaction, match: "Match") -> Deadline | None:
        return None

    def restarts_clock(self, before: "Match", after: "Match") -> bool:
        return before.phase is not after.phase

    def when_late(self) -> Action:
        """What is done for a person whose time has run out."""
        return absence.LOSE_ON_TIME

    def jackpot(self, tx: Transaction, match: "Match") -> int:
        """What winning the Jackpot would pay in this match."""
        return jackpot.pot(tx) if match.game.has_jackpot else 0

    def may_miss_the_end(self, match: "Match", place: int, last: Action) -> bool:
        """Whether a player may not have seen the game end, so that the main menu must tell them."""
        return False

    def tell(self, tx: Transaction, before: "Match", after: "Match") -> None:
        """Tell whoever should hear of a change, besides those who have the match on screen."""


class Match(NamedTuple):
    id: int
    game: Plugin
    options: GameOptions
    pace: Pace
    seats: Mapping[int, Seat]  # By place, in order.
    phase: Phase = Phase.WAITING
    table: int | None = None  # Its number in the lobby, while people are at it.
    state: Any = None  # None before the start, and for a game that release 1.0 finished.
    register: Register = MappingProxyType({})
    opening: Opening | None = None
    log: str = ""
    recent: tuple[Report, ...] = ()
    deadline: Deadline | None = None
    is_hurried: bool = False
    began_at: float | None = None
    ended_at: float | None = None
    version: int = 0
    opener_id: int | None = None
    is_private: bool = False
    is_unrated: bool = False  # See `fair_play.is_unrated`.
    is_friendly: bool = False  # It began under other rules than the board's, so makes no records.
    previous_id: int | None = None  # The match that this is a rematch of.
    room: int | None = None  # The match whose talk it shares.
    par: Par | None = None  # In a contest, once it is over.
    is_void: bool = False
    removed: frozenset[int] = frozenset()  # Players who may not take a seat.
    last_players: frozenset[int] = frozenset()  # While a rematch waits, those of the game before.

    @property
    def decision(self) -> Decision | None:
        if self.phase is not Phase.PLAYING:
            return None
        return absence.decision(self.game.rules, self.state, self.register)

    @property
    def title(self) -> str:
        if self.pace.contest:
            return self.pace.contest.title
        return CUP_LADDER.title if self.pace.is_cup else self.game.title

    @property
    def margin(self) -> int | None:
        return None if self.par is None else self.seats[0].score - self.par.score

    @property
    def is_between_people(self) -> bool:
        return sum(not seat.computer for seat in self.seats.values()) > 1

    @property
    def is_rated(self) -> bool:
        return self.is_between_people and not self.is_unrated

    @property
    def has_guest(self) -> bool:
        return any(seat.is_guest for seat in self.seats.values())

    @property
    def is_unanswered(self) -> bool:
        """A challenge that nobody has accepted yet."""
        return self.phase is Phase.PLAYING and any(one.is_pending for one in self.seats.values())

    @property
    def is_attended(self) -> bool:
        return any(not seat.is_dropped for seat in self.people().values())

    @property
    def has_clock(self) -> bool:
        return bool(self.pace.seconds) and self.is_between_people

    @property
    def opener(self) -> int:
        """The opener's place. If they leave, the table passes to the person in the lowest place."""
        people = self.people()
        return min(people, key=lambda place: people[place].player_id != self.opener_id, default=0)

    def people(self) -> dict[int, Seat]:
        """Those who are in it: not those who have resigned, or have only been asked."""
        seats = self.seats.items()
        return {
            at: one
            for at, one in seats
            if one.player_id and not (one.has_resigned or one.is_pending)
        }

    def place_of(self, player_id: int) -> int | None:
        """A player keeps their place after resigning, and has one while only invited."""
        return next((at for at, seat in self.seats.items() if seat.player_id == player_id), None)

    def is_playing(self, player_id: int) -> bool:
        return self.place_of(player_id) in self.people()

    def points(self) -> dict[int, int]:
        if self.state is None:
            return {place: seat.score for place, seat in self.seats.items()}
        return {place: score.points for place, score in self.game.rules.scores(self.state).items()}

    def scores(self) -> dict[int, Score]:
        return absence.scores(self.game.rules, self.state, self.register)

    def name_in(self, report: Report) -> str:
        return report.name or self.seats[report.event.place].name

    def with_seat(self, place: int, seat: Seat | None) -> "Match":
        seats = {at: other for at, other in self.seats.items() if at != place}
        if seat:
            seats[place] = seat
        return self._replace(seats=dict(sorted(seats.items())))

    def reporting(self, events: Iterable[Event], name: str = "") -> "Match":
        serial = self.recent[-1].serial if self.recent else 0
        fresh = [Report(number, event, name) for number, event in enumerate(events, serial + 1)]
        kept = REPORTS_KEPT if self.game.most_seats > 1 else len(fresh) or 1
        return self._replace(recent=(*self.recent, *fresh)[-kept:])
