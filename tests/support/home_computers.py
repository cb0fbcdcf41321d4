"""Callers on a Commodore 64 and an Atari, each with the interface of `Caller`.

Both draw on a pyte screen, with its colour names and glyphs that CP437 has, so that they can be
photographed like any other. Each notes in `mishaps` whatever would spoil the real screen.
"""

import re

from pyte.screens import Char

from tests.support.caller import TELNET_COMMAND, Caller

# Its sixteen colours as the nearest of ANSI's: a name, and whether it is bright.
COLOURS = {
    0x90: ("black", False),
    0x05: ("white", True),
    0x1C: ("red", False),
    0x9F: ("cyan", True),
    0x9C: ("magenta", False),
    0x1E: ("green", False),
    0x1F: ("blue", False),
    0x9E: ("brown", True),
    0x81: ("brown", False),
    0x95: ("brown", False),
    0x96: ("red", True),
    0x97: ("black", True),
    0x98: ("black", True),
    0x99: ("green", True),
    0x9A: ("blue", True),
    0x9B: ("white", False),
}
GRAPHICS = dict(
    zip(
        bytes.fromhex("5c a1 a2 a4 a6 ab ac ad ae b0 b1 b2 b3 ba bc bd c0 db dd"),
        "£▌▄_▒├■└┐┌┴┬┤√°┘─┼│",
        strict=True,
    )
)
REVERSED_BLOCKS = {"▄": "▀", "▌": "▐", "▒": "▒"}
STEPS = {0x11: (0, 1), 0x91: (0, -1), 0x1D: (1, 0), 0x9D: (-1, 0)}
ARROWS = re.compile(r"\x1b\[([A-D])")


class HomeComputer(Caller):
    SIZE = (40, 25)
    ARROW_KEYS = ""  # Up, down, right and left.

    def __init__(self, send, *, size=None):
        super().__init__(send, charset="latin-1", answers_probe=False, size=size or self.SIZE)
        self.mishaps = []

    def feed(self, data):
        self.has_ended = not data
        self.raw += data
        for byte in TELNET_COMMAND.sub(b"", data):
            self.obey(byte)
        self._changed.set()

    def press(self, keys):
        """Takes keys as `Caller` does, and sends this keyboard's codes for them."""
        keys = ARROWS.sub(lambda arrow: self.ARROW_KEYS["ABCD".index(arrow[1])], keys)
        self.send(bytes(map(self.code_for, keys)))

    def clear(self):
        self.screen.reset()
        self.mishaps.clear()

    def put(self, char):
        cursor = self.screen.cursor
        self.screen.buffer[cursor.y][cursor.x] = char
        cursor.x += 1
        if cursor.x == self.screen.columns:
            self.mishaps.append("wrote in the last column")
            self.new_line()

    def new_line(self):
        self.screen.carriage_return()
        self.screen.index()

    def rub_out(self):
        self.screen.cursor_back()
        self.screen.delete_characters(1)


class Commodore(HomeComputer):
    ARROW_KEYS = "\x91\x11\x1d\x9d"

    def __init__(self, send, **options):
        super().__init__(send, **options)
        self.colour, self.is_reversed, self.is_lower_case = COLOURS[0x9A], False, False

    def code_for(self, key):
        if key.isascii() and key.isalpha():
            return ord(key.upper()) + 0x80 * key.isupper()
        return {"\b": 0x14, "\x7f": 0x14, "\x1b": 0x03, "\t": 0x85, "_": 0xA4}.get(key, ord(key))

    def obey(self, byte):
        cursor = self.screen.cursor
        if byte in COLOURS:
            self.colour = COLOURS[byte]
        elif byte in STEPS:
            x, y = cursor.x + STEPS[byte][0], cursor.y + STEPS[byte][1]
            if 0 <= x < self.screen.columns and 0 <= y < self.screen.lines:
                cursor.x, cursor.y = x, y
            else:
                self.mishaps.append("stepped off the screen")
        elif byte in (0x12, 0x92):
            self.is_reversed = byte == 0x12
        elif byte in (0x0E, 0x8E):
            self.is_lower_case = byte == 0x0E
        elif byte == 0x0D:
            self.is_reversed = False
            self.new_line()
        elif byte == 0x13:
            cursor.x = cursor.y = 0
        elif byte == 0x93:
            self.clear()
        elif byte == 0x14:
            self.rub_out()
        elif byte & 0x7F >= 0x20:
            self.put(self._char(self._glyph(byte)))
        elif byte != 0x07:
            self.mishaps.append(f"unknown control {byte:02X}")

    def _glyph(self, byte):
        if byte == 0x22:
            self.mishaps.append("entered quote mode")
        if 0x41 <= byte <= 0x5A:
            return chr(byte).lower() if self.is_lower_case else chr(byte)
        if 0xC1 <= byte <= 0xDA and self.is_lower_case:
            return chr(byte - 0x80)
        if byte in GRAPHICS or byte <= 0x5E:
            return GRAPHICS.get(byte, chr(byte))
        self.mishaps.append(f"unknown glyph {byte:02X}")
        return "\ufffd"

    def _char(self, glyph):
        """A reversed space stays a space, as it does between the words of a highlighted row."""
        name, is_bright = self.colour
        if self.is_reversed and glyph == " " and is_bright:
            return Char("█", name, "black", True)  # ANSI has no bright backgrounds.
        if self.is_reversed and glyph not in REVERSED_BLOCKS:
            return Char(glyph, "black", name)
        return Char(REVERSED_BLOCKS[glyph] if self.is_reversed else glyph, name, "black", is_bright)


class Atari(HomeComputer):
    SIZE = (40, 24)
    ARROW_KEYS = "\x1c\x1d\x1f\x1e"

    def code_for(self, key):
        return {"\r": 0x9B, "\b": 0x7E, "\x7f": 0x7E, "\t": 0x7F}.get(key, ord(key))

    def obey(self, byte):
        if byte == 0x9B:
            self.new_line()
        elif byte == 0x7D:
            self.clear()
        elif byte == 0x7E:
            self.rub_out()
        elif 0x20 <= byte <= 0x7C and byte not in b"`{":
            self.put(Char(chr(byte)))
        elif byte != 0xFD:
            self.mishaps.append(f"unknown code {byte:02X}")
