"""Standard input and output as a socket, which is all that the loop can watch on Windows.

One thread carries each direction, between a console or pipes and the far end of a socket pair.
"""

import os
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from threading import Thread

from door.system import win32

assert sys.platform == "win32"

PIECE_BYTES = 4096
FLUSH_SECONDS = 0.5
RAW_KEYS = 0x200  # Keys come as escape sequences, with no echo, no editing and no Ctrl-C.
OBEYS_ESCAPES = 0x1 | 0x4


@contextmanager
def as_socket() -> Iterator[socket.socket]:
    ours, theirs = socket.socketpair()
    for end in (ours, theirs):
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for buffer in (socket.SO_SNDBUF, socket.SO_RCVBUF):  # So that a slow reader is noticed.
            end.setsockopt(socket.SOL_SOCKET, buffer, PIECE_BYTES)
    ours.setblocking(False)
    source, sink = _own_stdin(), sys.stdout.fileno()
    with ours, ExitStack() as give_back:
        read = partial(os.read, source, PIECE_BYTES)
        if (mode := win32.console_mode(source)) is not None:
            give_back.callback(win32.set_console_mode, source, mode)
            win32.set_console_mode(source, RAW_KEYS)
            read = partial(win32.read_console, source, PIECE_BYTES)
        if (mode := win32.console_mode(sink)) is not None:
            give_back.callback(win32.set_console_mode, sink, mode)
            win32.set_console_mode(sink, mode | OBEYS_ESCAPES)
        Thread(target=_carry_in, args=(read, theirs), daemon=True).start()
        writer = Thread(target=_carry_out, args=(theirs, sink), daemon=True)
        writer.start()
        try:
            yield ours
        finally:
            with suppress(OSError):
                ours.shutdown(socket.SHUT_WR)
            writer.join(FLUSH_SECONDS)


@cache
def _own_stdin() -> int:
    """A pending read holds up whoever else looks at standard input, as a library being loaded
    does. So they get NUL."""
    source = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return source


def _carry_in(read: Callable[[], bytes], theirs: socket.socket) -> None:
    with suppress(OSError):
        while data := read():
            theirs.sendall(data)
    _hang_up(theirs)


def _carry_out(theirs: socket.socket, sink: int) -> None:
    # To a console, this writes UTF-8 as text, and keeps back a character that is cut short.
    with suppress(OSError), open(sink, "wb", closefd=False) as output:
        while data := theirs.recv(16 * PIECE_BYTES):
            output.write(data)
            output.flush()
    _hang_up(theirs)


def _hang_up(theirs: socket.socket) -> None:
    with suppress(OSError):
        theirs.shutdown(socket.SHUT_WR)
