"""The event loop, and being told to stop it."""

import asyncio
import signal
import sys
from collections.abc import Callable

if sys.platform == "win32":
    import selectors
    from contextlib import suppress

    class _SelectingLoop(asyncio.SelectorEventLoop):
        """The usual loop would tie a BBS's socket to this process for good, and the next door on
        that call could not use it. Nor can it watch a socket without reading from it."""

        def __init__(self) -> None:
            self.selector = selectors.SelectSelector()
            super().__init__(self.selector)
            self._wake()

        def _wake(self) -> None:
            """A signal cannot interrupt `select` here, so it is heard only when the loop wakes."""
            self.call_later(0.5, self._wake)

    def new() -> asyncio.AbstractEventLoop:
        return _SelectingLoop()

    def sockets_watched() -> int:
        loop = asyncio.get_running_loop()
        return len(loop.selector.get_map()) if isinstance(loop, _SelectingLoop) else 0

    def on_stop_signal(action: Callable[[], object], *, respect_nohup: bool = False) -> None:
        loop = asyncio.get_running_loop()

        def hear(*_: object) -> None:
            with suppress(RuntimeError):  # It has stopped already.
                loop.call_soon_threadsafe(action)

        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, hear)

else:
    new = asyncio.new_event_loop

    def on_stop_signal(action: Callable[[], object], *, respect_nohup: bool = False) -> None:
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGINT, action)
        loop.add_signal_handler(signal.SIGTERM, action)
        if not (respect_nohup and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN):
            loop.add_signal_handler(signal.SIGHUP, action)
