"""Any number of callers in one light process.

Callers record what arrives and when, and leave making sense of it until the run is over. Times
are on the wall clock, because the ledger's are.
"""

import os
import select
import socket
import struct
import time
from collections.abc import Callable, Iterable, Mapping
from io import FileIO
from itertools import cycle
from typing import Self

from telnetlib3.telopt import BINARY, DO, ECHO, IAC, IS, NAWS, SB, SE, SEND, SGA, TTYPE, WILL

from scripts.bench.screen import Screen

PATIENCE_SECONDS = 60
DIALLED_AT_ONCE = 100

Replies = Mapping[bytes, bytes]
"""What a terminal answers to each thing that a server may ask."""


def _negotiating(terminal_type: bytes, probed_column: int) -> Replies:
    size = IAC + SB + NAWS + struct.pack("!HH", 80, 25) + IAC + SE
    return {
        **{IAC + WILL + option: IAC + DO + option for option in (ECHO, SGA, BINARY)},
        **{IAC + DO + option: IAC + WILL + option for option in (SGA, BINARY, TTYPE)},
        IAC + DO + NAWS: IAC + WILL + NAWS + size,
        IAC + SB + TTYPE + SEND: IAC + SB + TTYPE + IS + terminal_type + IAC + SE,
        b"\x1b[6n": b"\x1b[1;%dR" % probed_column,
    }


CP437 = _negotiating(b"syncterm", 4)
UTF8 = _negotiating(b"xterm", 2)
SILENT: Replies = {}


class Caller:
    def __init__(self, line: socket.socket | FileIO, replies: Replies) -> None:
        self.line = line
        self.replies = replies
        self.chunks: list[bytes] = []
        self.arrivals: list[float] = []
        self.presses: list[float] = []
        self.encoding = "utf-8" if replies is UTF8 else "cp437"
        self._screen = Screen(self.encoding)
        self._chunks_shown = 0
        self.dialled_at = time.time()

    @property
    def screen(self) -> Screen:
        """Brought up to date only when it is looked at."""
        for chunk in self.chunks[self._chunks_shown :]:
            self._screen.feed(chunk)
        self._chunks_shown = len(self.chunks)
        return self._screen

    def press(self, keys: bytes) -> None:
        self.presses.append(time.time())
        os.write(self.line.fileno(), keys)

    def receive(self) -> None:
        if not (chunk := os.read(self.line.fileno(), 65536)):
            raise SystemExit(f"The server hung up, after sending {b''.join(self.chunks)[-200:]!r}")
        self.arrivals.append(time.time())
        self.chunks.append(chunk)
        if not self.presses:  # Negotiation is over by the first key.
            answers = [answer for asked, answer in self.replies.items() if asked in chunk]
            if answers:
                os.write(self.line.fileno(), b"".join(answers))


class Callers:
    def __init__(self, *ports: int) -> None:
        """Calls go to each of the ports in turn."""
        self._ports = cycle(ports)
        self._epoll = select.epoll()
        self._by_descriptor: dict[int, Caller] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for caller in list(self._by_descriptor.values()):
            self.hang_up(caller)
        self._epoll.close()

    def dial(self, replies: Replies) -> Caller:
        line = socket.socket()
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        caller = Caller(line, replies)
        line.connect(("127.0.0.1", next(self._ports)))
        line.setblocking(False)
        return self.add(caller)

    def add(self, caller: Caller) -> Caller:
        self._by_descriptor[caller.line.fileno()] = caller
        self._epoll.register(caller.line, select.EPOLLIN)
        return caller

    def dial_many(self, openings: list[bytes], prompt: str, ready: str) -> list[Caller]:
        """A caller for each opening, who types it at the prompt. Half are CP437, half UTF-8."""
        everybody, terminals = [], cycle((CP437, UTF8))
        for start in range(0, len(openings), DIALLED_AT_ONCE):
            batch = {
                self.dial(next(terminals)): keys
                for keys in openings[start : start + DIALLED_AT_ONCE]
            }
            self.wait_to_see(prompt, batch)
            for caller, keys in batch.items():
                caller.press(keys)
            self.wait_to_see(ready, batch)
            everybody += batch
        return everybody

    def hang_up(self, caller: Caller, *, resets: bool = False) -> None:
        if resets:
            assert isinstance(caller.line, socket.socket)
            caller.line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        del self._by_descriptor[caller.line.fileno()]
        caller.line.close()

    def listen(self, seconds: float) -> None:
        until = time.time() + seconds
        while (left := until - time.time()) > 0:
            self._receive(left)

    def wait_for_quiet(self, seconds: float) -> None:
        give_up = time.time() + PATIENCE_SECONDS
        while self._receive(seconds):
            if time.time() > give_up:
                raise SystemExit("Gave up waiting for the lines to go quiet.")

    def wait_for(self, condition: Callable[[], object], what: str) -> None:
        give_up = time.time() + PATIENCE_SECONDS
        while not condition():
            if time.time() > give_up:
                raise SystemExit(f"Gave up waiting for {what}.")
            self._receive(0.1)

    def wait_to_see(self, words: str, callers: Iterable[Caller]) -> None:
        for caller in callers:
            self.wait_for(lambda caller=caller: words in caller.screen.words, repr(words))

    def _receive(self, seconds: float) -> bool:
        # A few at a time, so that a round of banners does not hold up a key that is due.
        ready = self._epoll.poll(seconds, 64)
        for descriptor, _ in ready:
            self._by_descriptor[descriptor].receive()
        return bool(ready)
