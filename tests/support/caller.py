"""A person at a terminal: pyte for the screen, and any byte stream for the line."""

import asyncio
import codecs
import re
import sys

import pyte

PATIENCE_SECONDS = 90 if sys.platform == "win32" else 20  # Wine starts a process slowly.
PASSWORD = "open sesame"
IAC, SB, SE, WILL, DO = b"\xff", b"\xfa", b"\xf0", b"\xfb", b"\xfd"
TTYPE, NAWS = b"\x18", b"\x1f"
RLOGIN_STATUS = b"\0\1"
TELNET_COMMAND = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].)", re.DOTALL)


def window_size(columns, rows):
    size = (columns.to_bytes(2) + rows.to_bytes(2)).replace(IAC, IAC + IAC)
    return IAC + WILL + NAWS + IAC + SB + NAWS + size + IAC + SE


def terminal_type(name):
    return IAC + WILL + TTYPE + IAC + SB + TTYPE + b"\0" + name.encode() + IAC + SE


class Caller:
    """Create one, then `feed` it what arrives, or have it `follow` a stream."""

    def __init__(self, send, *, charset="cp437", answers_probe=True, size=(80, 25)):
        self.send = send
        self.charset = charset
        self.raw = b""
        self.has_ended = False
        self.screen = pyte.Screen(*size)
        if answers_probe:
            self.screen.write_process_input = lambda reply: self.send(reply.encode())
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder(charset)("replace")
        self._changed = asyncio.Event()
        self.hang_up = lambda: None

    def feed(self, data):
        """No data means that the line has ended."""
        self.has_ended = not data
        self.raw += data
        self._stream.feed(self._decoder.decode(TELNET_COMMAND.sub(b"", data).lstrip(RLOGIN_STATUS)))
        self._changed.set()

    def follow(self, reader):
        async def pump():
            try:
                while data := await reader.read(65536):
                    self.feed(data)
            except OSError:
                pass
            self.feed(b"")

        self.pump = asyncio.create_task(pump())
        return self

    @property
    def rows(self):
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join([buffer[y][x].data for x in columns]) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.rows)

    def press(self, keys):
        self.send(keys.encode(self.charset))

    def click(self, x, y):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def until(self, condition, what="a condition", patience=PATIENCE_SECONDS):
        try:
            async with asyncio.timeout(patience):
                while not (result := condition()):
                    assert not self.has_ended, f"Hung up on, waiting for {what}:\n{self.text}"
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"Never saw {what}:\n{self.text}") from None
        return result

    async def sees(self, pattern, patience=PATIENCE_SECONDS):
        return await self.until(lambda: re.search(pattern, self.text), repr(pattern), patience)

    async def loses_sight_of(self, pattern):
        await self.until(lambda: not re.search(pattern, self.text), f"the last of {pattern!r}")

    async def does(self, keys, pattern):
        self.press(keys)
        return await self.sees(pattern)

    async def is_let_go(self, pattern=""):
        await self.until(lambda: self.has_ended, "the line end")
        assert re.search(pattern, self.text), self.text

    def number(self, label):
        """The last number shown after this label."""
        return int(re.findall(rf"{label} +(\d+)", self.text)[-1])

    def find(self, text):
        """The column and row at which some text begins."""
        return next((row.index(text), y) for y, row in enumerate(self.rows) if text in row)

    async def sign_up(self, handle, *, animation=False):
        await self.sees("Handle:")
        await self.does(f"{handle}\r{PASSWORD}\r{PASSWORD}\r", "Who's on")
        return self if animation else await self.stop_animation()

    async def stop_animation(self):
        await self.does("oa", "Animation:? +off")
        self.press("q")
        await self.until(lambda: self.text.rfind("Who's on") > self.text.rfind("Animation"))
        return self

    async def log_in(self, handle, pattern="Who's on"):
        await self.sees("Handle:")
        await self.does(f"{handle}\r{PASSWORD}\r", pattern)
        return self

    async def has_groan(self, current, saved, turns):
        gap = r"\b[^\0]*?"
        await self.sees(
            rf"Current Points +{current}{gap}Hi-Score Points +{saved}{gap}Turns Left +{turns}\b"
        )
