"""One HTTP request a connection: a file, a page, or the WebSocket that is the game."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from http import HTTPStatus
from ipaddress import ip_address

from websockets import Request, ServerProtocol

from door.errors import Refusal
from door.limits import Gate, is_listed
from door.lines.transport import streams
from door.lines.web import pages
from door.lines.web.line import WebLine
from door.settings import Settings
from door.term.line import Line

SOCKET_PATH = "/ws"
LARGEST_REQUEST_BYTES = 16 * 1024
LARGEST_MESSAGE_BYTES = 4096
REQUEST_SECONDS = 10
SENDING_SECONDS = 60
PIECE_BYTES = 16 * 1024

LivePage = Callable[[], Awaitable[tuple[str, str]]]
"""Gives a body and its content type."""


class Site:
    def __init__(
        self,
        settings: Settings,
        gate: Gate,
        live_pages: Mapping[str, LivePage],
        host_call: Callable[[Line], Awaitable[None]],
    ) -> None:
        self._settings = settings
        self._gate = gate
        self._live_pages = live_pages
        self._host_call = host_call

    async def answer(self, connection: socket.socket, address: str) -> None:
        async with streams(connection, LARGEST_REQUEST_BYTES) as (reader, writer):
            try:
                reply = await self._serve(reader, writer, address)
            except Refusal as refusal:
                reply = pages.refusal(str(refusal))
            if reply:
                await asyncio.wait_for(_send(writer, reply), SENDING_SECONDS)

    async def _serve(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: str
    ) -> bytes:
        protocol = ServerProtocol(max_size=LARGEST_MESSAGE_BYTES)
        try:
            async with asyncio.timeout(min(REQUEST_SECONDS, self._settings.login_seconds)):
                protocol.receive_data(await reader.readuntil(b"\r\n\r\n"))
        except (TimeoutError, asyncio.LimitOverrunError, asyncio.IncompleteReadError):
            return pages.refusal("The request was too slow or too long.", HTTPStatus.BAD_REQUEST)
        request = next(iter(protocol.events_received()), None)
        if not isinstance(request, Request) or request.method != "GET":
            return pages.refusal("Only GET is served here.", HTTPStatus.BAD_REQUEST)
        path = request.path.partition("?")[0]
        if path in pages.FILES:
            return pages.file(path)
        if path in self._live_pages:
            body, content_type = await self._live_pages[path]()
            return pages.response(HTTPStatus.OK, body.encode(), content_type).serialize()
        if path != SOCKET_PATH:
            return pages.refusal("There is no such page.", HTTPStatus.NOT_FOUND)
        if not self._is_from_our_page(request):
            reason = "That page may not open the game. Behind a proxy, set web_origins."
            return pages.refusal(reason, HTTPStatus.FORBIDDEN)
        caller = self._address_of(request, address)
        with self._gate.connection_from(caller) if caller != address else nullcontext():
            response = protocol.accept(request)
            protocol.send_response(response)
            if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
                return b"".join(protocol.data_to_send())
            line = WebLine(reader, writer, protocol)
            line.address = caller
            origins = request.headers.get_all("Origin")
            line.is_private = any(origin.startswith("https://") for origin in origins)
            await self._host_call(line)
        return b""

    def _is_from_our_page(self, request: Request) -> bool:
        """A browser always says which page is asking. Other programs need not."""
        hosts = [host.lower() for host in request.headers.get_all("Host")]
        allowed = [origin.rstrip("/") for origin in self._settings.web_origins]
        return all(
            origin in allowed or origin.lower().partition("://")[2] in hosts
            for origin in request.headers.get_all("Origin")
        )

    def _address_of(self, request: Request, peer: str) -> str:
        """Only a listed proxy is believed, and only in the part of the header that it wrote."""
        if not is_listed(peer, self._settings.web_proxies):
            return peer
        hops = ",".join(request.headers.get_all("X-Forwarded-For")).split(",")
        try:
            return str(ip_address(hops[-1].strip()))
        except ValueError:
            return peer


async def _send(writer: asyncio.StreamWriter, reply: bytes) -> None:
    """In pieces, so that a client who never reads is not kept a copy of a whole file."""
    writer.transport.set_write_buffer_limits(0)  # So that `drain` waits for the last byte.
    for start in range(0, len(reply), PIECE_BYTES):
        writer.write(reply[start : start + PIECE_BYTES])
        await writer.drain()
