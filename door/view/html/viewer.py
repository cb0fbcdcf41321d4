"""Screens on a page. The page is sent what has changed, and sends back keys and typing."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from door.term.keys import Key
from door.view.art import Gallery
from door.view.frame import Banner, Typed
from door.view.html import page
from door.view.viewer import Source, Viewer

MOST_KEYS_AHEAD = 32
CATCH_UP_SECONDS = 0.05


class Messenger(Protocol):
    def tell(self, **news: object) -> None: ...
    def is_behind(self) -> bool: ...


class PageViewer(Viewer):
    def __init__(
        self,
        line: Messenger,
        gallery: Gallery,
        banner: Callable[[], Banner],
        on_end: Callable[[str], None],
    ) -> None:
        self.keys = deque()
        self._line, self._gallery, self._banner, self._on_end = line, gallery, banner, on_end
        self._loop = asyncio.get_running_loop()
        self._last_key_time = self._loop.time()
        self._woken = asyncio.Event()
        self._source: Source | None = None
        self._screens = 0  # Counts them, so that the page can tell one from the next.
        self._answers_taken = self._answers_done = 0  # So that it can tell a field asked again.
        self._longest: int | None = None  # The most that may be typed, while a field is showing.
        self._is_stale = False
        self._sending: asyncio.Handle | None = None
        self._lines: list[str] = []
        self._told: dict[str, object] = {}

    @property
    def last_key_time(self) -> float:
        return self._last_key_time

    def show(self, source: Source) -> None:
        if source != self._source:
            self._source, self._screens = source, self._screens + 1
        self._is_stale, self._answers_done = True, self._answers_taken
        self._send()

    def refresh(self) -> None:
        self._is_stale = True
        self._sending = self._sending or self._loop.call_soon(self._send)

    def show_banner(self) -> None:
        """Every caller of a process gets this for each change of the Jackpot, so it is brief."""
        if self._source is None or self._line.is_behind():
            self._send()
        elif (drawn := page.banner(self._banner())) is not self._told.get("banner"):
            self._told["banner"] = drawn
            self._line.tell(banner=drawn)

    def ring(self) -> None:
        self._line.tell(ring=True)

    def _send(self) -> None:
        """A page that is behind is sent only the latest, once it has caught up."""
        self._stop_sending()
        if self._source is None:
            return
        if self._line.is_behind():
            self._sending = self._loop.call_later(CATCH_UP_SECONDS, self._send)
            return
        facts: dict[str, object] = {"banner": page.banner(self._banner())}
        news: dict[str, object] = {}
        if self._is_stale:
            scene = page.Scene(self._source(), self._gallery)
            self._is_stale = False
            facts |= self._facts(scene)
            if (lines := str(scene.html()).split("\n")) != self._lines:
                news["html"], self._lines = page.difference(self._lines, lines), lines
        news |= {key: fact for key, fact in facts.items() if self._told.get(key) != fact}
        self._told |= facts
        if news:
            self._line.tell(**news)

    def _facts(self, scene: page.Scene) -> dict[str, object]:
        frame = scene.frame
        self._longest = frame.field.longest if frame.field else None
        # A notice above a field moves its buttons, so that is a change of scene too.
        field = frame.field and (frame.field.prompt, frame.notice, self._answers_done)
        asking = frame.panel and frame.panel.title, frame.question, field
        return {
            "screen": self._screens,
            "scene": hash((self._screens, frame.is_result, *asking)) % 10**9,
            "address": frame.address,
            "replaces": frame.is_replacement,
            "title": frame.title,
            "ownTurn": frame.is_own_turn,
            "keys": scene.keys,
            "spoken": scene.spoken(),
            "throw": frame.dice.throw if frame.dice and self.is_animated else 0,
        }

    def _stop_sending(self) -> None:
        if self._sending:
            self._sending.cancel()
        self._sending = None

    def hear(self, message: object) -> None:
        match message:
            case {"key": str(key)} if not key.startswith("/"):
                pass
            case {"go": str(address)} if address.startswith("/"):
                key = f"/{address}"
            case {"typed": str(text)} if self._longest is not None:
                key = Typed("".join(filter(str.isprintable, text))[: self._longest])
            case _:
                return
        if len(self.keys) < MOST_KEYS_AHEAD:
            self.keys.append(key)
        self._last_key_time = self._loop.time()
        self._woken.set()

    def hear_of_the_end(self, reason: str) -> None:
        self.has_ended = True
        self._on_end(reason)
        self._woken.set()

    def take_key(self) -> str | None:
        key = self.keys.popleft() if self.keys else None
        if isinstance(key, Typed) or key == Key.ESCAPE:
            self._answers_taken += 1
        return key

    async def wait(self, seconds: float | None = None) -> None:
        self._woken.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()

    def wake(self) -> None:
        self._woken.set()

    async def close(self, farewell: str, *, is_news: bool) -> None:
        self._stop_sending()
        self._source = None
