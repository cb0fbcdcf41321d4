"""The main menu, with the caller's news. It keeps itself up to date."""

import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from door.call.call import Call
from door.core.plugin import Plugin
from door.errors import Refusal
from door.matches import chores, overview
from door.scores import contests, news
from door.term.cells import Text
from door.term.line import Keypad
from door.text import counted, shorten
from door.ui import destinations, headlines, times
from door.ui.headlines import Headlines
from door.ui.kit import gallery
from door.ui.kit.hints import BACK, Hint, Hints
from door.ui.kit.layout import (
    BLANK_ROW,
    GAP,
    MARGIN,
    NOTHING,
    WIDE,
    Art,
    Beside,
    FirstFit,
    Last,
    Limited,
    Part,
    Stack,
)
from door.ui.kit.parts import Heading, Spoken, Words, ruled
from door.ui.kit.theme import label, strong, value
from door.ui.menu import Menu, MenuItem, MenuRows

Destination = Callable[[Call], Awaitable[None]]

MENU_COLUMNS, NEWS_COLUMNS = 39, 35
NEWS_ROWS = 8  # There are always that many beside the menu.
_QUIT = Hint("Q", "Quit", "Leave; a game in progress is kept")
_ELSEWHERE = (
    ("N", "News", destinations.news, "What has happened here, day by day"),
    ("H", "High scores", destinations.high_scores, "Who to beat"),
    ("F", "Hall of Fame", destinations.hall_of_fame, "Champions and big wins"),
    ("C", "Your card", destinations.card, "Your own record"),
    ("I", "Instructions", destinations.instructions, "The rules"),
    ("W", "Who's on", destinations.whos_on, "Everybody playing now"),
    ("O", "Options", destinations.options, "Display and password"),
)


