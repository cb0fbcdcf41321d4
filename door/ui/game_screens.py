"""What the screens that belong to no game ask of each game."""

from abc import ABC, abstractmethod

from door.call.call import Call
from door.core.absence import AbsenceEvent, AbsenceRefusal
from door.core.game import Action, Illegal
from door.core.plugin import Plugin
from door.errors import Refusal
from door.matches import play
from door.matches.match import Match, Report, TableEvent
from door.scores.honours import Record
from door.settings import Settings
from door.term.cells import Text
from door.ui import match_words
from door.ui.kit.layout import GAP, Gap, Part, Stack
from door.ui.kit.parts import Definition, Spoken, Words
from door.ui.kit.theme import Role, label, strong
from door.ui.paged import Chapter
from door.ui.side_by_side import TurnStory

Facts = list[tuple[str, object]]

_TABLE_EVENTS: dict[str, str] = {
    TableEvent.JOINED: " takes a seat",
    TableEvent.LEFT: " leaves the table",
    TableEvent.STARTED: " is drawn to go first",
    TableEvent.INVITED: " is invited",
    TableEvent.GAVE_UP_ON_REMATCH: " has stopped waiting",
    TableEvent.ASKED_FOR_REMATCH: " wants a rematch",
    AbsenceEvent.TIMED_OUT: " ran out of time",
    AbsenceEvent.STOOD: " stands up",
    AbsenceEvent.SAT: " sits down again",
    AbsenceEvent.DROPPED: " has dropped off the line",
    AbsenceEvent.RETURNED: " is back",
    AbsenceEvent.RESIGNED: " resigns",
}
_ABSENCE_REFUSALS: dict[str, str] = {
    AbsenceRefusal.GAME_OVER: "The game is over.",
    AbsenceRefusal.HAS_RESIGNED: "You have resigned.",
    AbsenceRefusal.IS_STANDING: "You are standing. Press U to sit down.",
    AbsenceRefusal.STOOD_TOO_OFTEN: "You have stood up often enough for one game.",
    AbsenceRefusal.NOT_NOW: "That cannot be done now.",
}


def rule(role: Role, case: str, effect: str) -> Part:
    return Definition(role(case), label(effect), indent=16)


def prose(text: Text) -> Part:
    return Words(text, is_flush=True)


class GameScreens(ABC):
    turn_legend: Text = ()  # For the cells of `turn_by_turn`.

    def __init__(self, game: Plugin) -> None:
        self.game = game

    @abstractmethod
    async def open(self, call: Call) -> None:
        """The game has been chosen on the main menu."""

    @abstractmethod
    async def resume(self, call: Call, match: Match) -> None: ...

    @abstractmethod
    def explain(self, illegal: Illegal, match: Match) -> str: ...

    @abstractmethod
    def event_in_words(self, match: Match, report: Report) -> Text: ...

    def position(self, call: Call, match: Match) -> Part:
        """For a replay."""
        latest = self.describe(match, match.recent[-1]) if match.recent else ()
        return Stack(Gap(4), Spoken(Words(latest)), GAP, Words(label(match_words.scoreline(match))))

    def turn_by_turn(self, match: Match) -> list[TurnStory]:
        """For a game with a Daily."""
        return []

    def instructions(self, settings: Settings) -> list[Chapter]:
        return []

    def facts(self, record: Record) -> Facts:
        """For a player's card."""
        return [("Games", record.games), ("Best", record.best)]

    def describe(self, match: Match, report: Report) -> Text:
        if happened := _TABLE_EVENTS.get(report.event.kind):
            return strong(match_words.short(match.name_in(report))) + label(happened)
        return self.event_in_words(match, report)

    async def act(self, call: Call, match: Match, action: Action) -> Match:
        try:
            return await call.store.write(play.act, match.id, call.player.id, action)
        except Illegal as illegal:
            raise self.refusal(illegal, match) from illegal

    def refusal(self, illegal: Illegal, match: Match) -> Refusal:
        is_absence = isinstance(illegal.reason, AbsenceRefusal)
        return Refusal(
            _ABSENCE_REFUSALS[illegal.reason] if is_absence else self.explain(illegal, match)
        )
