"""What is at each address: a file, a page, the session's cookie, or the game's WebSocket."""

import asyncio
import re
import socket
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from http import HTTPStatus
from ipaddress import ip_address
from typing import NamedTuple

from websockets import Request, ServerProtocol

from door.call.call import Call
from door.call.switchboard import Switchboard
from door.errors import Refusal
from door.limits import Gate, is_listed
from door.lines.transport import streams
from door.lines.web import messages, pages
from door.lines.web.line import Hello, PageLine, WebLine
from door.lines.web.messages import Reply, WebRequest, saying
from door.lines.web.visit import PageCall
from door.players import presence, sessions
from door.players.accounts import Accounts
from door.store.transaction import Transaction
from door.ui.login import visit_with_login

SOCKET_PATH, SESSION_PATH, HEALTH_PATH = "/ws", "/session", "/healthz"
COOKIE = "dicedoor"
LARGEST_REQUEST_BYTES = 16 * 1024
LARGEST_MESSAGE_BYTES = 4096
LONGEST_TAB_ID = 40
REQUEST_SECONDS = 10
SENDING_SECONDS = 60
PIECE_BYTES = 16 * 1024
# Relative, so that they hold under a proxy's prefix.
MOVED = {"/scores/": "../scores", "/index.html": "./"}
NO_SUCH_PAGE = saying(HTTPStatus.NOT_FOUND, "There is no such page.")
NOT_OUR_PAGE = saying(
    HTTPStatus.FORBIDDEN, "That page may not open the game. Behind a proxy, set web_origins."
)


class LivePage(NamedTuple):
    render: Callable[[Transaction, dict[str, str]], str | None]  # Given the address's query.
    content_type: str


