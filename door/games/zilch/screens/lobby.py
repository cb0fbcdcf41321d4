"""The lobby: the open tables, live, and the quick ways to a game."""

import random
from collections.abc import Awaitable, Iterable
from functools import partial

from door.call.call import Call
from door.core.plugin import Plugin
from door.errors import Refusal
from door.games.zilch import SEATS
from door.games.zilch.screens.table import TableScreen
from door.matches import access, attendance, hosting, lobby, summaries, topics
from door.matches.match import Match, Phase
from door.text import shorten
from door.ui.challenges import challenge_somebody
from door.ui.kit.gallery import NARROW_DICE, SIX_SIDED_DICE, Piece
from door.ui.kit.layout import (
    GAP,
    MARGIN,
    NOTHING,
    WIDE,
    Art,
    Beside,
    FirstFit,
    Gap,
    Limited,
    Part,
    Stack,
)
from door.ui.kit.parts import Heading, Spoken, Words, ruled
from door.ui.kit.theme import label
from door.ui.menu import Menu, MenuItem, MenuRows
from door.ui.name_picker import NamePicker

TABLES_A_PAGE = 8
WIDEST = 71
ORNAMENT = (6, 1, 2, 3, 10, 5)  # A straight, with its 1 and 5 selected.
EVERYDAY_COMPUTERS = ("timid", "steady", "reckless")


class Lobby(Menu):
    title = "Zilch"
    activity = "In the Zilch lobby"
    _page = 0

    def __init__(self, call: Call, game: Plugin) -> None:
        super().__init__(call)
        self._game = game
        self.menu_key = game.key

    async def run(self) -> None:
        for one in await self.store.read(summaries.unfinished, self.call.player.id):
            if one.game == self._game.name and one.is_at_table:
                await self._go_to(
                    self.store.write(attendance.resume, one.match_id, self.call.player.id)
                )
        await super().run()

    def topics(self) -> Iterable[str]:
        return [topics.LOBBY_TOPIC]

    async def enter(self) -> None:
        unfinished = await self.store.read(summaries.unfinished, self.call.player.id)
        self._put_aside = [
            one.match_id for one in unfinished if one.game == self._game.name and one.was_left_off
        ]
        first = self._page * TABLES_A_PAGE + 1
        self._tables, self._highest = await self.store.read(
            lobby.tables, self._game.name, self.call.player.id, first, first + TABLES_A_PAGE - 1
        )

    def items(self) -> list[MenuItem]:
        items = self._ways_to_play() + [self._item_for(match) for match in self._tables]
        if self._page or self._highest > TABLES_A_PAGE:
            items.append(MenuItem("+", "More tables", self._next_page))
        return items

    def content(self) -> Part:
        items, ways, lit = self.items(), len(self._ways_to_play()), self.lit_item.key
        width = min(WIDEST, self.columns)
        tables = (
            MenuRows(items[ways:], lit, width)
            if items[ways:]
            else Words(label(" None open just now."))
        )
        menu = Stack(
            MenuRows(items[:ways], lit, width),
            GAP,
            Spoken(Words(label(" ") + ruled("Tables", width - 2))),
            tables,
            is_flush=True,
        )
        return Stack(
            MARGIN,
            Heading(self.gallery, self.title),
            GAP,
            Limited(width, menu),
            GAP,
            self.explanation() if self.columns < WIDE else NOTHING,
            FirstFit(*map(self._ornament, (SIX_SIDED_DICE, NARROW_DICE)), NOTHING),
        )

    def _ornament(self, sheet: Piece) -> Part:
        dice = Beside(*(Art(self.gallery.picture(sheet, face)) for face in ORNAMENT), gap=1)
        return Stack(Gap(least=1), dice)

    def _ways_to_play(self) -> list[MenuItem]:
        write, game, me = self.store.write, self._game.name, self.call.player.id
        resume = MenuItem(
            "R",
            "Resume your game",
            lambda: self._go_to(write(attendance.resume, self._put_aside[0], me)),
            "",
            "The latest that you put aside",
        )
        return [
            *[resume] * bool(self._put_aside),
            MenuItem(
                "J",
                "Join a game",
                lambda: self._go_to(write(lobby.join_any, game, me)),
                "with people",
                "A seat with whoever is waiting",
            ),
            MenuItem(
                "C",
                "Play the computers",
                lambda: self._go_to(
                    write(lobby.play_computers, game, me, random.sample(EVERYDAY_COMPUTERS, 2))
                ),
                "starts at once",
                "Two computers, and no clock",
            ),
            MenuItem(
                "M",
                "Play the Master",
                lambda: self._go_to(write(lobby.play_computers, game, me, ["master"])),
                "knows the odds",
                "One against one, and no clock",
            ),
            MenuItem(
                "N", "Open a new table", lambda: self._go_to(write(lobby.open_table, game, me))
            ),
            MenuItem("I", "Invite friends", self._invite, "a private table", "A table by name"),
            MenuItem(
                "P",
                "By post",
                partial(challenge_somebody, self.call, self._game),
                "a visit a call",
                "Against people who are not on now",
            ),
        ]

    def _item_for(self, match: Match) -> MenuItem:
        key = str(((match.table or 0) - 1) % TABLES_A_PAGE + 1)
        go = partial(self._join_or_watch, match.id)
        if not match.seats:
            return MenuItem(key, f"Table {match.table}, private", go, "", "By invitation only")
        names = [seat.name for seat in match.seats.values() if not seat.has_resigned]
        doing = "waiting" if match.phase is Phase.WAITING else "playing"
        return MenuItem(
            key,
            f"Table {match.table}, {len(names)} of {SEATS}, {doing}",
            go,
            ", ".join(names),
            f"{'Join' if doing == 'waiting' else 'Watch'} {shorten(', '.join(names), 60)}",
        )

    async def _join_or_watch(self, match_id: int) -> None:
        me = self.call.player.id
        try:
            await self._go_to(self.store.write(lobby.join, match_id, me))
        except Refusal as refusal:
            await self._go_to(self.store.read(access.view, match_id, me), notice=str(refusal))

    async def _invite(self) -> None:
        picker = NamePicker(self.call, "Invite", "Player:", "At the table, press O to invite more.")
        if guest := await picker.pick():
            me = self.call.player.id
            await self._go_to(self.store.write(hosting.open_for, self._game.name, me, guest.id))

    async def _go_to(self, arriving: Awaitable[Match | None], notice: str = "") -> None:
        if not (match := await arriving):
            return
        screen = TableScreen(self.call, match)
        screen.notice = notice
        await screen.run()
        self.lit, self.is_done = 0, screen.was_put_aside
        await self.enter()

    async def _next_page(self) -> None:
        is_last = (self._page + 1) * TABLES_A_PAGE >= self._highest
        self._page, self.lit = 0 if is_last else self._page + 1, 0
        await self.enter()
