"""The main menu."""

from collections.abc import Awaitable, Callable
from functools import partial

from door.call.call import Call
from door.core.plugin import Plugin
from door.errors import Refusal
from door.matches import overview
from door.text import counted, shorten
from door.ui import destinations
from door.ui.kit import gallery
from door.ui.kit.hints import BACK, Hint, Hints
from door.ui.kit.layout import GAP, MARGIN, NOTHING, WIDE, Art, Beside, FirstFit, Gap, Part, Stack
from door.ui.kit.parts import Heading, Spoken, Words
from door.ui.kit.theme import label, strong, value
from door.ui.menu import Menu, MenuItem, MenuRows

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

    def content(self) -> Part:
        items, lit, art = self.items(), self.lit_item.key, self.gallery
        games, rest = items[: len(self.store.games) + 1], items[len(self.store.games) + 1 :]
        half = -(-len(rest) // 2)
        others = Beside(
            MenuRows(rest[:half], lit, 19), MenuRows(rest[half:], lit, 19), gap=1, is_flush=True
        )
        choices = Stack(MenuRows(games, lit, 39), Gap(least=1), others)
        title = Heading(art, self.title)
        if self.columns >= WIDE:
            logo = FirstFit(Art(art.picture(gallery.LOGO)), title)
            body = FirstFit(Beside(choices, Art(art.picture(gallery.POT))), choices)
        else:
            logo = FirstFit(Stack(Art(art.picture(gallery.NARROW_LOGO)), Gap(least=1)), title)
            body = FirstFit(choices)
        return Stack(
            Spoken(NOTHING, f"Welcome, {self.call.player.name}."),
            MARGIN,
            Spoken(logo, self.title.upper()),
            body,
            GAP,
            self.explanation() if self.lit or not self._overview.leaders else self._leader(),
        )

    def _leader(self) -> Part:
        [leader] = self._overview.leaders
        lead = strong(shorten(leader.name, 20)) + label(" leads, ") + value(leader.score)
        return Spoken(Words(lead, rows=1 + (self.columns < WIDE)))

    def _item_for(self, game: Plugin) -> MenuItem:
        state = ""
        if waiting := self._overview.tables_waiting.get(game.name):
            state = f"{counted(waiting, 'table')} waiting"
        elif any(one.game == game.name for one in self._overview.unfinished):
            state = "resume your game"
        action = partial(self._visit, partial(destinations.game, game.name))
        return MenuItem(game.key, game.title, action, state, game.tagline)

    async def _visit(self, destination: Destination) -> None:
        await destination(self.call)
        await self.enter()

    async def _quit(self) -> None:
        self.is_done = True
