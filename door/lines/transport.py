"""A line over one of asyncio's socket transports."""

import asyncio
from contextlib import ExitStack, suppress

from door.term.line import Line

MOST_OUTPUT_WAITING = 64 * 1024
FLUSH_SECONDS = 0.3


class TransportLine(Line):
    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__()
        self._transport = transport
        self.after_close = ExitStack()

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():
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
        return is_admitted

    async def close(self) -> None:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(FLUSH_SECONDS):
                    while self.is_behind():
                        await asyncio.sleep(0.02)
        finally:
            self._transport.abort()  # `close` would hold the buffer for a peer that never reads.
            self.after_close.close()
