"""The sysop's menu inside the door."""

import logging

from door.screens.field import Field
from door.screens.high_scores import HighScores
from door.screens.menu import Entry, Menu
from door.screens.who import WhosOn
from door.store import upkeep
from door.text import counted

LONGEST_NAME = 80

log = logging.getLogger(__name__)


class SysopMenu(Menu):
    title = "Sysop"
    name_columns = 24
    state_columns = 0

    def entries(self) -> list[Entry]:
        return [
            Entry("H", "High scores", lambda: HighScores(self.call).run()),
            Entry("W", "Who's on", lambda: WhosOn(self.call).run()),
            Entry("K", "Kick a caller", self._kick, "", "End a call on any node; the game is kept"),
            Entry("N", "Notice to all nodes", self._send_notice, "", "One line, on every screen"),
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
