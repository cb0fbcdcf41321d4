"""The sysop's menu inside the door."""

import asyncio
import logging
from functools import partial

from door.errors import Refusal
from door.matches import talk
from door.players import accounts, presence
from door.scores import news
from door.text import counted, shorten
from door.ui import destinations
from door.ui.banning import ask_and_ban
from door.ui.hearing import Reports, TalkLog
from door.ui.kit.field import Field
from door.ui.kit.gallery import Piece
from door.ui.menu import Menu, MenuItem
from door.upkeep import bans, discipline, finding

LONGEST_NAME = 80
LONGEST_LIST = 150
MISTAKE = "dicedoor.toml has a mistake. Run: dicedoor config"

log = logging.getLogger(__name__)


class SysopMenu(Menu):
    title = "Sysop"
    ornament = Piece("sysop", 24, 10)

    async def run(self) -> None:
        self.notice = MISTAKE * bool(self.store.settings_mistake())
        await super().run()

    async def enter(self) -> None:
        self._online = await self.store.read(presence.count)
        self._complaints = await self.store.read(talk.complaints_waiting)

    def topics(self) -> list[str]:
        return [news.HEADLINES_TOPIC]

    def items(self) -> list[MenuItem]:
        scores = partial(destinations.high_scores, self.call)
        whos_on = partial(destinations.whos_on, self.call)
        waiting = f"{self._complaints} waiting" * bool(self._complaints)
        return [
            MenuItem("H", "High scores", scores, "", "Every table, this season or all time"),
            MenuItem("W", "Who's on", whos_on, f"{self._online} on", "Everybody, on every node"),
            MenuItem("R", "Reports", self._reports, waiting, "Talk that players have reported"),
            MenuItem("T", "Talk", self._talk, "", "What has been said lately, at every table"),
            MenuItem("K", "Kick a caller", self._kick, "", "End a call; the game is kept"),
            MenuItem("B", "Ban", self._ban, "", "A player, an address or a subnet"),
            MenuItem("U", "Unban", self._unban, "", "Let a player or an address back in"),
            MenuItem("P", "Password", self._reset_password, "", "Give an account a new one"),
            MenuItem(
                "N", "Notice to all nodes", self._send_notice, "", "One line, on every screen"
            ),
            MenuItem("M", "Message of the day", self._set_message, "", "It stays on the main menu"),
        ]

    async def _reports(self) -> None:
        await Reports(self.call).run()
        await self.enter()

    async def _talk(self) -> None:
        await TalkLog(self.call).run()

    async def _kick(self) -> None:
        if name := await self.ask(Field("Kick whom?", LONGEST_NAME)):
            player = await self.store.write(discipline.kick, name)
            log.info("%r kicked %r", self.call.player.name, player.name)
            await self.enter()
            self.notice = f"{player.name} is off the line."

    async def _ban(self) -> None:
        if typed := await self.ask(Field("Ban whom?", LONGEST_NAME)):
            await ask_and_ban(self, await self.store.read(bans.target, typed))

    async def _unban(self) -> None:
        if not (banned := await self.store.read(bans.in_force)):
            raise Refusal("Nobody is banned.")
        self.notice = shorten(f"Banned: {', '.join(banned)}", LONGEST_LIST)
        if typed := await self.ask(Field("Unban whom?", LONGEST_NAME)):
            whom = await self.store.read(bans.target, typed)
            self.notice = await self.store.write(bans.unban, whom)
            log.info("%r unbanned: %s", self.call.player.name, self.notice)

    async def _reset_password(self) -> None:
        if not (name := await self.ask(Field("Whose password?", LONGEST_NAME))):
            return
        player = await self.store.read(finding.named, name)
        if player.id == self.call.player.id:
            raise Refusal("Change your own under Options.")
        password = discipline.new_password_for(player)
        if await self.confirm(f"Reset the password of {player.name}?"):
            password_hash = await asyncio.to_thread(accounts.hash_password, password)
            await self.store.write(discipline.reset_password, player.id, password_hash)
            log.info("%r reset the password of %r", self.call.player.name, player.name)
            self.notice = f"Note it now. The new password is {password}"

    async def _send_notice(self) -> None:
        if words := await self.ask(Field("Notice:", discipline.LONGEST_NOTICE)):
            readers = await self.store.write(discipline.send_notice, words)
            log.info("%r sent the notice %r", self.call.player.name, words)
            self.notice = f"Sent to {counted(readers, 'player')}."

    async def _set_message(self) -> None:
        present = await self.store.read(news.message)
        self.notice = present and f"Now: {present}"
        if (words := await self.ask(Field("Message:", news.LONGEST_MESSAGE))) is None:
            return
        if words.strip() or (present and await self.confirm("Take the message down?")):
            await self.store.write(news.set_message, words)
            log.info("%r set the message of the day to %r", self.call.player.name, words)
            self.notice = "The message is up." if words.strip() else "The message is taken down."
