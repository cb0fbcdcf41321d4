"""The sysop's menu inside the door."""

import logging
from functools import partial

from door.players import presence
from door.scores import news
from door.text import counted
from door.ui import destinations
from door.ui.kit.field import Field
from door.ui.kit.gallery import Piece
from door.ui.menu import Menu, MenuItem
from door.upkeep import discipline

LONGEST_NAME = 80

log = logging.getLogger(__name__)


class SysopMenu(Menu):
    title = "Sysop"
    ornament = Piece("sysop", 24, 10)

    async def enter(self) -> None:
        self._online = await self.store.read(presence.count)

    def items(self) -> list[MenuItem]:
        return [
            MenuItem(
                "H",
                "High scores",
                partial(destinations.high_scores, self.call),
                "",
                "Every table, this season or all time",
            ),
            MenuItem(
                "W",
                "Who's on",
                partial(destinations.whos_on, self.call),
                f"{self._online} on",
                "Everybody, on every node",
            ),
            MenuItem(
                "K", "Kick a caller", self._kick, "", "End a call on any node; the game is kept"
            ),
            MenuItem(
                "N", "Notice to all nodes", self._send_notice, "", "One line, on every screen"
            ),
            MenuItem("M", "Message of the day", self._set_message, "", "It stays on the main menu"),
        ]

    async def _kick(self) -> None:
        if name := await self.ask(Field("Kick whom?", LONGEST_NAME)):
            player = await self.store.write(discipline.kick, name)
            log.info("%r kicked %r", self.call.player.name, player.name)
            await self.enter()
            self.notice = f"{player.name} is off the line."

    async def _send_notice(self) -> None:
        if words := await self.ask(Field("Notice:", discipline.LONGEST_NOTICE)):
            readers = await self.store.write(discipline.send_notice, words)
            log.info("%r sent the notice %r", self.call.player.name, words)
            self.notice = f"Sent to {counted(readers, 'player')}."

    async def _set_message(self) -> None:
        if (words := await self.ask(Field("Message:", news.LONGEST_MESSAGE))) is not None:
            await self.store.write(news.set_message, words)
            log.info("%r set the message of the day to %r", self.call.player.name, words)
            self.notice = "The message is up." if words.strip() else "The message is taken down."
