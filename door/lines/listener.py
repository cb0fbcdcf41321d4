"""Accepting connections, within the server's limits, for any of the ways in."""

import asyncio
import errno
import logging
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from door.errors import DoorError, Refusal
from door.limits import Gate
from door.lines import proxy
from door.reasons import Reason
from door.system import keepalive, open_files

BACKLOG = 1024
UNREAD_BYTES = 16 * 1024
# Left to itself, the kernel holds megabytes for a caller who has stopped reading.
SEND_BUFFER_BYTES = 32 * 1024
# Calls under way open files as they go (code, art, tables, the log), so the last few are theirs.
FILES_KEPT_FROM_CALLERS = 64
FILES_KEPT_FROM_THE_REFUSED = 32
MOST_LINGERING = 32
LINGER_SECONDS = 2
OUT_OF_FILES_PAUSE_SECONDS = 0.2

log = logging.getLogger(__name__)


class Way(NamedTuple):
    """How to see a connection through, given its address; and how to turn one away."""

    answer: Callable[[socket.socket, str], Awaitable[None]]
    refusal: Callable[[str], bytes] = lambda reason: f"{reason}\r\n".encode()


def bind(host: str, port: int, flag: str) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )[0]
        return socket.create_server(
            (str(address[0]), port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", 0)
        if number == errno.EADDRINUSE:
            cause = f"it is already in use. Stop what has it, or choose another {flag}"
        elif number == errno.EACCES and port < 1024:
            cause = f"ports below 1024 need privileges. Choose a higher {flag}"
        elif number == errno.EACCES:
            cause = f"the system keeps that port from this user. Choose another {flag}"
        else:
            cause = "that is not an address of this machine. Check --host"
        raise DoorError(f"Cannot listen on {host} port {port}: {cause}.") from error


class Listener:
    def __init__(
        self,
        listening: socket.socket,
        gate: Gate,
        way: Way,
        sends_header: Callable[[str], bool] = lambda address: False,
    ) -> None:
        listening.setblocking(False)
        self._socket = listening
        self._gate = gate
        self._way = way
        self._sends_header = sends_header
        self._loop = asyncio.get_running_loop()
        self._connections: set[asyncio.Task[None]] = set()
        self._is_out_of_files = False
        self._lingering = 0
        self._resume()

    def stop_accepting(self) -> None:
        self._loop.remove_reader(self._socket)
        self._socket.close()

    def _resume(self) -> None:
        if self._socket.fileno() >= 0:
            self._loop.add_reader(self._socket, self._accept)

    def _accept(self) -> None:
        try:
            connection, peer = self._socket.accept()
        except (BlockingIOError, ConnectionError):
            return
        except OSError as error:
            if not self._is_out_of_files:
                log.error("Cannot take calls for now: %s", error.strerror)
            self._is_out_of_files = True
            self._loop.remove_reader(self._socket)
            self._loop.call_later(OUT_OF_FILES_PAUSE_SECONDS, self._resume)
            return
        self._is_out_of_files = False
        task = asyncio.create_task(self._see_through(connection, peer[0].removeprefix("::ffff:")))
        self._connections.add(task)
        task.add_done_callback(self._connections.discard)

    async def _see_through(self, connection: socket.socket, address: str) -> None:
        connection.setblocking(False)
        try:
            if open_files.left_after(connection.fileno()) < FILES_KEPT_FROM_CALLERS:
                raise Refusal(Reason.BUSY)
            with self._gate.connection():
                address = await self._caller_at(connection, address)
                with self._gate.connection_from(address):
                    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
                    keepalive.turn_on(connection)
                    await self._way.answer(connection, address)
        except Refusal as refusal:
            with connection, suppress(OSError):
                connection.send(self._way.refusal(str(refusal)))
                await self._linger(connection)
        except OSError:
            connection.close()  # The caller reset it before it could be set up.

    async def _caller_at(self, connection: socket.socket, peer: str) -> str:
        if not self._sends_header(peer):
            return peer
        try:
            return await proxy.caller_behind(connection) or peer
        except Refusal as refusal:
            log.info("From %s: %s", peer, refusal)
            raise

    async def _linger(self, connection: socket.socket) -> None:
        """Let the caller hang up first: input to a closed socket brings a reset, not the reason."""
        has_room = open_files.left_after(connection.fileno()) >= FILES_KEPT_FROM_THE_REFUSED
        if not has_room or self._lingering >= MOST_LINGERING:
            connection.recv(UNREAD_BYTES)
            return
        connection.shutdown(socket.SHUT_WR)
        self._lingering += 1
        try:
            async with asyncio.timeout(LINGER_SECONDS):
                unread = UNREAD_BYTES
                while unread and (data := await self._loop.sock_recv(connection, unread)):
                    unread -= len(data)
        finally:
            self._lingering -= 1
