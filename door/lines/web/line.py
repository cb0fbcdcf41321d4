"""A browser's WebSocket. Binary messages are the terminal; text ones carry buttons and sizes."""

import asyncio
import json
import re

from websockets import Frame, Opcode, ServerProtocol, State

from door.lines.transport import StreamLine
from door.term.charsets import Charset
from door.term.line import Keypad

PING_SECONDS = 25  # Proxies close a connection that stays silent for a minute.
_SIZE = re.compile(rb'{"size":\[([0-9]{1,3}),([0-9]{1,3})\]}')


class WebLine(StreamLine):
    kind = "web"
    charset = Charset.UTF8
    has_keypad = True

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
        if keypad != self._keypad and self._protocol.state is State.OPEN:
            self._keypad = keypad
            self._protocol.send_text(json.dumps(keypad._asdict()).encode())
            self._flush()

    def deliver(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for frame in self._protocol.events_received():
            if isinstance(frame, Frame) and frame.opcode in (
                Opcode.TEXT,
                Opcode.BINARY,
                Opcode.CONT,
            ):
                self._take(bytes(frame.data), is_text=frame.opcode is Opcode.TEXT)
        self._flush()
        if self._protocol.state is not State.OPEN:
            self.end()

    async def close(self) -> None:
        self._pinging.cancel()
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(1000)
            self._flush()
        await super().close()

    def _take(self, message: bytes, *, is_text: bool) -> None:
        if is_text and (size := _SIZE.fullmatch(message)):
            self.describe(size=(int(size[1]), int(size[2])))
        else:
            super().deliver(message)

    def _ping(self) -> None:
        self._pinging = asyncio.get_running_loop().call_later(PING_SECONDS, self._ping)
        if self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._flush()

    def _flush(self) -> None:
        super().write(b"".join(self._protocol.data_to_send()))
