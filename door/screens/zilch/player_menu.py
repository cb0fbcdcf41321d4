"""The Player Menu, laid over the live table."""

from functools import partial
from typing import TYPE_CHECKING

from door.screens.menu import Entry, Menu
from door.screens.options import following
from door.screens.zilch.cameras import CAMERAS
from door.screens.zilch.overlay import Overlay
from door.screens.zilch.scene import POSES
from door.screens.zilch.watch import SIGNALS

if TYPE_CHECKING:
    from door.screens.zilch.table import TableScreen

MOST_MUTED = 200
MUTE_KEYS = "123456789ABCDEF"


class _MenuOverlay(Overlay, Menu):
    name_columns = 22
    state_columns = 16
    rows = Menu.rows

    def row_keys(self) -> list[str]:
        return [entry.key for entry in self.entries()]


class PlayerMenu(_MenuOverlay):
    title = "Player Menu"
    name_columns = 14

    def entries(self) -> list[Entry]:
        options, table = self.call.player.options, self.table_screen
        entries = [
            Entry("P", "Pose", self._next_pose, POSES[options.pose], "The figure in your seat"),
            Entry("C", "Camera", self._next_camera, options.camera, "Your view of the game"),
            Entry("B", "Bell", self._next_signal, options.signal, "The signal for your turn"),
            Entry("M", "Mute", self._mute, "", "Hide what a player says"),
        ]
        if table.seat and table.table.is_under_way:
            entries.append(Entry("U", "Sit" if table.seat.is_standing else "Stand", self._stand))
        return [*entries, Entry("L", "Leave Game", self._leave)]

    async def _next_pose(self) -> None:
        options = self.call.player.options
        pose = (options.pose + 1) % len(POSES)
        await self.call.set_options(options._replace(pose=pose))
        if self.table_screen.seat:
            await self.table_screen.act(lambda table, place: table.with_seat(place, pose=pose))

    async def _next_camera(self) -> None:
        options = self.call.player.options
        await self.call.set_options(options._replace(camera=following((*CAMERAS,), options.camera)))

    async def _next_signal(self) -> None:
        options = self.call.player.options
        await self.call.set_options(options._replace(signal=following(SIGNALS, options.signal)))
        if not options.bell:
            self.notice = "The bell is off in Options, so it will not ring."

    async def _mute(self) -> None:
        menu = MuteMenu(self.table_screen)
        if menu.entries():
            await menu.run()
        else:
            self.notice = "There is nobody here to mute."

    async def _stand(self) -> None:
        await self.table_screen.stand_or_sit(asking_on=self)
        self.is_done = True

    async def _leave(self) -> None:
        await self.table_screen.leave(asking_on=self)
        self.is_done = self.table_screen.is_done


class MuteMenu(_MenuOverlay):
    title = "Mute"

    def __init__(self, table: "TableScreen") -> None:
        super().__init__(table)
        seated = {seat.player: seat.name for seat in table.table.people().values()}
        self._others = dict(reversed(table.watch.speakers.items())) | seated
        self._others.pop(self.call.player.id, None)

    def entries(self) -> list[Entry]:
        muted = self.call.player.options.muted
        return [
            Entry(key, name, partial(self._toggle, other), "muted" if other in muted else "heard")
            for key, (other, name) in zip(MUTE_KEYS, self._others.items(), strict=False)
        ]

    async def _toggle(self, other: int) -> None:
        options = self.call.player.options
        muted = [player for player in options.muted if player != other]
        if other not in options.muted:
            muted.append(other)
        await self.call.set_options(options._replace(muted=muted[-MOST_MUTED:]))
