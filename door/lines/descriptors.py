"""A line over descriptors that belong to somebody else: a terminal, pipes or a socket.

They are given back as they were found, and are never closed or shut down.
"""

import asyncio
import os
import signal
import termios
import tty
from contextlib import ExitStack, suppress
from typing import Any

from door.term.line import Line

STDIN, STDOUT = 0, 1
READ_BYTES = 4096
FLUSH_SECONDS = 0.3


class DescriptorLine(Line):
    def __init__(self, source: int, sink: int) -> None:
        super().__init__()
        self._source, self._sink = source, sink
        self._loop = asyncio.get_running_loop()
        self._unsent = bytearray()
        self._all_sent = asyncio.Event()
        self._give_back = ExitStack()
        for descriptor in (source, sink):
            self._borrow(descriptor)
        try:
            self._loop.add_reader(source, self._read)
        except PermissionError:  # A file or /dev/null, which cannot be waited on.
            self._loop.call_soon(self._read_all)

    def write(self, data: bytes) -> None:
        was_behind = bool(self._unsent)
        self._unsent += data
        if not was_behind:
            self._send()
            if self._unsent:
                self._all_sent.clear()
                self._loop.add_writer(self._sink, self._send)

    def is_behind(self) -> bool:
        return bool(self._unsent)

    async def close(self) -> None:
        with self._give_back:
            self._loop.remove_reader(self._source)
            self._give_back.callback(self._loop.remove_writer, self._sink)
            if self._unsent:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._all_sent.wait(), FLUSH_SECONDS)

    def follow_window(self) -> None:
        """Take the size from the terminal now, if it has one, and whenever it is resized."""
        if os.isatty(self._sink):
            self._measure()
            self._loop.add_signal_handler(signal.SIGWINCH, self._measure)
            self._give_back.callback(self._loop.remove_signal_handler, signal.SIGWINCH)

    def _measure(self) -> None:
        with suppress(OSError):
            columns, rows = os.get_terminal_size(self._sink)
            if columns or rows:
                self.describe(size=(columns, rows))

    def _borrow(self, descriptor: int) -> None:
        self._give_back.callback(os.set_blocking, descriptor, os.get_blocking(descriptor))
        os.set_blocking(descriptor, False)
        with suppress(termios.error):  # Not a terminal, or one that has hung up already.
            self._give_back.callback(_restore, descriptor, termios.tcgetattr(descriptor))
            tty.setraw(descriptor, termios.TCSANOW)

    def _read(self) -> bool:
        """Says whether there may be more to come."""
        try:
            data = os.read(self._source, READ_BYTES)
        except BlockingIOError:
            return True
        except OSError:
            data = b""
        if data and self.admit(len(data)):
            self.deliver(data)
            return True
        self._loop.remove_reader(self._source)
        self.end()
        return False

    def _read_all(self) -> None:
        while self._read():
            pass

    def _send(self) -> None:
        try:
            del self._unsent[: os.write(self._sink, self._unsent)]
        except BlockingIOError:
            return
        except OSError:
            self._unsent.clear()
            self.end()
        if not self._unsent:
            self._loop.remove_writer(self._sink)
            self._all_sent.set()


def _restore(descriptor: int, mode: list[Any]) -> None:
    with suppress(termios.error):  # There is nothing to restore once it has hung up.
        termios.tcsetattr(descriptor, termios.TCSANOW, mode)
