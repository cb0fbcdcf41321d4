"""What stands between a caller's socket and asyncssh, to keep the limits that asyncssh does not.

asyncssh reads all that it is sent and queues all that it answers, and `run_server` keeps the
socket's transport to itself. But `listen` will serve over a tunnel: it asks the tunnel to
`create_server`, with a function that makes a connection for bytes to be fed to. So we pass for a
tunnel, and keep that function.
"""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, cast

import asyncssh

from door.limits import Allowance
from door.lines.transport import MOST_OUTPUT_WAITING
from door.term.line import FLOODED, INPUT_BURST_BYTES, Line

# Every key press costs a packet's worth of framing, so the wire is allowed more than the keys.
WIRE_ALLOWANCE = (16 * INPUT_BURST_BYTES, 8)

_ConnectionFactory = Callable[[str, int], asyncssh.SSHServerConnection]  # Given a host and a port.


class Wire(asyncio.Protocol):
    def __init__(self, ssh: asyncssh.SSHServerConnection, address: str) -> None:
        self.ssh = ssh
        self.address = address
        self.arrival: asyncio.Future[Line | None] = asyncio.Future()  # None: they never got in.
        self._line: Line | None = None
        self._input = Allowance(*WIRE_ALLOWANCE)
        ssh.set_extra_info(wire=self)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.ssh.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self.unsent() > MOST_OUTPUT_WAITING:
            self.ssh.abort()
        elif self._input.spend(len(data)):
            self.ssh.data_received(data)
        elif self._line:
            self._transport.pause_reading()
            self._line.end(FLOODED)
        else:
            self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, FLOODED)

    def eof_received(self) -> None:
        self.ssh.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self.ssh.connection_lost(exc)

    def unsent(self) -> int:
        return self._transport.get_write_buffer_size()

    def arrive(self, line: Line | None) -> None:
        if not self.arrival.done():
            self._line = line
            self.arrival.set_result(line)


class Tunnel:
    """Serves SSH on sockets that were accepted elsewhere, each over a `Wire`."""

    def __init__(self, options: asyncssh.SSHServerConnectionOptions) -> None:
        listening = asyncssh.listen(tunnel=cast(Any, self), options=options)
        self._listening = asyncio.ensure_future(listening)

    async def create_server(self, factory: _ConnectionFactory, host: str, port: int) -> None:
        """asyncssh calls this."""
        self._new_connection = factory

    async def connect(self, accepted: socket.socket, address: str) -> Wire:
        await asyncio.shield(self._listening)
        _, wire = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: Wire(self._new_connection("", 0), address), accepted
        )
        return wire


def under(ssh: asyncssh.SSHServerConnection) -> Wire:
    return cast(Wire, ssh.get_extra_info("wire"))
