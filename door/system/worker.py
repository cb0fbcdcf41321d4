"""A second process for a server's long sums. It is started when first needed, and has no state."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

NICENESS = 5  # So that with one core to share, the callers' keys come first.

T = TypeVar("T")


class Worker:
    def __init__(self, is_needed: Callable[[], bool]) -> None:
        self._is_needed = is_needed
        self._pool: ProcessPoolExecutor | None = None

    async def __call__(self, work: Callable[..., T], /, *args: object) -> T:
        if self._is_needed():
            spawning = multiprocessing.get_context(
                "spawn"
            )  # A fork would inherit callers' sockets.
            self._pool = pool = self._pool or ProcessPoolExecutor(1, spawning, _settle_in)
            try:
                return await asyncio.wrap_future(pool.submit(work, *args))
            except (BrokenProcessPool, OSError):  # It was killed, or could not start.
                if self._pool is pool:
                    self.close()
        return await asyncio.to_thread(work, *args)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends it.
    if sys.platform != "win32":
        os.nice(NICENESS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