class MainMenu(Menu):
    title = "Groan & Zilch"
    activity = "At the menu"

    def __init__(self, call: Call, game: str = "", *, resumes: bool = True) -> None:
        super().__init__(call)
        self._game, self._resumes = game, resumes
        self._news_after: int | None = None  # Fixed for the call, so that its news stays up.

    async def enter(self) -> None:
        player_id = self.call.player.id
        found = await self.store.read(overview.of_player, player_id, self._news_after)
        if found.is_out_of_date:
            await chores.follow_the_date(self.store, to_the_end=False)
            found = await self.store.read(overview.of_player, player_id, self._news_after)
        self._overview, self._news_after = found, found.news_range[0]
        if missed := found.missed:
            title = self.store.games[missed.game].title
            result = "You won, with" if missed.has_won else "You did not win, and had"
            self.notice = f"Your {title} game ended while you were away. {result} {missed.score}."
            await self.store.write(overview.note_endings_told, player_id)

    async def run(self) -> None:
        """The game that was asked for comes first, or else one that was left unfinished."""
        await self.enter()
        unfinished = [one for one in self._overview.unfinished if one.was_left_off]
        try:
            if self._game in self.store.games:
                await self._visit(partial(destinations.game, self._game))
            elif unfinished and self._resumes:
                await self._visit(partial(destinations.unfinished_match, unfinished[0].match_id))
        except Refusal as refusal:
            self.notice = str(refusal)
        if self.call.player.is_guest:
            self.notice = self.notice or "You are a guest, so your scores are not ranked."
        self._news_shown = self._news_after
        await self.take_keys()

    def show(self) -> None:
        """News counts as read only once the menu has been seen."""
        super().show()
        if self._overview.news and self._news_shown != self._overview.news_range[1]:
            self._news_shown = self._overview.news_range[1]
            self.store.post(news.mark_read, self.call.player.id, self._news_shown)

    def keypad(self) -> Keypad:
        is_awaited = any(one.is_by_post and one.is_own_move for one in self._overview.unfinished)
        return super().keypad()._replace(is_own_turn=is_awaited)

    def topics(self) -> Iterable[str]:
        return news.HEADLINES_TOPIC, news.player_topic(self.call.player.id)

    def next_change(self) -> float:
        starts = [event.begins_at for event, _ in self._overview.events]
        return min(
            [self._overview.day_ends_at, *(start for start in starts if start > time.time())]
        )

    def items(self) -> list[MenuItem]:
        return [
            *self._ways_to_play(),
            *(self._item(key, name, where, "", why) for key, name, where, why in _ELSEWHERE),
            *self._sysop(),
            MenuItem(_QUIT.key, _QUIT.name, self._quit, "", _QUIT.explanation),
        ]

    def hints(self) -> Hints:
        return (*(hint for hint in super().hints() if hint != BACK and hint.key != "Q"), _QUIT)

    def leave(self, key: str) -> None:
        """Esc backs out of other screens, and one too many should not hang up."""

    def content(self) -> Part:
        art, title = self.gallery, Heading(self.gallery, self.title)
        lines = headlines.of(
            self._overview, self.store.games, self.call.settings, self.call.player.id
        )
        if self.columns < WIDE:
            logo = FirstFit(Stack(Art(art.picture(gallery.NARROW_LOGO)), BLANK_ROW), title)
            told: list[Part] = [Headlines(lines, self.columns), BLANK_ROW] if lines else []
            extras = (
                Last(FirstFit(Stack(BLANK_ROW, part), NOTHING))
                for part in (self._leader(), self._why())
            )
            body = [*told, self._choices(), *extras]
        else:
            logo = FirstFit(Art(art.picture(gallery.LOGO)), title)
            side = (
                self._news(lines) if lines else Stack(Art(art.picture(gallery.POT)), self._leader())
            )
            menu = Stack(self._choices(), BLANK_ROW, self._why())
            both = Beside(menu, Limited(NEWS_COLUMNS, side), gap=3, is_flush=bool(lines))
            body = [Spoken(both, *Stack(side, menu).lines(self.columns))]
        welcome = Spoken(NOTHING, f"Welcome, {self.call.player.name}.")
        return Stack(welcome, MARGIN, Spoken(logo, self.title.upper()), *body)

    def _choices(self) -> Part:
        items, lit, ways = self.items(), self.lit_item.key, len(self._ways_to_play())
        half = ways + -(-len(items[ways:]) // 2)
        columns = (
            MenuRows(part, lit, MENU_COLUMNS // 2) for part in (items[ways:half], items[half:])
        )
        gap = BLANK_ROW if self.columns >= WIDE else GAP
        others = Beside(*columns, gap=1, is_flush=True)
        return Limited(MENU_COLUMNS, Stack(MenuRows(items[:ways], lit, MENU_COLUMNS), gap, others))

    def _why(self) -> Part:
        return Spoken(Limited(MENU_COLUMNS, Words(label(self.lit_item.explanation))))

    def _news(self, lines: list[Text]) -> Part:
        heading = Spoken(Words(ruled("News", NEWS_COLUMNS)))
        return Stack(heading, Headlines(lines, NEWS_COLUMNS, NEWS_ROWS), GAP, self._leader())

    def _leader(self) -> Part:
        leads = (
            strong(shorten(leader.name, 18)) + label(" leads, ") + value(leader.score)
            for leader in self._overview.leaders
        )
        return Spoken(Words(next(leads, ())))

    def _ways_to_play(self) -> list[MenuItem]:
        games = [
            self._item(
                g.key, g.title, partial(destinations.game, g.name), self._state(g), g.tagline
            )
            for g in self.store.games.values()
        ]
        waiting = sum(one.is_own_move for one in self._overview.unfinished)
        state = f"{waiting} waiting" if waiting else ""
        mine = self._item(
            "M", "My games", destinations.my_games, state, "Results, reviews and replays"
        )
        return [*games, *self._daily(), *self._event(), mine]

    def _state(self, game: Plugin) -> str:
        found = self._overview
        if waiting := found.tables_waiting.get(game.name):
            return f"{counted(waiting, 'table')} waiting"
        if any(
            m.game == game.name and m.was_left_off and not m.is_in_contest for m in found.unfinished
        ):
            return "resume your game"
        if (left := found.games_left[game.name]) is not None:
            return f"{counted(left, 'game')} left today"
        is_first = game is next(iter(self.store.games.values()))
        return "start here" if found.is_newcomer and is_first else ""

    def _daily(self) -> list[MenuItem]:
        standing = self._overview.daily_standing
        state = "finish your game" if self._overview.daily_entry else "not played today"
        if standing:
            state = f"played: {standing.score}, rank {standing.rank}"
        item = self._item(
            "D", "The Daily", destinations.daily, state, "The same dice for all, once a day"
        )
        if self.call.player.is_guest:
            practice = partial(destinations.game, contests.daily_game(self.store.games).name)
            why = "A guest gets an ordinary game instead"
            item = self._item(item.key, item.name, practice, "guests: practice", why)
        return [item] * self.call.settings.daily

    def _event(self) -> list[MenuItem]:
        now, settings = time.time(), self.call.settings
        return [
            self._item(
                "E",
                shorten(event.name, 16),
                destinations.events,
                "on now" if event.begins_at <= now else times.when(event.begins_at, now, settings),
                "You have entered" if has_entered else "An event: see it, and enter",
            )
            for event, has_entered in self._overview.events[:1]
        ]

    def _sysop(self) -> list[MenuItem]:
        waiting = self._overview.complaints
        name = f"Sysop, {waiting} new" if waiting else "Sysop"
        item = self._item("S", name, destinations.sysop, "", "The desk, bans and notices")
        return [item] * self.call.is_sysop

    def _item(self, key: str, name: str, where: Destination, state: str, why: str) -> MenuItem:
        return MenuItem(key, name, partial(self._visit, where), state, why)

    async def _visit(self, destination: Destination) -> None:
        await destination(self.call)
        await self.enter()

    async def _quit(self) -> None:
        self.is_done = True
