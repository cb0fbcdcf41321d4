"""The main menu. A screen's code is imported when it is chosen, so that a door starts quickly."""

from collections.abc import Awaitable, Callable
from functools import partial
from pkgutil import resolve_name

from door.call.call import Call
from door.errors import Refusal
from door.store.glance import glance, note_ending_told
from door.term.canvas import Canvas
from door.term.transcript import Page
from door.text import clip, counted
from door.ui.kit import gallery
from door.ui.kit.chrome import Hint, Hints
from door.ui.kit.theme import faint, label, strong, value
from door.ui.menu import Menu, MenuItem
from door.ui.screen import BACK

GAMES = {"groan": "games.groan.screens.play:Groan", "zilch": "games.zilch.screens.lobby:Lobby"}


class MainMenu(Menu):
    title = "Groan & Zilch"
    activity = "At the menu"
    name_columns = 14
    state_columns = 18

    def __init__(self, call: Call, game: str = "") -> None:
        super().__init__(call)
        self._game = game

    async def enter(self) -> None:
        self._glance = await self.store.read(glance, self.call.player.id)
        if missed := self._glance.missed:
            result = "You won, with" if missed.has_won else "You did not win, and had"
            self.notice = f"Your Zilch game ended while you were away. {result} {missed.score}."
            await self.store.write(note_ending_told, self.call.player.id)

    async def run(self) -> None:
        """The game that was asked for comes first, or else one that was left unfinished."""
        await self.enter()
        unfinished = "zilch" if self._glance.has_seat else "groan" if self._glance.has_groan else ""
        try:
            if first := GAMES.get(self._game) or GAMES.get(unfinished):
                await self._visit(first)
        except Refusal as refusal:
            self.notice = str(refusal)
        await self.take_keys()

    def items(self) -> list[MenuItem]:
        waiting = self._glance.tables_waiting
        sysop = MenuItem("S", "Sysop", self._opens("sysop:SysopMenu"), "", "Kick, or send a notice")
        return [
            MenuItem(
                "G",
                "Groan",
                self._opens(GAMES["groan"]),
                "resume your game" if self._glance.has_groan else "",
                "Push your luck, and win the pot",
            ),
            MenuItem(
                "Z",
                "Zilch",
                self._opens(GAMES["zilch"]),
                f"{counted(waiting, 'table')} waiting" if waiting else "",
                "Six dice, against people or computers",
            ),
            MenuItem("H", "High scores", self._opens("high_scores:HighScores"), "", "Who to beat"),
            MenuItem(
                "F", "Hall of Fame", self._opens("fame:HallOfFame"), "", "Champions and big wins"
            ),
            MenuItem("C", "Your card", self._opens("card:PlayerCard"), "", "Your own record"),
            MenuItem(
                "I", "Instructions", self._opens("instructions:Instructions"), "", "The rules"
            ),
            MenuItem("W", "Who's on", self._opens("who:WhosOn"), "", "Everybody playing now"),
            MenuItem(
                "O", "Options", self._opens("options:OptionsMenu"), "", "Display and password"
            ),
            *[sysop] * self.call.is_sysop,
            MenuItem("Q", "Quit", self._quit, "", "Leave; a game in progress is kept"),
        ]

    def hints(self) -> Hints:
        return (*(hint for hint in super().hints() if hint != BACK and hint.key != "Q"), _QUIT)

    def leave(self, key: str) -> None:
        """Esc backs out of other screens, and one too many should not hang up."""

    def draw(self, canvas: Canvas) -> None:
        canvas.put(0, 2, self.gallery.picture(gallery.LOGO))
        canvas.put(46, 9, self.gallery.picture(gallery.POT))
        rows = self.rows()
        for y, row in enumerate(rows, 15 - len(rows) // 2):
            canvas.write(5, y, row)
        canvas.write(6, 21, faint(self.items()[self.lit].explanation))
        for leader in self._glance.leaders:
            name = strong(clip(leader.name, 16))
            canvas.write_right(78, 21, name + label(" leads, ") + value(leader.score))

    def tell(self, page: Page) -> None:
        page.say(f"Welcome, {self.call.player.name}.")
        super().tell(page)

    async def _visit(self, screen: str) -> None:
        await resolve_name("door." + ("" if screen.startswith("games") else "ui.") + screen)(
            self.call
        ).run()
        await self.enter()

    def _opens(self, screen: str) -> Callable[[], Awaitable[None]]:
        return partial(self._visit, screen)

    async def _quit(self) -> None:
        self.is_done = True


_QUIT = Hint("Q", "Quit", "Leave; a game in progress is kept")
