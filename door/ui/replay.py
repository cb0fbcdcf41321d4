"""A match played again, move by move."""

from collections.abc import Hashable

from door.call.call import Call
from door.matches import replay
from door.matches.match import Match
from door.term.cells import words
from door.term.keys import Key
from door.ui.kit.hints import BACK, Hint, Hints
from door.ui.kit.layout import NOTHING, Part, Stack
from door.ui.kit.parts import Spoken, Words
from door.ui.kit.theme import amber
from door.ui.screen import Screen

_STEPS = {"N": 1, " ": 1, Key.RIGHT: 1, "P": -1, Key.LEFT: -1}
_TURN_STEPS = {"T": 1, Key.DOWN: 1, Key.PAGE_DOWN: 1, Key.UP: -1, Key.PAGE_UP: -1}
_ENDS = {"F": 0, Key.HOME: 0, "L": -1, Key.END: -1}


class ReplayScreen(Screen):
    view_attributes = ("_at",)

    def __init__(self, call: Call, match: Match) -> None:
        super().__init__(call)
        self._screens = match.game.screens
        self._frames = replay.frames(match)
        self._at = 1

    def hints(self) -> Hints:
        return (
            Hint("N", "Next", "The next move (Space does too)"),
            Hint("P", "Prev", "The move before"),
            Hint("T", "Turn", "On to the end of a turn"),
            Hint("F", "First", "The first move"),
            Hint("L", "Last", "The last move"),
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
        elif key in _ENDS:
            self._at = _ENDS[key] % (last + 1)
        else:
            await super().press(key)
        self._at = min(max(1, self._at), last)

    def content(self) -> Part:
        frame = self._frame
        told = [words(self._screens.describe(frame.match, report)) for report in frame.reports]
        caption = Words(amber(self._caption()))
        return Stack(
            caption, Spoken(NOTHING, *told), self._screens.position(self.call, frame.match)
        )

    def occasion(self) -> Hashable:
        return self._at

    @property
    def _frame(self) -> replay.Frame:
        return self._frames[min(self._at, len(self._frames) - 1)]

    def _turn(self, at: int) -> int | None:
        decision = self._frames[at].match.decision
        return decision.turn if decision else None

    def _caption(self) -> str:
        return f"Replay: move {self._at} of {len(self._frames) - 1}"
