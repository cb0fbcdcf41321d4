"""What every screen is: an address, a `load`, the topics that make it load again, a list of
bindings, and a tree of nodes.

    key -> binding -> action -> the store -> broadcast -> load -> nodes -> a renderer

A screen holds what it has loaded. A viewer asks for its frame whenever it likes, so `view` and
`bindings` may change nothing.
"""

import asyncio
import random
import re
import weakref
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name

from door.call.call import Call
from door.errors import Refusal
from door.store.store import MISSED_TOPIC
from door.store.transaction import Broadcast
from door.term.keys import Key
from door.view.frame import Binding, Cursor, Field, Frame, Listed, Panel, Typed
from door.view.nodes import Nodes, Shareable
from door.view.text import Text

HOME = "/"
ROWS_LOADED = 60
SPREAD_SECONDS_A_CALL = 0.002  # So that a full server's screens do not all load at once.
NO_SUCH_SCREEN = "There is nothing at that address."
_NUMBERED = re.compile(r"(\S+) ([0-9]{1,15})")


class Jump(BaseException):
    """Closes every screen down to the main menu, and then opens this one."""

    def __init__(self, address: str) -> None:
        self.address = address


def nothing() -> None:
    """The action of a key that is only listed, as whoever is waiting for it will take it."""


_YES_OR_NO = (Binding("Y", "Yes", nothing, is_costly=True), Binding("N", "No", nothing))
_ANSWERS: dict[str, bool | None] = {"Y": True, "N": False, "Q": None, Key.ESCAPE: None}
TYPING = (Binding(Key.ENTER, "Done", nothing), Binding(Key.ESCAPE, "Cancel", nothing))


