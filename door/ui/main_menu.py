"""The main menu."""

from collections.abc import Awaitable, Callable
from functools import partial

from door.call.call import Call
from door.core.plugin import Plugin
from door.errors import Refusal
from door.matches import overview
from door.term.canvas import Canvas
from door.term.transcript import Page
from door.text import clip, counted
from door.ui import destinations
from door.ui.kit import gallery
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.theme import faint, label, strong, value
from door.ui.menu import Menu, MenuItem
from door.ui.screen import BACK

Destination = Callable[[Call], Awaitable[None]]

_QUIT = Hint("Q", "Quit", "Leave; a game in progress is kept")
_ELSEWHERE = (
    ("M", "My games", destinations.my_games, "Results, reviews and replays"),
    ("H", "High scores", destinations.high_scores, "Who to beat"),
    ("F", "Hall of Fame", destinations.hall_of_fame, "Champions and big wins"),
    ("C", "Your card", destinations.card, "Your own record"),
    ("I", "Instructions", destinations.instructions, "The rules"),
    ("W", "Who's on", destinations.whos_on, "Everybody playing now"),
    ("O", "Options", destinations.options, "Display and password"),
)
_SYSOP = ("S", "Sysop", destinations.sysop, "Kick, or send a notice")


class MainMenu(Menu):
    title = "Groan & Zilch"
    activity = "At the menu"
    name_columns = 14
    state_columns = 18

    def __init__(self, call: Call, game: str = "") -> None:
        super().__init__(call)
        self._game = game

    async def enter(self) -> None:
        self._overview = await self.store.read(overview.of_player, self.call.player.id)
        if missed := self._overview.missed:
            title = self.store.games[missed.game].title
            result = "You won, with" if missed.has_won else "You did not win, and had"
            self.notice = f"Your {title} game ended while you were away. {result} {missed.score}."
            await self.store.write(overview.note_endings_told, self.call.player.id)

    async def run(self) -> None:
        """The game that was asked for comes first, or else one that was left unfinished."""
        await self.enter()
        unfinished = [one for one in self._overview.unfinished if not one.is_by_post]
        try:
            if self._game in self.store.games:
                await self._visit(partial(destinations.game, self._game))
            elif unfinished:
                await self._visit(partial(destinations.unfinished_match, unfinished[0].match_id))
        except Refusal as refusal:
            self.notice = str(refusal)
        await self.take_keys()

    def items(self) -> list[MenuItem]:
        elsewhere = (*_ELSEWHERE, _SYSOP) if self.call.is_sysop else _ELSEWHERE
        return [
            *map(self._item_for, self.store.games.values()),
            *(
                MenuItem(key, name, partial(self._visit, destination), "", explanation)
                for key, name, destination, explanation in elsewhere
            ),
            MenuItem(_QUIT.key, _QUIT.name, self._quit, "", _QUIT.explanation),
        ]

    def hints(self) -> Hints:
        return (*(hint for hint in super().hints() if hint != BACK and hint.key != "Q"), _QUIT)

    def leave(self, key: str) -> None:
        """Esc backs out of other screens, and one too many should not hang up."""

    def draw(self, canvas: Canvas) -> None:
        canvas.put(0, 2, self.gallery.picture(gallery.LOGO))
        canvas.put(46, 9, self.gallery.picture(gallery.POT))
        rows = self.rows()
        for y, row in enumerate(rows, 15 - (len(rows) + 1) // 2):
            canvas.write(5, y, row)
        canvas.write(6, 21, faint(self.items()[self.lit].explanation))
        for leader in self._overview.leaders:
            name = strong(clip(leader.name, 16))
            canvas.write_right(78, 21, name + label(" leads, ") + value(leader.score))

    def tell(self, page: Page) -> None:
        page.say(f"Welcome, {self.call.player.name}.")
        super().tell(page)

    def _item_for(self, game: Plugin) -> MenuItem:
        state = ""
        if waiting := self._overview.tables_waiting.get(game.name):
            state = f"{counted(waiting, 'table')} waiting"
        elif game.most_seats == 1 and any(m.game == game.name for m in self._overview.unfinished):
            state = "resume your game"
        action = partial(self._visit, partial(destinations.game, game.name))
        return MenuItem(game.key, game.title, action, state, game.tagline)

    async def _visit(self, destination: Destination) -> None:
        await destination(self.call)
        await self.enter()

    async def _quit(self) -> None:
        self.is_done = True
