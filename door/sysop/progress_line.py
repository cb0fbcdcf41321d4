"""One line on the sysop's terminal that says what a long command is doing."""

import os
import sys
import threading
import time
from contextlib import suppress

from door import progress

QUIET_SECONDS = 0.5  # Work that is over sooner shows nothing.
REDRAW_SECONDS = 0.1


class ProgressLine:
    """Drawn by a thread of its own, so it moves whichever other thread is busy."""

    def __init__(self) -> None:
        self._shown = ""
        self._drawing = threading.RLock()  # A signal's handler may come in while it is held.
        self._closed = threading.Event()
        self._closed.set()

    def open(self) -> None:
        if sys.stderr and sys.stderr.isatty():
            self._closed.clear()
            progress.when_idle.append(self._redraw)
            threading.Thread(target=self._keep_drawn, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._redraw()

    def say_stopped(self) -> None:
        if not self._closed.is_set():
            self.close()
            os.write(sys.stderr.fileno(), b"Stopped.\n")

    def _keep_drawn(self) -> None:
        while not self._closed.wait(REDRAW_SECONDS):
            self._redraw()

    def _redraw(self) -> None:
        with self._drawing, suppress(OSError):  # The terminal may have hung up.
            line = "" if self._closed.is_set() else _describe(progress.stages.copy())
            if line != self._shown:
                erasure = " " * len(f"{self._shown}^C")
                self._shown = line
                os.write(sys.stderr.fileno(), f"\r{erasure}\r{line}".encode())


LINE = ProgressLine()


def _describe(stages: list[progress.Stage]) -> str:
    if not stages or (seconds := time.monotonic() - stages[0].began_at) < QUIET_SECONDS:
        return ""
    stage = stages[-1]
    share = f" {min(1, stage.done / stage.total):.0%}" if stage.total else ""
    return f"{stage.words}...{share} ({seconds:.0f} s)"