class Screen:
    title = ""
    address = ""
    is_replacement = False
    is_awaiting_a_result = False  # Of its own command, after which it will be shown in any case.
    activity = ""  # For who's on. Empty leaves it as it was.
    rest_seconds = 1.0  # Between loads, so that no caller can keep another's line busy.

    def __init__(self, call: Call) -> None:
        self.call, self.store = call, call.store
        self.cursor = Cursor()
        self.is_done = False
        self.notice = ""
        self.panel: Callable[[], Panel] | None = None
        self._field: Field | None = None
        self._question, self._was_asked_at_result = "", False
        self._presses = 0
        # From the last frame, for as long as nothing has happened since.
        self.offered: tuple[Panel | None, Sequence[Binding]] | None = None
        self._replacement = ""
        self._follower = Follower(self)

    # What a screen supplies

    @classmethod
    async def open(cls, call: Call, *words: object) -> "Screen":
        """Given the numbers and words in its address."""
        return cls(call, *words)

    async def load(self) -> None:
        """Fetch what there is to show."""

    def topics(self) -> Iterable[str]:
        """A broadcast on any of these has it load again, while it is showing."""
        return ()

    def next_change(self) -> float | None:
        """Likewise, the seconds until it will be out of date."""
        return None

    def catch_up(self, broadcast: Broadcast | None) -> bool:
        """With a broadcast, or with the time. Says whether it could, with no need to load."""
        return False

    def bindings(self) -> Sequence[Binding]:
        return [self.back()]

    def view(self) -> Nodes:
        raise NotImplementedError

    async def on_open(self) -> None:
        """After the first load, and before any key."""

    def on_shown(self) -> None:
        """Called each time that the screen is shown."""

    def on_close(self) -> None:
        """Called when the screen closes, but not when the call ends."""

    def tip(self) -> Text:
        return ()

    def share(self) -> Shareable | None:
        """For a result."""
        return None

    @property
    def is_result(self) -> bool:
        return False

    @property
    def is_own_turn(self) -> bool:
        return False

    def typing_bindings(self) -> Sequence[Binding]:
        return TYPING

    # What it can do

    @property
    def me(self) -> int:
        return self.call.player.id

    def back(self, name: str = "Back", also: Sequence[str] = (Key.ENTER,)) -> Binding:
        return Binding("Q", name, self.close, also=(Key.ESCAPE, *also))

    def close(self) -> None:
        self.is_done = True

    def replace(self, address: str) -> None:
        self._replacement, self.is_done = address, True

    async def go(self, address: str, notice: str = "") -> None:
        """Returns when the caller comes back."""
        self._follower.stop()
        self.panel = None
        try:
            await visit(self.call, address, notice)
        finally:
            self._follower.start()
        await self.load()

    def link(self, key: str, name: str, address: str, help: str = "", **more: object) -> Binding:
        return Binding(key, name, lambda: self.go(address), help, address=address)._replace(**more)  # type: ignore[arg-type]

    def open_panel(self, panel: Callable[[], Panel]) -> None:
        self.panel, self.cursor.lit_in_panel = panel, 0

    def close_panel(self) -> None:
        self.panel = None

    async def confirm(self, question: str) -> bool:
        """Not if they back out, or if the game that it was about ends meanwhile."""
        self._question, self._was_asked_at_result, self._field = question, self.is_result, None
        try:
            while (key := await self._next_key()) not in _ANSWERS or not self._is_asking:
                if not self._is_asking:
                    self.call.viewer.keys.appendleft(key)  # It was for the result.
                    return False
        finally:
            self._question = ""
        return bool(_ANSWERS[key])

    async def ask(self, field: Field) -> Typed | None:
        """What the caller enters; None if they back out. It stays in sight while it is acted on."""
        self._field = field
        while not isinstance(key := await self._next_key(), Typed):
            if key == Key.ESCAPE:
                return None
        return key

    def refuse(self, refusal: Refusal) -> None:
        self.notice = str(refusal)
        if self._field and self._field.purpose:
            # What was typed ahead may be a password, for a prompt that now will not come.
            self.call.viewer.keys.clear()

    def show(self) -> None:
        self.call.viewer.show(self.frame)
        self.on_shown()

    # How it is run

    def frame(self) -> Frame:
        call, panel = self.call, self.shown_panel()
        question = self._question if self._is_asking else ""
        if question or self._field:
            bindings = _YES_OR_NO if question else self.typing_bindings()
            bindings = [
                *bindings,
                *(one._replace(listed=Listed.NEVER) for one in self._bindings(panel) if one.menu),
            ]
        else:
            bindings = self._bindings(panel)
            self.offered = panel, bindings
        return Frame(
            self.address,
            self.title,
            self.view(),
            bindings,
            self.cursor,
            panel,
            question,
            self._field,
            self.notice,
            call.announcement,
            self.tip(),
            call.player.name if call.is_signed_on else "",
            call.timekeeper.minutes_left,
            self.is_own_turn,
            self.is_result,
            self.share(),
            self.is_replacement,
            self._presses,
        )

    def shown_panel(self) -> Panel | None:
        return self.panel() if self.panel else None

    def _bindings(self, panel: Panel | None) -> Sequence[Binding]:
        if panel is None:
            return self.bindings()
        if any(one.key == "Q" for one in panel.bindings):
            return [*panel.bindings, Binding(Key.ESCAPE, "", self.close_panel, listed=Listed.NEVER)]
        return [*panel.bindings, Binding("Q", "Back", self.close_panel, also=(Key.ESCAPE,))]

    @property
    def _is_asking(self) -> bool:
        return bool(self._question) and self._was_asked_at_result == self.is_result

    async def run(self) -> str:
        """Returns the address of the screen that takes its place, if one does."""
        self._follower.start()
        try:
            await self.load()
            await self._attempt(self.on_open())
            while not self.is_done:
                self._field = None
                await self._attempt(self.press(await self._next_key()))
        except Jump:
            self.on_close()
            raise
        finally:
            self._follower.stop()
            self.offered = None
        self.on_close()
        return self._replacement

    async def press(self, key: str) -> None:
        numbered = _NUMBERED.fullmatch(key) if len(key) > 2 else None
        name, numbers = (numbered[1], [int(numbered[2])]) if numbered else (key, [])
        if self.offered is None:
            self.offered = self.shown_panel(), self._bindings(self.shown_panel())
        panel, bindings = self.offered
        for binding in bindings:
            is_its_key = name == binding.key or name in binding.also
            if is_its_key and binding.is_numbered == bool(numbers):
                if isinstance(doing := binding.action(*numbers), Awaitable):
                    await doing
                return
        if panel and not any(one.menu for one in panel.bindings):
            self.close_panel()  # It was only to be looked at.

    async def _attempt(self, doing: Awaitable[None]) -> None:
        try:
            await doing
        except Refusal as refusal:
            self.refuse(refusal)

    async def _next_key(self) -> str:
        call = self.call
        if self.activity:
            call.switchboard.lease.set_activity(call.id, self.activity)
        while True:
            self._follower.keep_up()
            self.offered = None
            self.show()
            key = await call.next_key()
            self.notice = ""
            self._presses += 1
            if isinstance(key, Typed):
                return key
            if key == Key.NEXT_DISPLAY:
                await self.on_display_switched()
            elif key.startswith(HOME) and len(key) > 1:
                raise Jump(key.removeprefix(HOME))
            elif key or self.is_done:
                return key

    async def on_display_switched(self) -> None:
        await self.call.remember_display()


