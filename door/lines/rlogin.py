"""RLogin, as BBS leagues use it: a board's secret, `[TAG]alias`, and perhaps a game to go to."""

import asyncio
from typing import NamedTuple

from door.errors import Refusal
from door.lines.transport import StreamLine
from door.term.charsets import Charset

FIELDS = 3
LONGEST_FIELD = 256
ACCEPTED, REFUSED = b"\0", b"\1"
WINDOW_MARK = b"\xff\xffss"
WINDOW_RECORD_BYTES = 12


class Greeting(NamedTuple):
    secret: str
    user: str
    terminal: str

    @property
    def game(self) -> str:
        return self.terminal.lower().partition("/")[0].removeprefix("xtrn=").strip()


def refusal(reason: str) -> bytes:
    return REFUSED + Charset.CP437.bytes_of(f"{reason}\r\n")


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

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        super().__init__(reader, writer)
        self._filter = WindowFilter()
        self.write(ACCEPTED)

    def deliver(self, data: bytes) -> None:
        keys = self._filter.feed(data)
        if self._filter.size not in (None, self.size):
            self.describe(size=self._filter.size)
        super().deliver(keys)
