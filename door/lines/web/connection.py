"""Handing a connection that the listener has accepted to aiohttp, within the server's limits.

A connection carries one request, so that a browser's idle ones do not count against its address.
"""

import asyncio
import logging
import socket
from collections.abc import Callable
from hashlib import sha256

from aiohttp import ETag, hdrs, web
from aiohttp.typedefs import Handler

from door.call.call import BROKEN
from door.errors import DoorError, Refusal
from door.limits import Allowance
from door.log import UNLESS_RECENT
from door.settings import Settings

LARGEST_REQUEST_BYTES = 32 * 1024
REQUEST_SECONDS = 10
SENDING_SECONDS = 60
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Server": "dicedoor",
}

log = logging.getLogger(__name__)
# aiohttp would log every piece of rubbish that a scanner sends. `_answer` logs our own failures.
_silent_log = logging.Logger(__name__, logging.CRITICAL)


def refusal(reason: str) -> bytes:
    head = "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 30\r\nConnection: close\r\n"
    return f"{head}Content-Type: text/plain; charset=utf-8\r\n\r\n{reason}\n".encode()


class WebConnection(asyncio.Protocol):
    """It stands between the socket and aiohttp, which limits neither bytes nor time."""

    transport: asyncio.Transport

    def __init__(self, handler: asyncio.Protocol, address: str) -> None:
        self._handler, self.address = handler, address
        self.admit: Callable[[int], bool] = self._admit_to_the_request
        self.is_lost = asyncio.Event()
        self._request = Allowance(LARGEST_REQUEST_BYTES, SENDING_SECONDS)
        self._deadline: asyncio.TimerHandle | None = None

    @staticmethod
    def of(request: web.Request) -> "WebConnection":
        if request.transport is None:
            raise ConnectionResetError
        connection = request.transport.get_protocol()
        assert isinstance(connection, WebConnection)
        return connection

    def allow(self, seconds: float | None) -> None:
        """Drop the connection after that long, silently: a browser could misread any answer."""
        if self._deadline:
            self._deadline.cancel()
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(seconds, self.transport.abort) if seconds else None

    def _admit_to_the_request(self, count: int) -> bool:
        if not (is_admitted := self._request.spend(count)):
            self.transport.abort()
        return is_admitted

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport
        self._handler.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self.admit(len(data)):
            self._handler.data_received(data)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self.allow(None)
        self.is_lost.set()
        self._handler.connection_lost(error)


class WebServer:
    def __init__(self, application: web.Application, settings: Settings) -> None:
        self._runner = web.AppRunner(application, access_log=None, logger=_silent_log)
        self._starting = asyncio.create_task(self._runner.setup())
        self._patience = min(REQUEST_SECONDS, settings.login_seconds)

    async def answer(self, accepted: socket.socket, address: str) -> None:
        await self._starting
        assert self._runner.server
        connection = WebConnection(self._runner.server(), address)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: connection, accepted)
        connection.allow(self._patience)
        try:
            await connection.is_lost.wait()
        finally:
            connection.transport.abort()


async def _answer(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Run the handler, and turn any failure into a response."""
    try:
        return await handler(request)
    except web.HTTPMethodNotAllowed as error:
        allow = {"Allow": ", ".join([*sorted(error.allowed_methods), hdrs.METH_OPTIONS])}
        status = web.HTTPNoContent if request.method == hdrs.METH_OPTIONS else error
        return web.Response(status=status.status_code, headers=allow)
    except web.HTTPException as error:
        return web.Response(status=error.status, text=error.text, headers=_location(error))
    except DoorError as error:
        words = f"{error if isinstance(error, Refusal) else BROKEN}\n"
        status_code = web.HTTPServiceUnavailable.status_code
        return web.Response(status=status_code, text=words, headers={"Retry-After": "30"})
    except ConnectionError:
        raise
    except Exception:
        log.exception("A web request failed", extra=UNLESS_RECENT)
        return web.Response(status=web.HTTPInternalServerError.status_code, text=f"{BROKEN}\n")


def _location(error: web.HTTPException) -> dict[str, str]:
    return {"Location": error.headers["Location"]} if "Location" in error.headers else {}


@web.middleware
async def as_any_server(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.method != hdrs.METH_POST:  # A form has the request's own time to arrive in.
        WebConnection.of(request).allow(SENDING_SECONDS)
    reply = await _answer(request, handler)
    if not isinstance(reply, web.Response):
        return reply
    reply.force_close()
    for name, value in HEADERS.items():
        reply.headers.setdefault(name, value)
    if reply.status == web.HTTPOk.status_code and isinstance(reply.body, bytes):
        tag = sha256(reply.body).hexdigest()[:20]
        reply.etag, reply.headers["Vary"] = ETag(tag, is_weak=True), "Accept-Encoding"
        if any(known.value == tag for known in request.if_none_match or ()):
            reply.set_status(web.HTTPNotModified.status_code)
            reply.body = None
        elif reply.content_type != "image/png":
            reply.enable_compression()
    return reply
