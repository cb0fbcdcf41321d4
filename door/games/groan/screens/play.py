"""Playing Groan."""

import logging

from door.call.call import Call
from door.core.game import RESIGN, Action
from door.games.groan import coach
from door.games.groan.rules import ROLL, SAVE, Outcome
from door.games.groan.screens import board, words
from door.games.groan.screens.game_over import GameOver
from door.matches import coaching
from door.matches.match import Match, Phase
from door.scores import jackpot
from door.term.keys import Key
from door.term.transcript import Page
from door.ui.coach import accepts_the_mark
from door.ui.kit.hints import COACH, Hint, Hints
from door.ui.kit.layout import Part, Stack
from door.ui.kit.parts import Words
from door.ui.kit.theme import amber
from door.ui.screen import Screen

TUMBLE_FRAME_SECONDS = 0.08
MOMENT_SECONDS = 1.1
HINTS = (
    Hint("R", "Roll", "Roll the dice (Space does too)", is_main=True),
    Hint("S", "Save", "Move Current Points to Hi-Score Points, for a turn", is_main=True),
    COACH,
    Hint("Q", "Quit", "End the game, and lose Current Points"),
    Hint("M", "Menu", "Go to the menu, and keep this game for later"),
)

log = logging.getLogger(__name__)


class GroanScreen(Screen):
    activity = "Playing Groan"

    def __init__(self, call: Call, match: Match) -> None:
        super().__init__(call)
        self._match = match
        self._tumble: tuple[int, ...] = ()
        self._moment = ""
        self.next_match: Match | None = None

    async def enter(self) -> None:
        if self._match.phase is Phase.OVER:  # The call was cut at its end.
            await self._finish()

    def match_shown(self) -> Match:
        return self._match

    def hints(self) -> Hints:
        if coaching.objection(self._match, self.call.settings):
            return tuple(hint for hint in HINTS if hint != COACH)
        return HINTS

    async def press(self, key: str) -> None:
        if key in ("R", " "):
            await self._reveal(await self._act(ROLL))
        elif key == "S":
            self._match = await self._act(SAVE)
        elif key == "C":
            await self._ask_the_coach()
        elif key == "Q" and await self.confirm(self._quit_question()):
            self._match = await self._act(RESIGN)
        elif key in ("M", Key.ESCAPE):
            self.is_done = True
        if self._match.phase is Phase.OVER:
            await self._finish()

    def content(self) -> Part:
        drawn = board.GroanBoard(
            self.gallery,
            self._match,
            is_slow=self.call.is_slow,
            has_keyboard=self.call.line.has_keyboard,
            tumble=self._tumble,
            moment=self._moment,
        )

        if self._match.pace.contest is None:
            return drawn
        return Stack(Words(amber(f"{self._match.title}: the same dice for all")), drawn)

    def tell(self, page: Page) -> None:
        match = self._match
        page.say(match.title.upper())
        if match.phase is not Phase.OVER or match.pace.contest:  # Or the end screen says it.
            page.say(words.last_move(match), len(match.log))
        page.say(words.buckets(match.state), len(match.log))
        page.say(words.risk(match.state.turns_left))

    async def _act(self, action: Action) -> Match:
        return await self._match.game.screens.act(self.call, self._match, action)

    async def _ask_the_coach(self) -> None:
        if objection := coaching.objection(self._match, self.call.settings):
            raise objection
        advice = coach.advise(self._match.state, await self.store.read(jackpot.pot))
        if await accepts_the_mark(self, self._match):
            self._match = await self.store.write(coaching.mark, self._match.id, self.call.player.id)
            self.notice = advice

    async def _reveal(self, match: Match) -> None:
        for self._tumble in board.TUMBLE:
            await self._hold(TUMBLE_FRAME_SECONDS)
        self._tumble, self._match = (), match
        event = match.recent[-1].event
        if event.kind == Outcome.JACKPOT and not match.pace.contest:
            log.info("%r won the Jackpot of %d", self.call.player.name, event.points)
            self.call.ring()
        if event.kind in board.MOMENTS:
            await self._hold(MOMENT_SECONDS / 2)
            self._moment = board.MOMENTS[event.kind]
            await self._hold(MOMENT_SECONDS)
            self._moment = ""

    async def _hold(self, seconds: float) -> None:
        """Show a frame of animation."""
        if self.call.has_time_to_watch:
            self.show()
            await self.call.pause(seconds)

    def _quit_question(self) -> str:
        state = self._match.state
        return f"Quit with {state.saved}" + (
            f", and lose {state.current}?" if state.current else "?"
        )

    async def _finish(self) -> None:
        if self._match.recent[-1].event.dice:
            await self._hold(MOMENT_SECONDS)
        self.is_done = True
        if not self._match.pace.contest:  # A contest has an end screen of its own.
            game_over = GameOver(self.call, self._match)
            await game_over.run()
            self.next_match = game_over.next_match
