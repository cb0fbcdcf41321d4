"""What each byte and each escape sequence means, on the keyboards that call."""

from door.term.charsets import Charset
from door.term.keys import Key


def _by_ending(endings: dict[Key, str]) -> dict[str, str]:
    return {ending: key for key, listed in endings.items() for ending in listed.split()}


# Small letters are rxvt's, with Shift or Ctrl.
_CURSOR_KEYS = _by_ending(
    {Key.UP: "A a", Key.DOWN: "B b", Key.RIGHT: "C c", Key.LEFT: "D d", Key.HOME: "H", Key.END: "F"}
)
# After ESC [. These three are SyncTERM's.
CSI_LETTERS = _CURSOR_KEYS | _by_ending({Key.END: "K", Key.PAGE_UP: "V", Key.PAGE_DOWN: "U"})
# After ESC [, and before ~ or rxvt's $, ^ and @. The large ones are Sun's, before z.
CSI_NUMBERS = _by_ending(
    {
        Key.HOME: "1 7 214",
        Key.END: "4 8 220",
        Key.PAGE_UP: "5 216",
        Key.PAGE_DOWN: "6 222",
        Key.BACKSPACE: "3",
    }
)
# After ESC O, where the keypad is too when a BBS has left it in application mode.
SS3_LETTERS = (
    _CURSOR_KEYS
    | dict(zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True))
    | {"M": Key.ENTER, "I": Key.TAB}
)

_ASCII: dict[str, str] = {
    **{chr(code): Key.UNKNOWN for code in range(1, 0x20)},
    "\x11": "",  # XON and XOFF come from the terminal, not from its keys.
    "\x13": "",
    "\r": Key.ENTER,
    "\n": Key.ENTER,
    "\b": Key.BACKSPACE,
    "\x7f": Key.BACKSPACE,
    "\t": Key.TAB,
    "\x03": Key.INTERRUPT,
    "\x0c": Key.REDRAW,
    "\x15": Key.ERASE_LINE,
    "\x19": Key.NEXT_DISPLAY,
    "\x1b": Key.ESCAPE,
    "\u3000": " ",  # The space bar, under a Chinese or Japanese input method.
}
_COMMODORE = {
    **_ASCII,
    **{chr(code): Key.UNKNOWN for code in range(0x80, 0x100)},
    **{chr(code): chr(code).swapcase() for code in (*range(0x41, 0x5B), *range(0x61, 0x7B))},
    **{chr(code): chr(code - 0x80) for code in range(0xC1, 0xDB)},
    "\x03": Key.ESCAPE,  # RUN/STOP
    "_": Key.ESCAPE,  # The left arrow, which is where other keyboards have Esc.
    "\x14": Key.BACKSPACE,
    "\x8d": Key.ENTER,
    "\x91": Key.UP,
    "\x11": Key.DOWN,
    "\x9d": Key.LEFT,
    "\x1d": Key.RIGHT,
    "\x13": Key.HOME,
    "\x93": Key.REDRAW,  # CLR
    "\x85": Key.TAB,  # F1
    "\x87": Key.PAGE_UP,  # F5
    "\x88": Key.PAGE_DOWN,  # F7
    "\\": "£",
    "\xa0": " ",
    "\xa4": "_",
}
_ATARI = {
    **_ASCII,
    **{chr(code): Key.UNKNOWN for code in range(0x80, 0x100)},
    **{chr(code): chr(code - 0x80) for code in range(0xA0, 0xFB)},  # Typed in inverse video.
    "\x9b": Key.ENTER,
    "\x7e": Key.BACKSPACE,
    "\xfe": Key.BACKSPACE,
    "\x7f": Key.TAB,
    "\x7d": Key.REDRAW,  # CLEAR
    "\x9c": Key.ERASE_LINE,
    "\x1c": Key.UP,
    "\x1d": Key.DOWN,
    "\x1e": Key.LEFT,
    "\x1f": Key.RIGHT,
}
# Each set's characters that do not simply stand for themselves. "" stands for nothing.
SPECIAL_CHARACTERS = {
    Charset.CP437: _ASCII,
    Charset.UTF8: _ASCII,
    Charset.PETSCII: _COMMODORE,
    Charset.ATASCII: _ATARI,
}