class Follower:
    """Keeps a screen up to date while it is showing."""

    def __init__(self, screen: Screen) -> None:
        self._screen: Screen = weakref.proxy(screen)  # So that a screen is freed as it closes.
        self._topics: list[str] = []
        self._is_on = self._is_stale = False
        self._loading: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._is_on = True
        self._listen_to(self._screen.topics())

    def stop(self) -> None:
        self._is_on = self._is_stale = False
        self._listen_to(())
        for pending in (self._loading, self._alarm):
            if pending:
                pending.cancel()
        self._loading = self._alarm = None

    def keep_up(self) -> None:
        """Its topics and its next change may be other than they were."""
        if not self._is_on:
            return
        self._listen_to(self._screen.topics())
        if self._alarm:
            self._alarm.cancel()
        seconds = self._screen.next_change()
        loop = asyncio.get_running_loop()
        self._alarm = None if seconds is None else loop.call_later(seconds, self._hear)

    def _listen_to(self, topics: Iterable[str]) -> None:
        wanted, store = [*topics], self._screen.store
        if wanted:
            wanted.append(MISSED_TOPIC)
        if wanted != self._topics:
            for topic in self._topics:
                store.unsubscribe(topic, self._hear)
            for topic in wanted:
                store.subscribe(topic, self._hear)
            self._topics = wanted

    def _hear(self, broadcast: Broadcast | None = None) -> None:
        self._screen.offered = None
        if self._screen.catch_up(broadcast):
            if not (broadcast and self._screen.is_awaiting_a_result):
                self._show()
            return
        self._is_stale = True
        if self._loading is None or self._loading.done():
            self._loading = asyncio.create_task(self._load())

    async def _load(self) -> None:
        screen = self._screen
        while self._is_stale:
            if screen.rest_seconds:
                calls = len(screen.call.switchboard.calls)
                await asyncio.sleep(random.uniform(0, calls * SPREAD_SECONDS_A_CALL))
            self._is_stale = False
            with suppress(Refusal):
                await screen.load()
            if screen.is_done:
                screen.call.stop_waiting()
                return
            self._show()
            await asyncio.sleep(screen.rest_seconds)

    def _show(self) -> None:
        self._screen.offered = None
        self._screen.call.viewer.refresh()
        self._screen.on_shown()
        self.keep_up()


async def visit(call: Call, address: str, notice: str = "") -> None:
    """A screen, and any that take its place."""
    is_replacement = False
    while address:
        screen = await open_screen(call, address)
        screen.notice, screen.is_replacement = notice, is_replacement
        address, notice, is_replacement = await screen.run(), "", True


def parent_of(routes: Iterable[str], address: str) -> str:
    """The screen that leads to it, such as a game's result for its review; or nothing."""
    parent = re.sub(r"/[a-z]+(/[0-9]+)?$", "", address)
    return parent if parent != address and is_an_address(routes, parent) else ""


def is_an_address(routes: Iterable[str], address: str) -> bool:
    return any(_pattern(route).fullmatch(address) for route in routes)


async def open_screen(call: Call, address: str) -> Screen:
    for route, name in call.switchboard.routes.items():
        if found := _pattern(route).fullmatch(address):
            kinds = re.findall("<(\\w+)>", route)
            words = (
                int(one) if kind == "number" else one
                for kind, one in zip(kinds, found.groups(), strict=True)
            )
            kind: type[Screen] = resolve_name(name)
            screen = await kind.open(call, *words)
            screen.address = screen.address or address
            return screen
    raise Refusal(NO_SUCH_SCREEN)


@cache
def _pattern(route: str) -> re.Pattern[str]:
    return re.compile(
        route.replace("<number>", "([0-9]{1,15})").replace("<word>", r"([\w.-]{1,20})")
    )


def numbered(key: str, action: Callable[[int], object]) -> Binding:
    """For the keys that a node sends, such as a row's."""
    return Binding(key, "", action, listed=Listed.NEVER, is_numbered=True)


class Listing(Screen):
    """A screen that is one long sheet. Its `load` fetches `ROWS_LOADED` rows from `start` on."""

    start = 0

    def bindings(self) -> Sequence[Binding]:
        card = numbered("player", lambda player_id: self.go(f"/players/{player_id}"))
        return [*self.own_bindings(), numbered("rows", self.turn_to), card, self.back()]

    def own_bindings(self) -> Sequence[Binding]:
        return ()

    async def turn_to(self, start: int) -> None:
        self.start = start
        await self.load()


def player_keys(player_ids: Iterable[int | None]) -> list[str]:
    return [f"player {player_id}" if player_id else "" for player_id in player_ids]
