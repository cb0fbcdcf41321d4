"""Telling the other processes to look at the broadcasts now, not at their next poll.

A ring is one byte of loopback UDP and carries no data, so a lost or forged one is harmless.
"""

import asyncio
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress

LOOPBACK = "127.0.0.1"
RINGS_READ_AT_ONCE = 64


class Doorbell:
    def __init__(self, on_ring: Callable[[], None]) -> None:
        self._on_ring = on_ring
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._socket.bind((LOOPBACK, 0))
        self.port: int = self._socket.getsockname()[1]
        asyncio.get_running_loop().add_reader(self._socket, self._hear)

    def ring(self, ports: Iterable[int]) -> None:
        for port in ports:
            if port != self.port:
                with suppress(OSError):
                    self._socket.sendto(b"!", (LOOPBACK, port))

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self._socket)
        self._socket.close()

    def _hear(self) -> None:
        with suppress(OSError):
            for _ in range(RINGS_READ_AT_ONCE):
                self._socket.recv(1)
        self._on_ring()
