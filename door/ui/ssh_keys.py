"""A player's SSH keys."""

from functools import partial

from door.players import ssh_keys
from door.players.ssh_keys import PublicKey
from door.ui.kit.field import Field
from door.ui.kit.gallery import Piece
from door.ui.menu import Menu, MenuItem


class KeysMenu(Menu):
    title = "SSH keys"
    ornament = Piece("sysop", 24, 10)

    async def enter(self) -> None:
        self._keys = await self.store.read(ssh_keys.of_player, self.call.player.id)
        self.lit = 0

    def items(self) -> list[MenuItem]:
        add = MenuItem("A", "Add a key", self._add, "", "Then ssh lets you in with no password")
        return [add] + [
            MenuItem(str(number), "Remove", partial(self._remove, key), key.comment)
            for number, key in enumerate(self._keys, 1)
        ]

    async def _add(self) -> None:
        if line := await self.ask(Field("Paste a public key:", ssh_keys.LONGEST_LINE)):
            await self.store.write(ssh_keys.add, self.call.player.id, ssh_keys.parse(line))
            await self.enter()
            self.notice = "The key is added."

    async def _remove(self, key: PublicKey) -> None:
        if await self.confirm(f"Remove {key.comment}?"):
            await self.store.write(ssh_keys.remove, self.call.player.id, key)
            await self.enter()
