"""A table as one caller sees it at one moment."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from door.core.absence import AbsenceEvent
from door.games.zilch.rules.state import ZilchEvent, ZilchState
from door.games.zilch.screens import words
from door.matches.match import Match, Phase, Report
from door.scores.results import Placing
from door.term.cells import Text
from door.ui import match_words
from door.ui.kit.gallery import Gallery
from door.ui.kit.theme import loss, marked, marked_value


class Scene(NamedTuple):
    gallery: Gallery
    columns: int
    match: Match
    place: int | None  # None for a caller who is watching.
    reports: Sequence[Report]
    talk: Sequence[tuple[int, Text]] = ()
    seconds_left: int | None = None
    steam: int = 0
    tumble: int = 0  # 0 when the dice have landed.
    placing: Placing | None = None
    is_slow: bool = False
    has_keyboard: bool = True
    rating_changes: Mapping[int, int] | None = None  # None until they have been looked up.

    @property
    def state(self) -> ZilchState:
        state: ZilchState = self.match.state
        return state

    def has_the_dice(self, place: int) -> bool:
        return self.match.phase is Phase.PLAYING and place == self.state.current

    def turn_plaque(self) -> Text:
        clock = (
            () if self.seconds_left is None else marked_value(f"{words.clock(self.seconds_left)} ")
        )
        return marked(f" {words.whose_turn(self.match, self.place)} ") + clock

    def turn_status(self) -> Text:
        return words.turn_status(self.state, self.place, has_keyboard=self.has_keyboard)

    def placing_in_words(self) -> Text:
        is_known = self.rating_changes is not None
        return match_words.placing(self.match, self.place, self.placing) if is_known else ()

    def latest(self) -> Text:
        if not self.reports:
            return ()
        *earlier, last = list(self.reports)[-2:]
        was_late = any(
            one.event[:2] == (AbsenceEvent.TIMED_OUT, last.event.place) for one in earlier
        )
        is_forced = was_late and last.event.kind in (ZilchEvent.BANKED, AbsenceEvent.STOOD)
        said = self.match.game.screens.describe(self.match, last)
        return (loss("Out of time: ") if is_forced else ()) + said
