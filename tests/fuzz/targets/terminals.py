"""What terminals send, and what they are sent."""

import asyncio

from door.term.cells import Canvas, Picture
from door.term.charsets import Charset
from door.term.display import LARGEST_SIZE
from door.term.key_parser import KeyParser
from door.term.keyboard import Tap
from door.term.keys import Click, Key
from door.term.line import Keypad
from door.term.painter import Painter
from door.term.terminal import Terminal
from door.view.cells.page import top_line
from door.view.cells.palette import amber, selected
from door.view.frame import Banner
from tests.fuzz.targets.checks import Target, require_harmless, splittings, the_same
from tests.simulation.clock import SimulatedLoop
from tests.simulation.exchange import SilentLine
from tests.support.home_computers import Commodore

PAUSE = (b"\x1b", b"\xc3", b"~")  # After these, whatever is waiting for more gives up.
BUTTONS = {"R": (0, 2, 10, 3), "": (8, 3, 4, 1), "S": (12, 2, 10, 3)}


def keys(data):
    def parse(charset, pieces):
        parser = KeyParser(charset)
        found = [item for piece in pieces for item in parser.feed(piece)] + parser.give_up_waiting()
        # Whatever was left unfinished, the parser comes back to life.
        assert parser.feed(b"\0\0\0\0+")[-1] == "+"
        return found

    for charset in Charset:
        for item in the_same(parse(charset, pieces) for pieces in splittings(data)):
            if isinstance(item, str):
                assert isinstance(item, Key) or len(item) == 1
                require_harmless(item)
            elif isinstance(item, Click):
                assert min(item) >= -1


class Buttons:
    """A screen with something to click, part of which is covered."""

    def draw_frame(self, canvas):
        for key, area in BUTTONS.items():
            canvas.touchable(key, *area)

    def tell_frame(self, page):
        page.say("Roll or Save")

    def keypad(self):
        return Keypad(())


def terminal_on(line):
    terminal = Terminal(line, lambda: top_line(Banner(100)), lambda reason: None)
    terminal.show(Buttons())
    return terminal


def require_sound(terminal):
    """Whatever it has heard, it has a size that can be drawn at, and keys that are safe to show."""
    _, is_plain, columns, rows = terminal.display
    assert 20 <= columns <= LARGEST_SIZE[0] and 1 <= rows <= LARGEST_SIZE[1], terminal.display
    assert is_plain or (columns >= 39 and rows >= 22), terminal.display  # Plain text only scrolls.
    while key := terminal.take_key():
        require_harmless(key)
        if isinstance(key, Tap):
            left, top, width, height = BUTTONS[key]
            assert 0 <= key.click.x - left < width and 0 <= key.click.y - top < height


def first_keys_and_clicks(data):
    """From a terminal of unknown make, which its keys may show to be a Commodore or an Atari."""

    async def hear(pieces, is_behind_bbs):
        line = SilentLine()
        line.charset = Charset.CP437 if is_behind_bbs else None
        line.is_behind_bbs = line.is_charset_assumed = is_behind_bbs
        terminal = terminal_on(line)
        await terminal.identify()
        for piece in pieces:
            line.deliver(piece)
            await asyncio.sleep(2 * piece.endswith(PAUSE))
        require_sound(terminal)
        await terminal.close("")

    with asyncio.Runner(loop_factory=SimulatedLoop) as runner:
        for pieces in splittings(data):
            runner.run(hear(pieces, is_behind_bbs=False))
            runner.run(hear(pieces, is_behind_bbs=True))


def petscii_text(data):
    """Any text, painted over any other, looks as it would on a clear screen."""

    def painted(*texts):
        commodore, painter = Commodore(None), Painter(Charset.PETSCII, 39, 24)
        commodore.feed(painter.clear())
        for text in texts:
            canvas = Canvas(39, 24)
            canvas.write(len(text) % 40, 23, amber(text[::2]) + selected(text[1::2]))
            commodore.feed(painter.paint(Picture([]), canvas))
        assert not commodore.mishaps
        return commodore.screen.display

    first, _, second = data.decode(errors="ignore").partition("\n")
    assert painted(first, second) == painted(second)


KEYS = "a\r\n\x1b[A\x1bOB\x1b[6~\x1b[1;2R\x1b[<0;5;4M\x1b[M !#é骰".encode()
TARGETS = {
    "keys": Target(keys, [KEYS]),
    "first-keys": Target(first_keys_and_clicks, [KEYS, b"\xc1NN\x14\x91\r", b"\x9bAnn\x7e\x9b"]),
    "petscii-text": Target(petscii_text, ['Zoë "骰" ▀▄░ £\n┌─┐ {e\u0301} _'.encode()]),
}
