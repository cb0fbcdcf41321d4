"""Whatever shows a caller their screens and gives back what they do: a terminal, or a page."""

import asyncio
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable

from door.view.frame import Frame

Source = Callable[[], Frame]


class Viewer(ABC):
    """It asks for a frame whenever it likes, so making one may change nothing."""

    keys: deque[str]  # Pressed, and not yet taken.
    has_ended = False
    wants_animation = False
    is_plain = False

    @property
    def is_animated(self) -> bool:
        return self.wants_animation and not self.is_plain

    @property
    def notices_at_once(self) -> int:
        """The sentences that are sure to be seen above the main menu."""
        return sys.maxsize

    @property
    @abstractmethod
    def last_key_time(self) -> float: ...

    async def open(self) -> None:  # noqa: B027 - most have nothing to find out
        """Before the first screen."""

    @abstractmethod
    def show(self, source: Source) -> None:
        """The same source again means the same screen."""

    @abstractmethod
    def refresh(self) -> None: ...

    @abstractmethod
    def show_banner(self) -> None:
        """It has changed."""

    @abstractmethod
    def ring(self) -> None: ...

    @abstractmethod
    def take_key(self) -> str | None:
        """The next that the screen should have. One that the viewer has used itself is "".

        It may be a binding's key, `Typed` text, or a slash and then an address to go to.
        """

    @abstractmethod
    async def wait(self, seconds: float | None = None) -> None:
        """Until there may be a key, or the time is up."""

    @abstractmethod
    def wake(self) -> None:
        """Cut `wait` short."""

    @abstractmethod
    async def close(self, farewell: str, *, is_news: bool) -> None: ...

    async def pause(self, seconds: float) -> None:
        """Wait, unless or until a key is pressed. The key is left to be taken."""
        loop = asyncio.get_running_loop()
        until = loop.time() + seconds
        while not self.keys and (left := until - loop.time()) > 0:
            await self.wait(left)
