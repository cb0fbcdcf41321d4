"""A line over something inherited: a terminal, pipes or a socket."""

import asyncio
import os
from contextlib import AbstractContextManager, ExitStack, suppress

from door.system import descriptors
from door.system.descriptors import STDOUT, Borrowed
from door.term.charsets import Charset
from door.term.line import Line

READ_BYTES = 4096
FLUSH_SECONDS = 0.3


class DescriptorLine(Line):
    def __init__(self, borrowed: AbstractContextManager[Borrowed]) -> None:
        super().__init__()
        self._loop = asyncio.get_running_loop()
        self._unsent = bytearray()
        self._all_sent = asyncio.Event()
        self._give_back = ExitStack()
        self._borrowed = self._give_back.enter_context(borrowed)
        self._window = (0, 0)
        try:
            self._loop.add_reader(self._borrowed.source, self._read)
        except PermissionError:  # A file or /dev/null, which cannot be waited on.
            self._loop.call_soon(self._read_all)

    def write(self, data: bytes) -> None:
        was_behind = bool(self._unsent)
        self._unsent += data
        if not was_behind:
            self._send()
            if self._unsent:
                self._all_sent.clear()
                self._loop.add_writer(self._borrowed.sink, self._send)

    def is_behind(self) -> bool:
        return bool(self._unsent)

    async def close(self) -> None:
        with self._give_back:
            self._loop.remove_reader(self._borrowed.source)
            self._give_back.callback(self._loop.remove_writer, self._borrowed.sink)
            if self._unsent:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._all_sent.wait(), FLUSH_SECONDS)

    def follow_window(self) -> None:
        """Take the size from standard output, if that is a terminal, and whenever it is resized."""
        if descriptors.is_terminal(STDOUT):
            self._measure()
            self._give_back.enter_context(descriptors.on_resize(self._measure))

    def _measure(self) -> None:
        with suppress(OSError):
            columns, rows = os.get_terminal_size(STDOUT)
            if (columns or rows) and (columns, rows) != self._window:
                self._window = (columns, rows)
                self.describe(size=self._window)

    def _read(self) -> bool:
        """Says whether there may be more to come."""
        try:
            data = self._borrowed.read(READ_BYTES)
        except BlockingIOError:
            return True
        except OSError:
            data = b""
        if data and self.admit(len(data)):
            self.deliver(data)
            return True
        self._loop.remove_reader(self._borrowed.source)
        self.end()
        return False

    def _read_all(self) -> None:
        while self._read():
            pass

    def _send(self) -> None:
        try:
            del self._unsent[: self._borrowed.write(self._unsent)]
        except BlockingIOError:
            return
        except OSError:
            self._unsent.clear()
            self.end()
        if not self._unsent:
            self._loop.remove_writer(self._borrowed.sink)
            self._all_sent.set()


class ConsoleLine(DescriptorLine):
    """The terminal that the command was typed in."""

    kind = "console"

    def __init__(self) -> None:
        is_at_terminal = all(map(descriptors.is_terminal, (descriptors.STDIN, STDOUT)))
        super().__init__(descriptors.of_stdio())
        self.terminal_type = os.environ.get("TERM", "")
        self.is_dumb = not is_at_terminal
        if self.is_dumb or descriptors.is_unicode_console():
            self.charset = Charset.UTF8
        self.follow_window()
