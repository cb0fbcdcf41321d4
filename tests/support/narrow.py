"""A View of the tests' own, shown by a real Terminal over a real socket."""

import asyncio
import socket
from contextlib import asynccontextmanager

from door.lines import telnet
from door.term.cells import BRIGHT, BROWN, GREY, TopLine, lettering, style
from door.term.line import Keypad
from door.term.terminal import Terminal
from tests.support.caller import Caller

PLAIN, GOLD, MARKED = style(GREY), style(BROWN | BRIGHT), style(GREY | BRIGHT, BROWN)


def banner(words):
    return TopLine(words, lambda columns: lettering(((f"{words} in {columns}", GOLD),)))


class Corners:
    """Says how large it is, marks its last cell, and adds whatever `extra` draws."""

    def __init__(self, extra=lambda canvas: None):
        self.extra = extra

    def draw_frame(self, canvas):
        canvas.write(0, 1, ((f"Size {canvas.columns}x{canvas.rows}", PLAIN),))
        canvas.write(canvas.columns - 1, canvas.rows - 1, (("#cut off", PLAIN),))
        self.extra(canvas)

    def tell_frame(self, page):
        page.say(f"Width {page.columns}")
        page.say("word " * 40)

    def keypad(self):
        return Keypad(())


@asynccontextmanager
async def showing(view, first=b"", kind=Caller, *, baud=0, **options):
    near, far = socket.socketpair()
    reader, writer = await asyncio.open_connection(sock=far)
    writer.write(first)
    caller = kind(writer.write, **options).follow(reader)
    line = await telnet.answer(near)
    line.baud, line.is_paced = baud, bool(baud)
    caller.banner = banner("Jackpot")
    terminal = Terminal(line, lambda: caller.banner, lambda reason: None)
    await terminal.identify()
    terminal.show(view)
    try:
        yield caller, terminal
    finally:
        await terminal.close("Goodbye")
        await caller.is_let_go()
        writer.close()
