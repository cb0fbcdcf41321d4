"""What the opener of a table may choose, laid over it while it waits."""

from functools import partial
from typing import TYPE_CHECKING

from door.games.zilch.screens.overlay import MenuOverlay
from door.matches import hosting
from door.ui.menu import MenuItem

if TYPE_CHECKING:
    from door.games.zilch.screens.table import TableScreen

TARGETS = (2000, 5000, 10_000, 20_000)
CLOCKS = (15, 30, 45, 90, 180)
PERSON_KEYS = "123456789AB"


class TableMenu(MenuOverlay):
    title = "Your table"

    def items(self) -> list[MenuItem]:
        table = self.table_screen
        match, command = table.match, table.command
        target, seconds = match.options["target"], match.pace.seconds
        return [
            MenuItem(
                "T",
                "Target",
                partial(command, hosting.set_option, "target", _above(target, TARGETS)),
                str(target),
            ),
            MenuItem(
                "C",
                "Clock",
                partial(command, hosting.set_clock, _above(seconds, CLOCKS)),
                f"{seconds} seconds",
            ),
            MenuItem(
                "P",
                "Private",
                partial(command, hosting.set_private, not match.is_private),
                "yes" if match.is_private else "no",
            ),
            MenuItem("I", "Invite a player", self.table_screen.invite),
            MenuItem("R", "Remove a player", self._remove),
        ]

    async def _remove(self) -> None:
        menu = RemoveMenu(self.table_screen)
        if menu.items():
            await menu.run()
        else:
            self.notice = "There is nobody here to remove."


class RemoveMenu(MenuOverlay):
    title = "Remove"

    def __init__(self, table: "TableScreen") -> None:
        super().__init__(table)
        seats = table.match.seats.values()
        self._others = [seat for seat in seats if seat.player_id not in (None, self.call.player.id)]

    def items(self) -> list[MenuItem]:
        return [
            MenuItem(key, seat.name, partial(self._remove, seat.player_id or 0))
            for key, seat in zip(PERSON_KEYS, self._others, strict=False)
        ]

    async def _remove(self, player_id: int) -> None:
        await self.table_screen.command(hosting.remove, player_id)
        self.is_done = True


def _above(present: int, choices: tuple[int, ...]) -> int:
    return next((choice for choice in choices if choice > present), choices[0])
