"""A line over one of asyncio's socket transports."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress

from door.term.line import Line

MOST_OUTPUT_WAITING = 64 * 1024
FLUSH_SECONDS = 0.3
READ_BYTES = 4096


class TransportLine(Line):
    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__()
        self._transport = transport
        self._has_unread_input = False
        self.after_close = ExitStack()

    def write(self, data: bytes) -> None:
        if data and not self._transport.is_closing():
            self._transport.write(data)

    def is_behind(self) -> bool:
        return self._transport.get_write_buffer_size() > 0

    def admit(self, count: int) -> bool:
        # Views wait for a slow line, but a protocol's answers to the caller's requests do not.
        if self._transport.get_write_buffer_size() > MOST_OUTPUT_WAITING:
            self._transport.abort()
            self.end()
        if not (is_admitted := super().admit(count)):
            self._transport.pause_reading()
            self._has_unread_input = True
        return is_admitted

    async def close(self) -> None:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(FLUSH_SECONDS):
                    # Closing on unread input is a reset, which must not overtake the farewell.
                    while self.is_behind() or self._has_unread_input:
                        await asyncio.sleep(0.02)
        finally:
            _drop(self._transport)
            self.after_close.close()


@asynccontextmanager
async def streams(
    connection: socket.socket, limit: int
) -> AsyncIterator[tuple[asyncio.StreamReader, asyncio.StreamWriter]]:
    reader, writer = await asyncio.open_connection(sock=connection, limit=limit)
    try:
        yield reader, writer
    finally:
        _drop(writer.transport)


class StreamLine(TransportLine):
    """For a protocol that has read its greeting from a stream, and now has only keys to read."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        assert isinstance(writer.transport, asyncio.Transport)
        super().__init__(writer.transport)
        self.after_close.callback(asyncio.create_task(self._pump(reader)).cancel)

    async def _pump(self, reader: asyncio.StreamReader) -> None:
        with suppress(OSError):
            while (data := await reader.read(READ_BYTES)) and self.admit(len(data)):
                self.deliver(data)
        self.end()


def _drop(transport: asyncio.WriteTransport) -> None:
    transport.abort()  # `close` would hold the buffer for a peer that never reads.
    # The transport holds two of its own bound methods, a cycle that only a full garbage collection
    # frees. Python 3.11 has no public call to release them. If they are renamed, this does nothing.
    for method in ("_read_ready_cb", "_write_ready"):
        vars(transport).pop(method, None)
