"""The Player Menu, laid over the live table."""

import logging
from functools import partial
from typing import TYPE_CHECKING

from door.games.zilch.screens.cameras import CAMERAS
from door.games.zilch.screens.overlay import MenuOverlay
from door.games.zilch.screens.seats import POSES
from door.matches import seating, talk
from door.ui.menu import MenuItem
from door.ui.options import next_among
from door.ui.watch import SIGNALS

if TYPE_CHECKING:
    from door.games.zilch.screens.table import TableScreen

MOST_MUTED = 200
NAME_KEYS = "123456789ABCDEF"

log = logging.getLogger(__name__)


class PlayerMenu(MenuOverlay):
    title = "Player Menu"

    def items(self) -> list[MenuItem]:
        options, table = self.call.player.options, self.table_screen
        items = [
            MenuItem("P", "Pose", self._next_pose, POSES[options.pose], "The figure in your seat"),
            MenuItem("C", "Camera", self._next_camera, options.camera, "Your view of the game"),
            MenuItem("B", "Bell", self._next_signal, options.signal, "The signal for your turn"),
            MenuItem("M", "Mute", self._mute, "", "Hide what a player says"),
            MenuItem("R", "Report", self._report, "", "Show the sysop what a player said"),
        ]
        if table.attendance and table.match.pace.has_table:
            items.append(
                MenuItem("U", "Sit" if table.attendance.is_standing else "Stand", self._stand)
            )
        return [*items, MenuItem("L", "Leave Game", self._leave)]

    async def _next_pose(self) -> None:
        options = self.call.player.options
        pose = (options.pose + 1) % len(POSES)
        await self.call.set_options(options._replace(pose=pose))
        if self.table_screen.watch.place is not None:
            await self.table_screen.command(seating.set_pose, pose)

    async def _next_camera(self) -> None:
        options = self.call.player.options
        await self.call.set_options(
            options._replace(camera=next_among((*CAMERAS,), options.camera))
        )

    async def _next_signal(self) -> None:
        options = self.call.player.options
        await self.call.set_options(options._replace(signal=next_among(SIGNALS, options.signal)))
        if not options.bell:
            self.notice = "The bell is off in Options, so it will not ring."

    async def _mute(self) -> None:
        menu = MuteMenu(self.table_screen)
        if menu.items():
            await menu.run()
        else:
            self.notice = "There is nobody here to mute."

    async def _report(self) -> None:
        menu = ReportMenu(self.table_screen)
        if menu.items():
            await menu.run()
            self.notice = menu.notice
        else:
            self.notice = "Nobody else has said anything here."

    async def _stand(self) -> None:
        await self.table_screen.stand_or_sit(asking_on=self)
        self.is_done = True

    async def _leave(self) -> None:
        await self.table_screen.leave(asking_on=self)
        self.is_done = self.table_screen.is_done


class MuteMenu(MenuOverlay):
    title = "Mute"

    def __init__(self, table: "TableScreen") -> None:
        super().__init__(table)
        seated = {
            seat.player_id: seat.name for seat in table.match.seats.values() if seat.player_id
        }
        self._others = dict(reversed(table.watch.speakers.items())) | seated
        self._others.pop(self.call.player.id, None)

    def items(self) -> list[MenuItem]:
        muted = self.call.player.options.muted
        return [
            MenuItem(
                key, name, partial(self._toggle, other), "muted" if other in muted else "heard"
            )
            for key, (other, name) in zip(NAME_KEYS, self._others.items(), strict=False)
        ]

    async def _toggle(self, other: int) -> None:
        options = self.call.player.options
        muted = [player for player in options.muted if player != other]
        if other not in options.muted:
            muted.append(other)
        await self.call.set_options(options._replace(muted=muted[-MOST_MUTED:]))


class ReportMenu(MenuOverlay):
    title = "Report"

    def __init__(self, table: "TableScreen") -> None:
        super().__init__(table)
        self._speakers = dict(reversed(table.watch.speakers.items()))
        self._speakers.pop(self.call.player.id, None)

    def items(self) -> list[MenuItem]:
        return [
            MenuItem(key, name, partial(self._report, speaker, name))
            for key, (speaker, name) in zip(NAME_KEYS, self._speakers.items(), strict=False)
        ]

    async def _report(self, speaker_id: int, name: str) -> None:
        player = self.call.player
        if await self.confirm(f"Show the sysop what {name} said?"):
            await self.store.write(talk.complain, self.table_screen.match.id, player.id, speaker_id)
            log.info("%r reported %r. See: dicedoor reports", player.name, name)
            self.notice, self.is_done = "Reported. Mute hides what they say.", True
