"""The game of Groan."""

import logging
from functools import lru_cache

from door.games.groan.rules import Outcome
from door.games.groan.screens.game_over import GameOver
from door.games.groan.screens.words import describe, risk
from door.store import groan
from door.store.groan import Play
from door.term.canvas import Canvas
from door.term.cells import Picture, lettering
from door.term.keys import Key
from door.term.transcript import Page
from door.ui.kit import gallery
from door.ui.kit.chrome import COACH, Hint, Hints
from door.ui.kit.theme import Role, amber, faint, label, loss, strong, value
from door.ui.screen import Screen

DICE_LEFT, DICE_TOP, DICE_PITCH = 3, 2, 25
UNROLLED = (8, 8, 8)  # Places on the sheet of dice, as are these:
TUMBLE = ((9, 10, 9), (10, 9, 10))
TUMBLE_FRAME_SECONDS = 0.08
MOMENT_SECONDS = 1.1
MOMENTS = {
    Outcome.TRIPLE: gallery.TRIPLE,
    Outcome.THREE_GROANS: gallery.THREE_GROANS,
    Outcome.JACKPOT: gallery.JACKPOT,
}
GAUGE_CELLS = 44
POINTS_A_CELL = 8
HINTS = (
    Hint("R", "Roll", "Roll the dice (Space does too)"),
    Hint("S", "Save", "Move Current Points to Hi-Score Points, for a turn"),
    COACH,
    Hint("Q", "Quit", "End the game, and lose Current Points"),
    Hint("M", "Menu", "Go to the menu, and keep this game for later"),
)

log = logging.getLogger(__name__)


class Groan(Screen):
    activity = "Playing Groan"

    async def enter(self) -> None:
        self._play = await self.store.write(groan.begin_or_resume, self.call.player.id)
        self._moves = 0
        self._dice: tuple[int, ...] = UNROLLED
        self._moment: gallery.Piece | None = None
        self._take(self._play)

    def hints(self) -> Hints:
        return HINTS if self.call.settings.coach else tuple(h for h in HINTS if h != COACH)

    async def press(self, key: str) -> None:
        player_id = self.call.player.id
        if key in ("R", " "):
            await self._reveal(await self.store.write(groan.roll, player_id))
        elif key == "S":
            self._take(await self.store.write(groan.save, player_id))
        elif key == "C":
            self.notice = await self.store.write(groan.advise, player_id)
        elif key == "Q" and await self.confirm(self._quit_question()):
            self._take(await self.store.write(groan.resign, player_id))
        elif key in ("M", Key.ESCAPE):
            self.is_done = True
        if self._play.result:
            await self._finish()

    def draw(self, canvas: Canvas) -> None:
        game = self._play.game
        if self._moment:
            canvas.put(DICE_LEFT, DICE_TOP, self.gallery.picture(self._moment))
        else:
            for place, index in enumerate(self._dice):
                die = self.gallery.picture(gallery.GROAN_DICE, index)
                canvas.put(DICE_LEFT + place * DICE_PITCH, DICE_TOP, die)
        if self._dice not in TUMBLE:
            canvas.write(5, 14, describe(game.last))
        scale = POINTS_A_CELL * (1 + max(game.current, game.saved) // (POINTS_A_CELL * GAUGE_CELLS))
        canvas.put(5, 16, _points("Current Points", game.current, scale, amber))
        canvas.put(5, 17, _points("Hi-Score Points", game.saved, scale, value))
        canvas.put(5, 18, _turns(game.turns_left, self._play.turns))
        canvas.write(5, 20, risk(game.turns_left))

    def tell(self, page: Page) -> None:
        game = self._play.game
        page.say("GROAN")
        page.say(describe(game.last), self._moves)
        page.say(
            f"Current Points {game.current}, Hi-Score Points {game.saved}, "
            f"Turns Left {game.turns_left}",
            self._moves,
        )
        page.say(risk(game.turns_left))

    def _take(self, play: Play) -> None:
        self._play = play
        self._moves += 1
        if move := play.game.last:
            self._dice = tuple(face - 1 for face in move.faces) or UNROLLED

    async def _reveal(self, play: Play) -> None:
        move = play.game.last
        assert move
        for frame in TUMBLE:
            self._dice = frame
            await self._hold(TUMBLE_FRAME_SECONDS)
        self._take(play)
        if move.outcome is Outcome.JACKPOT:
            log.info("%r won the Jackpot of %d", self.call.player.name, move.points)
            self.call.ring()
        if move.outcome in MOMENTS:
            await self._hold(MOMENT_SECONDS / 2)
            self._moment = MOMENTS[move.outcome]
            await self._hold(MOMENT_SECONDS)
            self._moment = None

    async def _hold(self, seconds: float) -> None:
        """Show a frame of animation."""
        if self.call.has_time_to_watch:
            self.show()
            await self.call.pause(seconds)

    def _quit_question(self) -> str:
        game = self._play.game
        return f"Quit with {game.saved}" + (f", and lose {game.current}?" if game.current else "?")

    async def _finish(self) -> None:
        if self._play.game.last and self._play.game.last.faces:
            await self._hold(MOMENT_SECONDS)
        self.is_done = True
        game_over = GameOver(self.call, self._play)
        await game_over.run()
        if game_over.wants_another:
            await self.enter()
            self.is_done = False


@lru_cache(maxsize=2048)
def _points(name: str, points: int, scale: int, role: Role) -> Picture:
    cells = -(-points // scale)
    gauge = role("■" * cells) + faint("·" * (GAUGE_CELLS - cells))
    return lettering(label(f"{name:<16}") + value(f"{points:>6}   ") + gauge)


@lru_cache(maxsize=256)
def _turns(left: int, turns: int) -> Picture:
    lamps = min(turns, GAUGE_CELLS // 2)
    lit = -(-left * lamps // turns)
    number = (loss if left <= 1 else strong)(f"{left:>6}   ")
    gauge = strong("■ " * lit) + faint("· " * (lamps - lit))
    return lettering(label(f"{'Turns Left':<16}") + number + gauge)
