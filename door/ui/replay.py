"""A match played again, move by move."""

from door.call.call import Call
from door.matches import replay
from door.matches.match import Match
from door.term.canvas import Canvas
from door.term.keys import Key
from door.term.transcript import Page
from door.ui.kit import chrome
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.theme import label
from door.ui.screen import BACK, Screen

_STEPS = {"N": 1, " ": 1, Key.RIGHT: 1, "P": -1, Key.LEFT: -1}
_TURN_STEPS = {"T": 1, Key.DOWN: 1, Key.PAGE_DOWN: 1, Key.UP: -1, Key.PAGE_UP: -1}
_ENDS = {"F": 0, Key.HOME: 0, "L": -1, Key.END: -1}


class ReplayScreen(Screen):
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

    def draw(self, canvas: Canvas) -> None:
        self._screens.draw_position(canvas, self.gallery, self._frame.match)
        canvas.write_centred(chrome.MESSAGE_ROW, label(self._caption()))

    def tell(self, page: Page) -> None:
        frame = self._frame
        page.say(self._caption())
        for report in frame.reports:
            page.say(self._screens.describe(frame.match, report), self._at)
        page.say(self._screens.tell_position(frame.match), self._at)

    @property
    def _frame(self) -> replay.Frame:
        return self._frames[min(self._at, len(self._frames) - 1)]

    def _turn(self, at: int) -> int | None:
        decision = self._frames[at].match.decision
        return decision.turn if decision else None

    def _caption(self) -> str:
        return f"Replay: move {self._at} of {len(self._frames) - 1}"