class Site:
    def __init__(
        self,
        switchboard: Switchboard,
        gate: Gate,
        accounts: Accounts,
        live_pages: Mapping[str, LivePage],
    ) -> None:
        self._switchboard = switchboard
        self._store = switchboard.store
        self._settings = switchboard.store.settings
        self._gate = gate
        self._accounts = accounts
        self._live_pages = live_pages
        self._methods = {
            **dict.fromkeys([*pages.FILES, *live_pages, *MOVED, HEALTH_PATH], ("GET", "HEAD")),
            SOCKET_PATH: ("GET",),
            SESSION_PATH: ("POST", "DELETE"),
        }

    async def answer(self, connection: socket.socket, address: str) -> None:
        async with streams(connection, LARGEST_REQUEST_BYTES) as (reader, writer):
            try:
                reply = await self._serve(reader, writer, address)
            except Refusal as refusal:
                reply = messages.refusal(str(refusal))
            if reply:
                await asyncio.wait_for(_send(writer, reply), SENDING_SECONDS)

    async def _serve(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: str
    ) -> bytes:
        try:
            async with asyncio.timeout(min(REQUEST_SECONDS, self._settings.login_seconds)):
                request = await messages.read_request(reader)
        except (TimeoutError, ValueError):
            reason = "The request was malformed, too slow or too long."
            return messages.serialize(saying(HTTPStatus.BAD_REQUEST, reason))
        if reply := self._objection(request):
            return messages.serialize(reply, request)
        if request.path == SOCKET_PATH:
            return await self._play(request, reader, writer, address)
        reply = await (self._session if request.path == SESSION_PATH else self._page)(request)
        if reply.content_type == messages.HTML:
            reply = pages.with_preview(reply, self._own_address(request))
        return messages.serialize(reply, request)

    def _objection(self, request: WebRequest) -> Reply | None:
        if request.path not in self._methods:
            return NO_SUCH_PAGE
        methods = self._methods[request.path]
        allow = ("Allow", ", ".join((*methods, "OPTIONS")))
        if request.method == "OPTIONS":
            return Reply(HTTPStatus.NO_CONTENT, headers=(allow,))
        if request.method not in methods:
            return saying(HTTPStatus.METHOD_NOT_ALLOWED, "That method is not served here.", allow)
        if request.path in (SOCKET_PATH, SESSION_PATH) and not self._is_from_our_page(request):
            return NOT_OUR_PAGE
        return None

    async def _page(self, request: WebRequest) -> Reply:
        if request.path in pages.FILES:
            return pages.file(request.path)
        if request.path in MOVED:
            query = f"?{request.query_string}" * bool(request.query_string)
            location = ("Location", MOVED[request.path] + query)
            return saying(HTTPStatus.MOVED_PERMANENTLY, "Moved.", location)
        if request.path == HEALTH_PATH:
            await self._store.read_aside(presence.count)
            return saying(HTTPStatus.OK, "OK")
        render, content_type = self._live_pages[request.path]
        body = await self._store.read_aside(render, request.query)
        return NO_SUCH_PAGE if body is None else Reply(HTTPStatus.OK, body.encode(), content_type)

    async def _session(self, request: WebRequest) -> Reply:
        """POST trades a ticket for the cookie, and DELETE signs out."""
        origin, write = request.header("origin").lower(), self._store.write
        token, seconds = "", 0
        if request.method == "DELETE":
            await write(sessions.end, request.cookie(COOKIE), origin)
        elif claimed := await write(sessions.claim, request.body, origin):
            token, seconds = claimed, sessions.SESSION_SECONDS
        else:
            return saying(HTTPStatus.FORBIDDEN, "That ticket is used or out of date.")
        # With no Path, it is sent to this folder, whatever prefix a proxy has put on it.
        cookie = f"{COOKIE}={token}; Max-Age={seconds}; HttpOnly; SameSite=Strict"
        cookie += "; Secure" * origin.startswith("https://")
        headers = (("Set-Cookie", cookie), ("Cache-Control", "no-store"))
        return Reply(HTTPStatus.NO_CONTENT, headers=headers)

    async def _play(
        self,
        request: WebRequest,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        address: str,
    ) -> bytes:
        protocol = ServerProtocol(max_size=LARGEST_MESSAGE_BYTES)
        protocol.receive_data(request.head)
        handshake = next(iter(protocol.events_received()), None)
        if not isinstance(handshake, Request):
            return messages.serialize(saying(HTTPStatus.BAD_REQUEST, "That is no WebSocket."))
        caller = self._address_of(request, address)
        with self._gate.connection_from(caller) if caller != address else nullcontext():
            response = protocol.accept(handshake)
            protocol.send_response(response)
            if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
                return b"".join(protocol.data_to_send())
            line = (PageLine if "tab" in request.query else WebLine)(reader, writer, protocol)
            line.address = caller
            line.is_private = request.header("origin").startswith("https://")
            await self._host(line, request)
        return b""

    async def _host(self, line: WebLine, request: WebRequest) -> None:
        if not isinstance(line, PageLine):
            await Call(self._switchboard, line).run(partial(visit_with_login, self._accounts))
            return
        query = request.query
        line.is_dumb, line.has_keyboard = "plain" in query, "touch" not in query
        if size := re.fullmatch(r"([0-9]{1,3})x([0-9]{1,3})", query.get("size", "")):
            line.size = (int(size[1]), int(size[2]))
        line.hello = Hello(
            request.header("origin").lower(),
            request.cookie(COOKIE),
            query["tab"][:LONGEST_TAB_ID],
            is_returning="returning" in query,
            is_unasked="unasked" in query,
        )
        call = PageCall(self._switchboard, line, self._accounts)
        await call.run(lambda _: call.visit())

    def _is_from_our_page(self, request: WebRequest) -> bool:
        """A browser always says which page is asking. Other programs need not."""
        origin = request.header("origin")
        return (
            not origin
            or origin in [allowed.rstrip("/") for allowed in self._settings.web_origins]
            or origin.lower().partition("://")[2] == (request.header("host").lower() or None)
        )

    def _own_address(self, request: WebRequest) -> str:
        listed = self._settings.web_origins
        return listed[0].rstrip("/") if listed else f"http://{request.header('host')}"

    def _address_of(self, request: WebRequest, peer: str) -> str:
        """Only a listed proxy is believed, and only in the part of the header that it wrote."""
        if not is_listed(peer, self._settings.web_proxies):
            return peer
        try:
            return str(ip_address(request.header("x-forwarded-for").split(",")[-1].strip()))
        except ValueError:
            return peer


async def _send(writer: asyncio.StreamWriter, reply: bytes) -> None:
    """In pieces, so that a client who never reads is not kept a copy of a whole file."""
    writer.transport.set_write_buffer_limits(0)  # So that `drain` waits for the last byte.
    for start in range(0, len(reply), PIECE_BYTES):
        writer.write(reply[start : start + PIECE_BYTES])
        await writer.drain()
