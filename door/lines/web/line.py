"""A browser's WebSocket. Binary messages are the terminal; text ones carry buttons and sizes."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from websockets import CloseCode, Frame, Opcode, ServerProtocol, State

from door.lines.transport import StreamLine
from door.term.charsets import Charset
from door.term.line import Keypad

PING_SECONDS = 25  # Proxies close a connection that stays silent for a minute.
HEARTBEAT_SECONDS = 4  # The page gives up on a line that has been silent for ten.
MOST_BEATS_UNANSWERED = 3
_DATA_FRAMES = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class WebLine(StreamLine):
    kind = "web"
    charset = Charset.UTF8
    is_charset_fixed = True
    has_keypad = True
    is_restarting = False
    _ping_seconds = PING_SECONDS

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, protocol: ServerProtocol
    ) -> None:
        super().__init__(reader, writer)
        self._protocol = protocol
        self._keypad: Keypad | None = None
        self._ping()

    def write(self, data: bytes) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_binary(data)
            self._flush()

    def show_keypad(self, keypad: Keypad) -> None:
        if keypad != self._keypad:
            self._keypad, question = keypad, keypad.question
            self.tell(**keypad._asdict() | {"question": question and question._asdict()})

    def tell(self, **news: object) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(json.dumps(news).encode())
            self._flush()

    def deliver(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for frame in self._protocol.events_received():
            if isinstance(frame, Frame) and frame.opcode in _DATA_FRAMES:
                self._take(frame)
        self._flush()
        if self._protocol.state is not State.OPEN:
            self.end()

    async def close(self) -> None:
        self._pinging.cancel()
        if self._protocol.state is State.OPEN:
            code = CloseCode.SERVICE_RESTART if self.is_restarting else CloseCode.NORMAL_CLOSURE
            self._protocol.send_close(code)
            self._flush()
        await super().close()

    def _take(self, frame: Frame) -> None:
        """Text that is none of our messages is keys, as all text was in release 1.0."""
        data, message = bytes(frame.data), None
        if frame.opcode is Opcode.TEXT:
            with suppress(ValueError, RecursionError):
                message = json.loads(data)
        match message:
            case {"size": [int(columns), int(rows)]} if columns >= 0 and rows >= 0:
                self.describe(size=(columns, rows))
            case {"plain": bool(is_plain)}:
                self.is_dumb = is_plain
                self.describe()
            case _:
                super().deliver(data)

    def _ping(self) -> None:
        self._pinging = asyncio.get_running_loop().call_later(self._ping_seconds, self._ping)
        if self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._flush()

    def _flush(self) -> None:
        super().write(b"".join(self._protocol.data_to_send()))


class Hello(NamedTuple):
    """What the game's own page says as it calls."""

    origin: str
    cookie: str
    tab: str
    is_returning: bool  # After a reload or a cut, to the screen that it was on.
    is_unasked: bool  # By itself, with nobody having pressed anything.


class PageLine(WebLine):
    """To our own page, which is sent more kinds of text message than other programs expect."""

    hello: Hello
    was_cut = False
    _ping_seconds = HEARTBEAT_SECONDS
    _beats_unanswered = 0

    def deliver(self, data: bytes) -> None:
        self._beats_unanswered = 0
        super().deliver(data)

    def end(self, reason: str = "") -> None:
        self.was_cut |= not (reason or self._has_ended)
        super().end(reason)

    def _ping(self) -> None:
        """A script cannot see pings, so it is sent an empty message too."""
        super()._ping()
        self.tell()
        self._beats_unanswered += 1
        if self._beats_unanswered > MOST_BEATS_UNANSWERED:
            self._transport.abort()
