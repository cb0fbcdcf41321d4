"""A match's result, and the way to its review and its replay."""

from door.call.call import Call
from door.matches.match import Match, Phase
from door.scores import calendar, results
from door.ui import match_words
from door.ui.kit.hints import BACK, REVIEW, Hint, Hints
from door.ui.kit.layout import GAP, MARGIN, Part, Stack
from door.ui.kit.parts import Heading, Words
from door.ui.kit.theme import label, value
from door.ui.podium import podium
from door.ui.replay import ReplayScreen
from door.ui.review import show_review
from door.ui.screen import Screen

NO_MOVES = "This game was played before moves were kept."


class ResultScreen(Screen):
    def __init__(self, call: Call, match: Match) -> None:
        super().__init__(call)
        self._match = match

    async def enter(self) -> None:
        self._changes = await self.store.read(results.rating_changes, self._match.id)

    def hints(self) -> Hints:
        return (Hint("R", "Replay", "Move by move"), REVIEW, BACK) if self._match.log else (BACK,)

    async def press(self, key: str) -> None:
        if key == "R" and self._match.log:
            await ReplayScreen(self.call, self._match).run()
        elif key == "V" and self._match.log:
            await show_review(self.call, self._match)
        else:
            await super().press(key)

    def content(self) -> Part:
        return Stack(
            MARGIN,
            Heading(self.gallery, self._match.title),
            GAP,
            Words(value(match_words.verdict(self._match))),
            Words(label(self._caption())),
            GAP,
            podium(self.gallery, self._match, changes=self._changes),
        )

    def _caption(self) -> str:
        match, zone = self._match, calendar.zone_of(self.call.settings)
        day = calendar.day_of(match.ended_at or match.began_at or 0, zone)
        when = f"{'Ended' if match.phase is Phase.OVER else 'Begun'} {day}."
        if match.is_void:
            when += " The sysop has voided it, so it counts for nothing."
        return when if match.log else f"{when} {NO_MOVES}"
