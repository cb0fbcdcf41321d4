"""The lobby: the open tables, live, and the quick ways to a game."""

import asyncio
import random
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from door.errors import Refusal
from door.games.zilch.rules.table import SEATS, Phase
from door.games.zilch.screens.table import TableScreen
from door.store.transaction import Broadcast
from door.store.zilch import lobby, seats, tables
from door.store.zilch.tables import Snapshot
from door.term.canvas import Canvas
from door.ui.kit import chrome, gallery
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

    async def run(self) -> None:
        self._is_stale = asyncio.Event()
        self.store.subscribe(seats.LOBBY_TOPIC, self._on_change)
        refreshing = asyncio.create_task(self._keep_fresh())
        try:
            if table_id := await self.store.read(seats.table_of, self.call.player.id):
                await self.store.write(tables.attend, table_id)
                await self._go_to(self.store.read(tables.load, table_id))
            await super().run()
        finally:
            refreshing.cancel()
            self.store.unsubscribe(seats.LOBBY_TOPIC, self._on_change)

    async def enter(self) -> None:
        first = self._page * TABLES_A_PAGE + 1
        self._tables, self._highest = await self.store.read(
            lobby.listing, first, first + TABLES_A_PAGE - 1
        )

    def items(self) -> list[MenuItem]:
        items = self._ways_in() + [self._entry_for(snapshot) for snapshot in self._tables]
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
                canvas.put(1 + 13 * place, 16, self.gallery.picture(gallery.LARGE_ZILCH_DICE, face))

    def _ways_in(self) -> list[MenuItem]:
        write, me = self.store.write, self.call.player.id
        return [
            MenuItem(
                "J",
                "Join a game",
                lambda: self._go_to(write(lobby.join_any, me)),
                "with whoever is waiting",
            ),
            MenuItem(
                "C",
                "Play the computers",
                lambda: self._go_to(
                    write(lobby.play_computers, me, random.sample(EVERYDAY_COMPUTERS, 2))
                ),
                "starts at once",
            ),
            MenuItem(
                "M",
                "Play the Master",
                lambda: self._go_to(write(lobby.play_computers, me, ["master"])),
                "who knows the odds",
            ),
            MenuItem("N", "Open a new table", lambda: self._go_to(write(lobby.open_table, me))),
        ]

    def _entry_for(self, snapshot: Snapshot) -> MenuItem:
        table = snapshot.table
        names = [seat.name for seat in table.contenders().values()]
        doing = "waiting" if table.phase is Phase.WAITING else "playing"
        return MenuItem(
            str((snapshot.number - 1) % TABLES_A_PAGE + 1),
            f"Table {snapshot.number}, {len(names)} of {SEATS}, {doing}",
            partial(self._join_or_watch, snapshot.id),
            ", ".join(names),
            f"{'Join' if doing == 'waiting' else 'Watch'} table {snapshot.number}",
        )

    async def _join_or_watch(self, table_id: int) -> None:
        try:
            await self._go_to(self.store.write(lobby.join, self.call.player.id, table_id))
        except Refusal as refusal:
            await self._go_to(self.store.read(tables.load, table_id), notice=str(refusal))

    async def _go_to(self, arriving: Awaitable[Snapshot], notice: str = "") -> None:
        screen = TableScreen(self.call, await arriving)
        screen.notice = notice
        self._is_at_a_table = True
        try:
            await screen.run()
        finally:
            self._is_at_a_table = False
        self.lit = 0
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
