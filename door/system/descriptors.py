"""Borrowing what belongs to somebody else: a terminal, pipes or a socket.

Each is made ready for the event loop, and is given back as it was found: never closed, and never
shut down.
"""

import asyncio
import os
import signal
import socket
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

STDIN, STDOUT = 0, 1


class Borrowed(NamedTuple):
    """Two things for the loop to watch, and how to use them without waiting."""

    source: int
    sink: int
    read: Callable[[int], bytes]
    write: Callable[[bytearray], int]


if sys.platform == "win32":
    from door.errors import DoorError
    from door.system import win32, windows_stdio

    OUTPUT_ENCODING = "utf-8"  # A pipe or a file would get the ANSI code page.
    RESIZE_POLL_SECONDS = 0.5
    NO_SERIAL_LINES = "Serial lines are not supported on Windows."

    def is_socket(handle: int) -> bool:
        try:
            win32.duplicate_socket(handle).close()
        except OSError:
            return False
        return True

    def is_terminal(descriptor: int) -> bool:
        with suppress(OSError):
            return win32.console_mode(descriptor) is not None
        return False

    def is_unicode_console() -> bool:
        """Whether standard output takes only text, which is written to it as UTF-8."""
        return is_terminal(STDOUT)

    def has_own_pty() -> bool:
        return False

    def unix_socket() -> socket.socket:
        raise OSError("Windows has no Unix sockets")

    @contextmanager
    def duplicate(handle: int) -> Iterator[socket.socket]:
        """Windows cannot tell if a socket was blocking. It is left so, as hosts expect."""
        ours = win32.duplicate_socket(handle)
        try:
            ours.setblocking(False)
            yield ours
        finally:
            with suppress(OSError), win32.duplicate_socket(handle) as theirs:
                theirs.setblocking(True)

    @contextmanager
    def of_socket(handle: int) -> Iterator[Borrowed]:
        with duplicate(handle) as ours, ours:
            yield Borrowed(ours.fileno(), ours.fileno(), ours.recv, ours.send)

    @contextmanager
    def of_stdio() -> Iterator[Borrowed]:
        with windows_stdio.as_socket() as ours:
            yield Borrowed(ours.fileno(), ours.fileno(), ours.recv, ours.send)

    def require_serial_lines() -> None:
        raise DoorError(NO_SERIAL_LINES)

    def of_serial_line(descriptor: int) -> AbstractContextManager[Borrowed]:
        raise DoorError(NO_SERIAL_LINES)

    def baud_of(descriptor: int) -> int:
        raise DoorError(NO_SERIAL_LINES)

    @contextmanager
    def on_resize(measure: Callable[[], None]) -> Iterator[None]:
        async def poll() -> None:
            while True:
                await asyncio.sleep(RESIZE_POLL_SECONDS)
                measure()

        polling = asyncio.create_task(poll())
        try:
            yield
        finally:
            polling.cancel()

else:
    import termios
    import tty

    OUTPUT_ENCODING = None  # The locale's.

    is_terminal = os.isatty

    def is_socket(handle: int) -> bool:
        try:
            return stat.S_ISSOCK(os.fstat(handle).st_mode)
        except (OSError, OverflowError):
            return False

    def is_unicode_console() -> bool:
        return False

    def has_own_pty() -> bool:
        """Made for this process or its launcher script, and not the BBS's own console."""
        return is_terminal(STDIN) and os.getsid(0) in (os.getpid(), os.getppid())

    def unix_socket() -> socket.socket:
        return socket.socket(socket.AF_UNIX)

    @contextmanager
    def duplicate(handle: int) -> Iterator[socket.socket]:
        """The copy is the borrower's to close."""
        with of_socket(handle):
            yield socket.socket(fileno=os.dup(handle))

    def of_socket(handle: int) -> AbstractContextManager[Borrowed]:
        return _of_descriptors(handle, handle)

    def of_stdio() -> AbstractContextManager[Borrowed]:
        return _of_descriptors(STDIN, STDOUT)

    def require_serial_lines() -> None:
        """Any terminal's descriptor will do for one."""

    def of_serial_line(descriptor: int) -> AbstractContextManager[Borrowed]:
        return _of_descriptors(descriptor, descriptor)

    def baud_of(descriptor: int) -> int:
        code = termios.tcgetattr(descriptor)[5]
        speeds = (name for name in dir(termios) if name[0] == "B" and name[1:].isdecimal())
        return next((int(name[1:]) for name in speeds if getattr(termios, name) == code), 0)

    @contextmanager
    def on_resize(measure: Callable[[], None]) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGWINCH, measure)
        try:
            yield
        finally:
            loop.remove_signal_handler(signal.SIGWINCH)

    @contextmanager
    def _of_descriptors(source: int, sink: int) -> Iterator[Borrowed]:
        with ExitStack() as give_back:
            for descriptor in (source, sink):
                give_back.callback(os.set_blocking, descriptor, os.get_blocking(descriptor))
                os.set_blocking(descriptor, False)
                with suppress(termios.error):  # Not a terminal, or one that has hung up already.
                    give_back.callback(_restore, descriptor, termios.tcgetattr(descriptor))
                    tty.setraw(descriptor, termios.TCSANOW)
            yield Borrowed(source, sink, partial(os.read, source), partial(os.write, sink))

    def _restore(descriptor: int, mode: list[Any]) -> None:
        with suppress(termios.error):  # There is nothing to restore once it has hung up.
            termios.tcsetattr(descriptor, termios.TCSANOW, mode)
