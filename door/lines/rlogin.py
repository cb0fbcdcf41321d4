"""RLogin, as BBS leagues use it: a board's secret, `[TAG]alias`, and a terminal field.

That field may name a game, and describe the caller: `xtrn=GAME;cols=40;chars=UTF-8;user=5;since=9`.
"""

import asyncio
import re
import socket
from contextlib import suppress
from typing import NamedTuple

from door.errors import Refusal
from door.lines.transport import StreamLine
from door.term.charsets import Charset
from door.term.description import Description

FIELDS = 3
LONGEST_FIELD = 256
ACCEPTED = b"\0"
SEND_WINDOW_SIZES = b"\x80"  # As urgent data: RFC 1282.
WINDOW_MARK = b"\xff\xffss"
WINDOW_RECORD_BYTES = 12


class Greeting(NamedTuple):
    secret: str
    user: str
    terminal: str

    @property
    def terminal_type(self) -> str:
        return re.split("[/;]", self.terminal)[0]

    @property
    def game(self) -> str:
        return self.terminal_type.lower().removeprefix("xtrn=").strip()

    @property
    def details(self) -> dict[str, str]:
        return dict(re.findall(r";([a-z]+)=([A-Za-z0-9-]{1,20})", self.terminal))

    @property
    def is_from_goldmine(self) -> bool:
        """ENiGMA½'s own gateway, which has no field for the secret, and puts it before the tag."""
        return not self.user.startswith("[")


def refusal(reason: str) -> bytes:
    """The call is accepted first: a gateway shows its caller nothing of one that is refused."""
    return ACCEPTED + Charset.CP437.bytes_of(f"{reason}\r\n")


async def refuse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, reason: str) -> None:
    """A board wipes the screen when the line closes, so its caller is given time to read."""
    line = StreamLine(reader, writer)
    line.write(refusal(reason))
    await line.let_read(reason)
    await line.close()


async def read_greeting(reader: asyncio.StreamReader) -> Greeting:
    """The reader's own limit bounds each field."""
    try:
        if await reader.readexactly(1) == b"\0":
            fields = [await reader.readuntil(b"\0") for _ in range(FIELDS)]
            return Greeting(*(field[:-1].decode("cp437") for field in fields))
    except (asyncio.IncompleteReadError, asyncio.LimitOverrunError):
        pass
    raise Refusal("This port is for RLogin from a league's boards.")


class WindowFilter:
    """Takes out the window-size records that some clients send, however they are split."""

    def __init__(self) -> None:
        self.size: tuple[int, int] | None = None  # Columns and rows, from the latest.
        self._held = b""

    def feed(self, data: bytes) -> bytes:
        keys, data = b"", self._held + data
        while (start := data.find(WINDOW_MARK[0])) >= 0:
            keys, data = keys + data[:start], data[start:]
            if not WINDOW_MARK.startswith(data[: len(WINDOW_MARK)]):
                data = data[1:]
            elif len(data) >= WINDOW_RECORD_BYTES:
                self.size = (int.from_bytes(data[6:8]), int.from_bytes(data[4:6]))
                data = data[WINDOW_RECORD_BYTES:]
            else:
                self._held = data
                return keys
        self._held = b""
        return keys + data


class RloginLine(StreamLine):
    kind = "rlogin"
    charset = Charset.CP437
    is_charset_assumed = is_charset_doubted = is_behind_bbs = True
    obeys_interrupt = False

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, greeting: Greeting
    ) -> None:
        super().__init__(reader, writer)
        self._filter = WindowFilter()
        self.terminal_type = greeting.terminal_type
        self.may_outlive_caller = greeting.is_from_goldmine
        described = Description.of(greeting.details)
        self.size = (described.columns, described.rows)
        described.show_on(self)
        self.write(ACCEPTED)

    def deliver(self, data: bytes) -> None:
        keys = self._filter.feed(data)
        if self._filter.size not in (None, self.size):
            self.describe(size=self._filter.size)
        super().deliver(keys)


def ask_for_window_sizes(connection: socket.socket) -> None:
    """A client that does not listen for urgent data never sees this."""
    with suppress(OSError):
        connection.send(SEND_WINDOW_SIZES, socket.MSG_OOB)
