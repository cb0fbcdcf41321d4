"""The sysop's menu inside the door."""

import logging

from door.players import upkeep
from door.text import counted
from door.ui.high_scores import HighScores
from door.ui.kit.field import Field
from door.ui.menu import Menu, MenuItem
from door.ui.who import WhosOn

LONGEST_NAME = 80

log = logging.getLogger(__name__)


class SysopMenu(Menu):
    title = "Sysop"
    name_columns = 24
    state_columns = 0

    def items(self) -> list[MenuItem]:
        return [
            MenuItem("H", "High scores", lambda: HighScores(self.call).run()),
            MenuItem("W", "Who's on", lambda: WhosOn(self.call).run()),
            MenuItem(
                "K", "Kick a caller", self._kick, "", "End a call on any node; the game is kept"
            ),
            MenuItem(
                "N", "Notice to all nodes", self._send_notice, "", "One line, on every screen"
            ),
        ]

    async def _kick(self) -> None:
        if name := await self.ask(Field("Kick whom?", LONGEST_NAME)):
            player = await self.store.write(upkeep.kick, name)
            log.info("%r kicked %r", self.call.player.name, player.name)
            self.notice = f"{player.name} is off the line."

    async def _send_notice(self) -> None:
        if words := await self.ask(Field("Notice:", upkeep.LONGEST_NOTICE)):
            readers = await self.store.write(upkeep.send_notice, words)
            log.info("%r sent the notice %r", self.call.player.name, words)
            self.notice = f"Sent to {counted(readers, 'player')}."
