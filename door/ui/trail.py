"""The way to the screen that a caller is on, so that a call that was cut can go back there.

A trail is the open screens, each with its page or lit row and the key that opened the next.
A match is never reached by pressing keys again, as they might begin another: a trail starts afresh
at a match's screen, with the match's id.
"""

import json
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from door.call.call import Call
from door.errors import Refusal
from door.matches import attendance, lobby
from door.matches.match import Match, Phase
from door.ui import destinations
from door.ui.main_menu import MainMenu
from door.ui.screen import Screen


class Footprint(NamedTuple):
    screen: str
    view: dict[str, Any]
    key: str
    match_id: int | None = None
    game: str = ""
    was_waiting: bool = False  # In a seat, for the game to start.


class Trail:
    def __init__(self, keep: Callable[[str], None], earlier: str = "[]") -> None:
        self._keep = keep
        self._kept = earlier
        self._to_retrace = deque(Footprint(*fields) for fields in json.loads(earlier))
        self._open: dict[Screen, str] = {}

    async def lead_back(self, call: Call) -> None:
        menu = MainMenu(call, resumes=not self._to_retrace)
        try:
            if self._to_retrace:
                await _reopen(call, self._to_retrace[0])
        except Refusal as refusal:
            menu.notice = str(refusal)
        await menu.run()

    async def next_key(self, screen: Screen) -> str:
        """The caller's, once there is nothing left to retrace."""
        screens = [one for one in self._open if not one.is_done]
        outer = screens[: screens.index(screen)] if screen in screens else screens
        self._open = {one: self._open[one] for one in outer} | {screen: ""}
        if not (key := await self._retrace(screen)):
            self._to_retrace.clear()
            self._record()
            key = await screen.read_key()
        self._open[screen] = key
        return key

    async def _retrace(self, screen: Screen) -> str:
        if not self._to_retrace or self._to_retrace[0].screen != type(screen).__name__:
            return ""
        footprint, view = self._to_retrace.popleft(), _view_of(screen)
        if footprint.view != view and footprint.view.keys() == view.keys():
            vars(screen).update(footprint.view)
            await screen.enter()
        return footprint.key

    def _record(self) -> None:
        footprints: list[Footprint] = []
        for screen, key in self._open.items():
            here = Footprint(type(screen).__name__, _view_of(screen), key)
            if match := screen.match_shown():
                is_waiting = _is_waiting_at(match, screen.call.player.id)
                here = here._replace(
                    match_id=match.id, game=match.game.name, was_waiting=is_waiting
                )
                footprints.clear()
            elif screen.menu_key:
                footprints = [Footprint(MainMenu.__name__, {}, screen.menu_key)]
            footprints.append(here)
        if (trail := json.dumps(footprints)) != self._kept:
            self._kept = trail
            self._keep(trail)


def _is_waiting_at(match: Match, player_id: int) -> bool:
    """A private table holds its seats, so only an open one has to be joined again."""
    is_open = match.phase is Phase.WAITING and bool(match.table) and not match.is_private
    return is_open and match.is_playing(player_id)


def _view_of(screen: Screen) -> dict[str, Any]:
    return {name: getattr(screen, name) for name in screen.view_attributes}


async def _reopen(call: Call, footprint: Footprint) -> None:
    store, player_id = call.store, call.player.id
    if footprint.match_id is None or footprint.game not in store.games:
        return
    match = await store.write(attendance.resume, footprint.match_id, player_id)
    if match and match.is_playing(player_id):
        await destinations.unfinished_match(match.id, call)
        return
    if footprint.was_waiting and not (match and match.seats):  # It closed behind them.
        match = await store.write(lobby.open_table, footprint.game, player_id)
    elif footprint.was_waiting and match and match.phase is Phase.WAITING:
        match = await store.write(lobby.join, match.id, player_id)
    screens = store.games[footprint.game].screens
    await (screens.resume(call, match) if match else screens.open(call))
