"""A stretch of network between a browser and the server, which a test can break."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    def __init__(self, target):
        self.target = target
        self.is_up = True
        self._pumps = set()
        self._writers = []

    @classmethod
    @asynccontextmanager
    async def to(cls, server, **listening):
        relay = cls(server.port_for("web"))
        listener = await asyncio.start_server(relay._carry, "127.0.0.1", 0, **listening)
        relay.port = listener.sockets[0].getsockname()[1]
        try:
            yield relay
        finally:
            listener.close()
            relay.cut()

    def go_silent(self):
        """Neither end is told. New connections are dropped, until `is_up` is set again."""
        self.is_up = False
        for pump in self._pumps:
            pump.cancel()

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _carry(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError):
            if self.is_up:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
                self._writers.append(far_writer)
                for ends in ((reader, far_writer), (far_reader, writer)):
                    self._pumps.add(asyncio.create_task(_pump(*ends)))
                return
        writer.transport.abort()


async def _pump(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
