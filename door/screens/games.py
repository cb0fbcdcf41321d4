"""What the screens that serve every game ask of each one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from door.errors import Refusal
from door.matches.match import Match, Report, TableEvent
from door.plugin import Plugin
from door.rules import GameOptions
from door.rules.absence import (
    ABANDON,
    HANG_UP,
    LOSE_ON_TIME,
    STAND,
    TIME_OUT,
    AbsenceEvent,
    AbsenceRefusal,
)
from door.rules.game import RESIGN, Action, Illegal, Mistake
from door.scores.honours import Record
from door.screens import match_words
from door.settings import Settings
from door.view.frame import Binding
from door.view.nodes import Chapter, Dice, GameTable, Happenings, Node, Nodes, Seat, Turn
from door.view.text import Text, say

SEAT_KEYS = "1234567890-="
POSES = ("upright", "waving", "cheering", "thinking", "top hat", "crowned", "dozing", "cat")
ROBOT, AWAY, CHAIR = range(len(POSES), len(POSES) + 3)
_EVENTS: dict[str, str] = {
    TableEvent.JOINED: "{name} takes a seat",
    TableEvent.LEFT: "{name} leaves the table",
    TableEvent.DECLINED: "{name} is not coming",
    TableEvent.STARTED: "{name} is drawn to go first",
    TableEvent.INVITED: "{name} is invited",
    TableEvent.GAVE_UP_ON_REMATCH: "{name} has stopped waiting",
    TableEvent.ASKED_FOR_REMATCH: "{name} wants a rematch",
    AbsenceEvent.TIMED_OUT: "{name} ran out of time",
    AbsenceEvent.LOST_ON_TIME: "{name} ran out of time, which ends the game",
    AbsenceEvent.PLAYED_FOR: "{name} is late, so the door plays for them",
    AbsenceEvent.STOOD: "{name} stands up",
    AbsenceEvent.SAT: "{name} sits down again",
    AbsenceEvent.DROPPED: "{name} has dropped off the line",
    AbsenceEvent.RETURNED: "{name} is back",
    AbsenceEvent.RESIGNED: "{name} resigns",
}
_WAYS_OF_NOT_PLAYING = {
    RESIGN: "give up",
    TIME_OUT: "out of time",
    LOSE_ON_TIME: "out of time",
    STAND: "stand up",
    HANG_UP: "leave",
    ABANDON: "leave",
}
_REFUSALS: dict[str, str] = {
    AbsenceRefusal.GAME_OVER: "The game is over.",
    AbsenceRefusal.HAS_RESIGNED: "You have resigned.",
    AbsenceRefusal.IS_STANDING: "You are standing. Sit down to play on.",
    AbsenceRefusal.STOOD_TOO_OFTEN: "You have stood up often enough for one game.",
    AbsenceRefusal.NOT_NOW: "That cannot be done now.",
}


class TurnStory(NamedTuple):
    actions: Sequence[Action]
    turn: Turn


class Lesson(NamedTuple):
    """A tip that is shown until the player has once taken an action with that verb."""

    verb: str
    tip: Text


class GameScreens(ABC):
    """`place` is the caller's, or None if they are only watching."""

    screen = "door.screens.table:TableScreen"
    has_scoring_card = False
    turn_legend: Text = ()  # Explains the marks that `turn_by_turn` gives each turn.

    def __init__(self, game: Plugin) -> None:
        self.game = game

    @abstractmethod
    def moves(self, screen: Any) -> list[Binding]:
        """The keys of a player in the game. `screen` is the `MatchScreen` that they are on."""

    @abstractmethod
    def explain(self, illegal: Illegal, match: Match) -> str: ...

    @abstractmethod
    def event_in_words(self, match: Match, report: Report) -> Text: ...

    def dice(self, match: Match, place: int | None) -> Dice | None:
        return None

    def goal(self, match: Match) -> str:
        return ""

    def status(self, match: Match, place: int | None) -> Text:
        """How the present turn stands."""
        return ()

    def marked(self, seat: Seat, match: Match, place: int) -> Seat:
        """The seat, with whatever else the game keeps count of besides a score."""
        return seat

    def lessons(self, match: Match) -> Sequence[Lesson]:
        """The tips that would help the player whose turn it is now, the most needed first."""
        return ()

    def scoring_card(self, match: Match) -> Nodes:
        return ()

    def differences(self, options: GameOptions, settings: Settings) -> list[tuple[str, object]]:
        """How a variant's rules differ from the board's own."""
        return []

    def price_of_standing(self, match: Match, place: int) -> str:
        return ""

    def ornament(self) -> Nodes:
        return ()

    def position(self, match: Match) -> Nodes:
        """The game as a replay shows it."""
        return [self.table(match, None, match.recent[-1:])._replace(is_status_own=True)]

    def choice_in_words(self, state: Any, choice: Any) -> str:
        """A choice as a review names it, such as "save 34"."""
        return str(choice.verb)

    def turn_by_turn(self, match: Match) -> list[TurnStory]:
        """How each turn went. Only a game with a Daily needs this."""
        return []

    def instructions(self, settings: Settings) -> list[Chapter]:
        return []

    def facts(self, record: Record) -> list[tuple[str, object]]:
        """The figures that go on a player's card."""
        return [("Games", record.games), ("Best", record.best)]

    # The same for every game

    def describe(self, match: Match, report: Report) -> Text:
        if sentence := _EVENTS.get(report.event.kind):
            return say(sentence, name=match.name_in(report))
        return self.event_in_words(match, report)

    def mistake_in_words(self, mistake: Mistake) -> tuple[str, str]:
        """What was done, and what would have been better."""
        lapse = _WAYS_OF_NOT_PLAYING.get(mistake.did) if isinstance(mistake.did, Action) else None
        did = lapse or self.choice_in_words(mistake.state, mistake.did)
        better = "play on"
        if mistake.better:
            better = self.choice_in_words(mistake.state, mistake.better)
        return f"Turn {mistake.turn}: {did}", better.capitalize()

    def refusal(self, illegal: Illegal, match: Match) -> Refusal:
        is_absence = isinstance(illegal.reason, AbsenceRefusal)
        return Refusal(_REFUSALS[illegal.reason] if is_absence else self.explain(illegal, match))

    def happenings(self, match: Match, reports: Sequence[Report]) -> Happenings:
        """A move that was made for a late player is prefixed with "Out of time"."""
        told = [(report.serial, self.describe(match, report)) for report in reports]
        if len(reports) > 1:
            before, last = reports[-2].event, reports[-1].event
            was_late = before[:2] == (AbsenceEvent.TIMED_OUT, last.place)
            if was_late and not last.dice and last.kind != AbsenceEvent.RESIGNED:
                told[-1] = (told[-1][0], say("[loss]Out of time:[/] {what}", what=told[-1][1]))
        return Happenings(told)

    def table(self, match: Match, place: int | None, reports: Sequence[Report]) -> GameTable:
        """The table of a game that has begun."""
        decision, dice = match.decision, self.dice(match, place)
        inside: list[Node] = [self.happenings(match, reports), *([dice] if dice else ())]
        return GameTable(
            [self._seat(match, at, place) for at in match.seats],
            inside,
            whose_turn(match, place),
            self.goal(match),
            status=self.status(match, place),
            is_status_own=bool(decision and decision.place == place),
            turn_number=1 + decision.turn if decision else 1,
        )

    def _seat(self, match: Match, at: int, place: int | None) -> Seat:
        seat, decision = match.seats[at], match.decision
        status = "asked" if seat.is_pending else match_words.absence_of(match, at)
        pose = ROBOT if seat.computer else AWAY if status else seat.pose
        is_out = seat.has_resigned or seat.is_pending
        shown = Seat(
            seat.name,
            pose=CHAIR if is_out else pose,
            score=None if is_out else match.points()[at],
            status=status,
            notes=status,
            has_turn=bool(decision and decision.place == at),
            is_own=at == place,
        )
        return shown if is_out else self.marked(shown, match, at)


def whose_turn(match: Match, place: int | None) -> str:
    decision = match.decision
    if decision is None:
        return "Game over"
    if decision.is_paused:
        return "Waiting for a call back"
    if match.seats[decision.place].is_pending:
        return "Not yet answered"
    return "Your turn" if place == decision.place else f"{match.seats[decision.place].name}'s turn"


@cache
def screens_of(game: Plugin) -> GameScreens:
    kind: type[GameScreens] = resolve_name(game.screens_class)
    return kind(game)
