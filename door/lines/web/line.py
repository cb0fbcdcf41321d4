"""A WebSocket as a line: to any program that wants a terminal, or to the game's own page."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from door.lines.transport import FLUSH_SECONDS, TransportLine
from door.lines.web.connection import WebConnection
from door.term.charsets import Charset
from door.term.line import Keypad

PING_SECONDS = 25  # Proxies close a connection that stays silent for a minute.
HEARTBEAT_SECONDS = 4  # The page gives up on a line that has been silent for ten.
MOST_BEATS_UNANSWERED = 3

_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class WebLine(TransportLine):
    """Binary messages are the terminal; text ones carry buttons and sizes."""

    kind = "web"
    charset = Charset.UTF8
    is_charset_fixed = True
    has_keypad = True
    is_restarting = False
    _beat_seconds = PING_SECONDS

    def __init__(self, connection: WebConnection, socket: web.WebSocketResponse) -> None:
        super().__init__(connection.transport)
        connection.admit, self._socket = self.admit, socket
        self._keypad: Keypad | None = None
        self._outbox: deque[tuple[WSMsgType, bytes]] = deque()
        self._has_mail = asyncio.Event()
        self._beating = asyncio.get_running_loop().call_later(self._beat_seconds, self._beat)
        for work in (self._keep_sending(), self._keep_receiving()):
            self.after_close.callback(asyncio.create_task(work).cancel)

    def write(self, data: bytes) -> None:
        self._post(WSMsgType.BINARY, data)

    def tell(self, **news: object) -> None:
        self._post(WSMsgType.TEXT, _as_json(news).encode())

    def show_keypad(self, keypad: Keypad) -> None:
        if keypad != self._keypad:
            self._keypad = keypad
            self.tell(**keypad._asdict())

    async def close(self) -> None:
        self._beating.cancel()
        code = WSCloseCode.SERVICE_RESTART if self.is_restarting else WSCloseCode.OK
        with suppress(TimeoutError, OSError):
            async with asyncio.timeout(FLUSH_SECONDS):
                await self._send_all()
                await self._socket.close(code=code)
        await super().close()

    def _post(self, kind: WSMsgType, data: bytes) -> None:
        if not self._transport.is_closing():
            self._outbox.append((kind, data))
            self._has_mail.set()

    async def _send_all(self) -> None:
        while self._outbox:
            kind, data = self._outbox.popleft()
            await self._socket.send_frame(data, kind)

    async def _keep_sending(self) -> None:
        with suppress(OSError):
            while await self._has_mail.wait():
                self._has_mail.clear()
                await self._send_all()

    async def _keep_receiving(self) -> None:
        with suppress(OSError):
            async for message in self._socket:
                if message.type is WSMsgType.BINARY:
                    self.deliver(message.data)
                elif message.type is WSMsgType.TEXT:
                    self.take_text(message.data)
        self.end()

    def take_text(self, text: str) -> None:
        """Text that is none of our messages is keys."""
        match _parsed(text):
            case {"size": [int(columns), int(rows)]} if columns >= 0 and rows >= 0:
                self.describe(size=(columns, rows))
            case {"plain": bool(is_plain)}:
                self.is_dumb = is_plain
                self.describe()
            case _:
                self.deliver(text.encode())

    def _beat(self) -> None:
        self._beating = asyncio.get_running_loop().call_later(self._beat_seconds, self._beat)
        self._post(WSMsgType.PING, b"")


class PageLine(WebLine):
    """Every message, either way, is JSON."""

    was_cut = False
    on_message: Callable[[object], None]
    on_end: Callable[[str], None]
    _beat_seconds = HEARTBEAT_SECONDS
    _beats_unanswered = 0

    def admit(self, count: int) -> bool:
        self._beats_unanswered = 0
        return super().admit(count)

    def deliver(self, data: bytes) -> None:
        pass

    def take_text(self, text: str) -> None:
        self.on_message(_parsed(text))

    def end(self, reason: str = "") -> None:
        if not self._has_ended:
            self._has_ended, self.was_cut = True, not reason
            self.on_end(reason)

    def _beat(self) -> None:
        """A script cannot see pings, so it is sent an empty message too."""
        super()._beat()
        self.tell()
        self._beats_unanswered += 1
        if self._beats_unanswered > MOST_BEATS_UNANSWERED:
            self._transport.abort()


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
