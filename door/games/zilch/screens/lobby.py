"""The lobby: the open tables, live, and the quick ways to a game."""

import asyncio
import random
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from door.call.call import Call
from door.core.plugin import Plugin
from door.errors import Refusal
from door.games.zilch import SEATS
from door.games.zilch.screens.scene import LARGE_DICE
from door.games.zilch.screens.table import TableScreen
from door.matches import attendance, lobby, storage, summaries, topics
from door.matches.match import Match, Phase
from door.store.transaction import Broadcast
from door.term.canvas import Canvas
from door.ui.kit import chrome
from door.ui.kit.theme import amber, faint
from door.ui.menu import Menu, MenuItem

TABLES_A_PAGE = 8
ROOM_FOR_DICE = 7
ORNAMENT = (6, 1, 2, 3, 10, 5)  # A straight, with its 1 and 5 selected.
EVERYDAY_COMPUTERS = ("timid", "steady", "reckless")


class Lobby(Menu):
    title = "Zilch"
    activity = "In the Zilch lobby"
    name_columns = 28
    state_columns = 39
    _page = 0
    _is_at_a_table = False

    def __init__(self, call: Call, game: Plugin) -> None:
        super().__init__(call)
        self._game = game.name

    async def run(self) -> None:
        self._is_stale = asyncio.Event()
        self.store.subscribe(topics.LOBBY_TOPIC, self._on_change)
        refreshing = asyncio.create_task(self._keep_fresh())
        try:
            for one in await self.store.read(summaries.unfinished, self.call.player.id):
                if one.game == self._game and one.is_at_table:
                    await self._go_to(self.store.write(attendance.resume, one.match_id))
            await super().run()
        finally:
            refreshing.cancel()
            self.store.unsubscribe(topics.LOBBY_TOPIC, self._on_change)

    async def enter(self) -> None:
        first = self._page * TABLES_A_PAGE + 1
        self._tables, self._highest = await self.store.read(
            lobby.tables, self._game, first, first + TABLES_A_PAGE - 1
        )

    def items(self) -> list[MenuItem]:
        items = self._ways_in() + [self._item_for(match) for match in self._tables]
        if self._page or self._highest > TABLES_A_PAGE:
            items.append(MenuItem("+", "More tables", self._next_page))
        return items

    def draw(self, canvas: Canvas) -> None:
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading(self.title))
        ways = len(self._ways_in())
        for index, row in enumerate(self.rows()):
            canvas.write(4, 6 + index + 2 * (index >= ways), row)
        canvas.write(5, 7 + ways, amber("Tables ") + faint("─" * 62))
        if not self._highest:
            canvas.write(8, 8 + ways, faint("None open just now."))
        if len(self.items()) <= ROOM_FOR_DICE:
            for place, face in enumerate(ORNAMENT):
                canvas.put(1 + 13 * place, 16, self.gallery.picture(LARGE_DICE, face))

    def _ways_in(self) -> list[MenuItem]:
        write, game, me = self.store.write, self._game, self.call.player.id
        return [
            MenuItem(
                "J",
                "Join a game",
                lambda: self._go_to(write(lobby.join_any, game, me)),
                "with whoever is waiting",
            ),
            MenuItem(
                "C",
                "Play the computers",
                lambda: self._go_to(
                    write(lobby.play_computers, game, me, random.sample(EVERYDAY_COMPUTERS, 2))
                ),
                "starts at once",
            ),
            MenuItem(
                "M",
                "Play the Master",
                lambda: self._go_to(write(lobby.play_computers, game, me, ["master"])),
                "who knows the odds",
            ),
            MenuItem(
                "N", "Open a new table", lambda: self._go_to(write(lobby.open_table, game, me))
            ),
        ]

    def _item_for(self, match: Match) -> MenuItem:
        names = [seat.name for seat in match.seats.values() if not seat.has_resigned]
        doing = "waiting" if match.phase is Phase.WAITING else "playing"
        return MenuItem(
            str(((match.table or 0) - 1) % TABLES_A_PAGE + 1),
            f"Table {match.table}, {len(names)} of {SEATS}, {doing}",
            partial(self._join_or_watch, match.id),
            ", ".join(names),
            f"{'Join' if doing == 'waiting' else 'Watch'} table {match.table}",
        )

    async def _join_or_watch(self, match_id: int) -> None:
        try:
            await self._go_to(self.store.write(lobby.join, match_id, self.call.player.id))
        except Refusal as refusal:
            await self._go_to(self.store.read(storage.load, match_id), notice=str(refusal))

    async def _go_to(self, arriving: Awaitable[Match | None], notice: str = "") -> None:
        if not (match := await arriving):
            return
        screen = TableScreen(self.call, match)
        screen.notice = notice
        self._is_at_a_table = True
        try:
            await screen.run()
        finally:
            self._is_at_a_table = False
        self.lit, self.is_done = 0, screen.was_put_aside
        await self.enter()

    async def _next_page(self) -> None:
        is_last = (self._page + 1) * TABLES_A_PAGE >= self._highest
        self._page, self.lit = 0 if is_last else self._page + 1, 0
        await self.enter()

    def _on_change(self, event: Broadcast) -> None:
        if not self._is_at_a_table:
            self._is_stale.set()

    async def _keep_fresh(self) -> None:
        while await self._is_stale.wait():
            self._is_stale.clear()
            with suppress(Refusal):
                await self.enter()
            self.lit = min(self.lit, len(self.items()) - 1)
            self.call.terminal.refresh()
