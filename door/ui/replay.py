"""A match played again, move by move."""

from collections.abc import Hashable

from door.aside import aside
from door.call.call import Call
from door.core.game import Chances
from door.core.review import Measure, Review
from door.matches import replay
from door.matches.match import Match, Phase
from door.term.cells import words
from door.term.keys import Key
from door.ui.chances import chance_line
from door.ui.kit.hints import BACK, Hint, Hints
from door.ui.kit.layout import NOTHING, Part, Stack
from door.ui.kit.parts import Spoken, Words
from door.ui.kit.theme import amber, label, loss, strong
from door.ui.screen import Screen

_STEPS = {"N": 1, " ": 1, Key.RIGHT: 1, "P": -1, Key.LEFT: -1}
_TURN_STEPS = {"T": 1, Key.DOWN: 1, Key.PAGE_DOWN: 1, Key.UP: -1, Key.PAGE_UP: -1}
_NEXT_MISTAKE = Hint("M", "Mistake", "On to your next mistake")


def may_see_odds(call: Call, match: Match) -> bool:
    return match.phase is Phase.OVER or not match.is_playing(call.player.id)


class ReplayScreen(Screen):
    view_attributes = ("_at",)

    def __init__(self, call: Call, match: Match, review: Review | None = None, at: int = 1) -> None:
        """With a review, each of its mistakes is shown where it was made."""
        super().__init__(call)
        self._screens = match.game.screens
        self._frames = replay.frames(match)
        self._review = review
        self._mistakes = {one.frame: one for one in review.mistakes} if review else {}
        self._first = 0 if 0 in self._mistakes else 1  # Frame 0 is before any move.
        self._at = at
        self._has_odds = may_see_odds(call, match)
        self._chances: Chances | None = None

    async def enter(self) -> None:
        if self._has_odds:
            match = self._frame.match
            self._chances = await aside(match.game.rules.chances, match.state)

    def hints(self) -> Hints:
        return (
            Hint("N", "Next", "The next move (Space does too)"),
            Hint("P", "Prev", "The move before"),
            Hint("T", "Turn", "On to the end of a turn"),
            Hint("F", "First", "The first move"),
            Hint("L", "Last", "The last move"),
            *[_NEXT_MISTAKE] * bool(self._mistakes),
            BACK,
        )

    async def press(self, key: str) -> None:
        last = len(self._frames) - 1
        if key in _STEPS:
            self._at += _STEPS[key]
        elif key in _TURN_STEPS:
            self._at += _TURN_STEPS[key]
            while 1 < self._at < last and self._turn(self._at) == self._turn(self._at - 1):
                self._at += _TURN_STEPS[key]
        elif key in ("F", Key.HOME):
            self._at = self._first
        elif key in ("L", Key.END):
            self._at = last
        elif key == _NEXT_MISTAKE.key and self._mistakes:
            later = [at for at in self._mistakes if at > self._at]
            self._at = min(later or self._mistakes)
        else:
            await super().press(key)
        self._at = min(max(self._first, self._at), last)
        await self.enter()

    def content(self) -> Part:
        frame = self._frame
        told = [words(self._screens.describe(frame.match, report)) for report in frame.reports]
        mistake = self._mistakes.get(self._at)
        # A mistake's own state has what was selected, too.
        match = frame.match._replace(state=mistake.state) if mistake else frame.match
        return Stack(
            Words(amber(f"Replay: move {self._at} of {len(self._frames) - 1}")),
            Spoken(NOTHING, *told),
            self._screens.position(self.call, match),
            self._comment() or chance_line(match, self._chances, self.columns),
        )

    def occasion(self) -> Hashable:
        return self._at

    @property
    def _frame(self) -> replay.Frame:
        return self._frames[min(self._at, len(self._frames) - 1)]

    def _comment(self) -> Part | None:
        if not (self._review and (mistake := self._mistakes.get(self._at))):
            return None
        measure = self._review.measure
        had = "an estimated " * (measure is Measure.ESTIMATE) + measure.show(mistake.had)
        had += " to expect" if measure is Measure.SCORE else ""
        return Stack(
            Words(label(f"{mistake.situation}.  Better: ") + strong(mistake.better)),
            Words(label(f"You had {had}, and that cost ") + loss(measure.show(mistake.cost))),
        )

    def _turn(self, at: int) -> int | None:
        decision = self._frames[at].match.decision
        return decision.turn if decision else None
