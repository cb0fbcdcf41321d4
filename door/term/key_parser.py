"""Bytes to keys, however the bytes are split across reads.

An escape sequence is taken whole, so that no part of one is mistaken for typing. One that a key
sent gives a key, if only `Key.UNKNOWN`. One that the terminal volunteered gives none.
"""

import codecs
import re

from door.term.charsets import Charset
from door.term.keys import Click, CursorReport, Input, Key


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
    "\x04": Key.BACKSPACE,  # Some terminals send Ctrl-D for it.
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
# Synchronet turns a Commodore's letters into ASCII, and its cursor keys into codes of its own.
_TRANSLATED_COMMODORE = {
    **{code: key for code, key in _COMMODORE.items() if not (code.isascii() and code.isalpha())},
    "\x1e": Key.UP,
    "\n": Key.DOWN,
    "\x1d": Key.LEFT,
    "\x06": Key.RIGHT,
    "\x02": Key.HOME,
    "\x05": Key.REDRAW,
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


ESCAPE_SECONDS = 0.1
SEQUENCE_SECONDS = 1.0

_STRING = r"[\]P_^X][^\0-\x1f\x9c]*"  # OSC, DCS, APC, PM and SOS.
_SEQUENCE = re.compile(
    rf"""\x1b(?:
        \x1b?\[(?P<csi> M... | \[[A-E] | [0-9]{{1,2}}\$ | (?![M\[])[ -?]{{0,64}}[@-~] )
      | \x1b?O[0-9;]{{0,8}}(?P<ss3> [@-~] )
      | {_STRING} (?: [\a\x9c] | \x1b\\ | (?=[\0-\x1a\x1c-\x1f]|\x1b.) )
      | (?P<alt> [^\0-\x07\n-\x0c\x0e-\x1f\[O\]P_^X] )
    )""",
    re.DOTALL | re.VERBOSE,
)
_UNFINISHED = re.compile(
    rf"\x1b(?:\x1b?(?:\[(?:M.{{0,2}}|\[|[ -?]{{0,64}})|O[0-9;]{{0,8}})?|{_STRING}\x1b?)\Z",
    re.DOTALL,
)
_LEFT_CLICK = re.compile(r"<0;([0-9]+);([0-9]+)M")
_CURSOR_REPORT = re.compile(r"[0-9]+;([0-9]+)R")
# The rest of the mouse, answers to questions, and the brackets around a paste.
_NOT_A_KEY = re.compile(r"[<=>?].*|.+[Mcnty]|20[01]~")
_NUMBERED_KEY = re.compile(r"([0-9]+)(?:;[0-9]+)?[~$^@z]")
_LETTERED_KEY = re.compile(r"(?:[0-9]+(?:;[0-9]+)?)?([A-Za-z])")


_ELSE_CP437 = "CP437 where it is not UTF-8"


def _as_cp437(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp437"), error.end


codecs.register_error(_ELSE_CP437, _as_cp437)


class KeyParser:
    """A BBS that converts CP437 for a UTF-8 caller does not convert their typing: `hears_utf8`.

    Read as CP437, a UTF-8 letter begins with a piece of a box or a Greek letter, and goes on with
    accents or more boxes. Nobody types that.
    """

    def __init__(
        self, charset: Charset, *, hears_utf8: bool = False, is_translated: bool = False
    ) -> None:
        self._hears_utf8, self._is_translated = hears_utf8, is_translated
        self._held = ""
        self._after_return = False
        self._escape_given_up = False
        self.use(charset)

    def use(self, charset: Charset) -> None:
        self._codec = charset.value if charset.is_ansi else "latin-1"
        # Bytes that are not characters are kept for now, as they may be a click's position.
        self._decoder = codecs.getincrementaldecoder(self._codec)(errors="surrogateescape")
        self._is_mixed = self._hears_utf8 and charset is Charset.CP437
        if self._is_mixed:
            self._decoder = codecs.getincrementaldecoder("utf-8")(errors=_ELSE_CP437)
        self._special = SPECIAL_CHARACTERS[charset]
        if self._is_translated and charset is Charset.PETSCII:
            self._special = _TRANSLATED_COMMODORE

    @property
    def patience(self) -> float | None:
        """How soon to call `give_up_waiting`: only time tells Esc or Alt-P from a sequence."""
        held = self._held
        if self._is_mid_letter:
            return ESCAPE_SECONDS
        if not held or (held[:2] == "\x1b[" and held[-1] in "0123456789;"):
            return None  # No key ends like that, so the rest is on its way.
        return ESCAPE_SECONDS if len(held) <= 2 and held[-1] not in "[O" else SEQUENCE_SECONDS

    @property
    def _is_mid_letter(self) -> bool:
        return self._is_mixed and bool(self._decoder.getstate()[0])

    def give_up_waiting(self) -> list[Input]:
        if self._is_mid_letter:
            return self._parse(self._decoder.decode(b"", final=True))
        if self.patience is None:
            return []
        held, self._held, self._after_return = self._held, "", False
        self._escape_given_up = not held.strip("\x1b")
        return [Key.ESCAPE] * len(held) if self._escape_given_up else [Key.UNKNOWN]

    def feed(self, data: bytes) -> list[Input]:
        return self._parse(self._decoder.decode(data))

    def _parse(self, more: str) -> list[Input]:
        text, self._held = self._held + more, ""
        if self._escape_given_up and text.startswith("["):
            text = "\x1b" + text  # It was a sequence after all, on a slow line.
        self._escape_given_up = False
        found: list[Input] = []
        position = 0
        while position < len(text):
            char = text[position]
            if char == "\x1b" and (sequence := _SEQUENCE.match(text, position)):
                found += self._meaning(sequence)
                self._after_return |= sequence["alt"] == "\r"
                position = sequence.end()
                continue
            if char == "\x1b" and _UNFINISHED.match(text, position):
                self._hold(text[position:])
                break
            key = self._special.get(char, char if char.isprintable() else "")
            ends_enter = self._after_return and (char, key) == ("\n", Key.ENTER)
            self._after_return = char == "\r"
            if key and not ends_enter:
                found.append(key)
            position += 1
        return found

    def _hold(self, start: str) -> None:
        """A string may be of any length, and what it says does not matter."""
        is_long_string = len(start) > 4 and start[1] not in "\x1b[O"
        self._held = start[:3] + start[-1] if is_long_string else start

    def _meaning(self, sequence: re.Match[str]) -> list[Input]:
        if ending := sequence["ss3"]:
            return [SS3_LETTERS.get(ending, Key.UNKNOWN)]
        if not (body := sequence["csi"]):
            return [Key.UNKNOWN] if sequence["alt"] else []
        if body[0] == "M":  # The older way of reporting the mouse, a byte for each number.
            errors = "replace" if self._is_mixed else "surrogateescape"
            button, x, y = body[1:].encode(self._codec, errors)[:3]
            return [Click(x - 33, y - 33)] if button == 32 and min(x, y) > 32 else []
        if report := _CURSOR_REPORT.fullmatch(body):
            return [CursorReport(int(report[1]))]
        if click := _LEFT_CLICK.fullmatch(body):
            return [Click(int(click[1]) - 1, int(click[2]) - 1)]
        if _NOT_A_KEY.fullmatch(body):
            return []
        if numbered := _NUMBERED_KEY.fullmatch(body):
            return [CSI_NUMBERS.get(numbered[1], Key.UNKNOWN)]
        lettered = _LETTERED_KEY.fullmatch(body)
        return [CSI_LETTERS.get(lettered[1] if lettered else "", Key.UNKNOWN)]
