"""What kind of terminal is calling, and so how to draw on it."""

from typing import NamedTuple

from door.term import ansi
from door.term.charsets import Charset
from door.term.keys import Key
from door.term.line import Line

# One character to a UTF-8 terminal and three to a CP437 one. Then: "where is your cursor?"
PROBE = "\r▄\x1b[6n".encode()
WIDTH_PROBE = b"\x1b[255C\x1b[6n"
ROLL_CALL = b"\x1b[6n"
BY_PROBED_COLUMN = {2: Charset.UTF8, 4: Charset.CP437}

_TERMINAL_TYPES = {
    Charset.PETSCII: ("petscii", "petascii", "commodore", "cbm", "c64", "c128", "ccgms", "cgterm"),
    Charset.ATASCII: ("atascii",),  # "atari" is the ST, which is a VT52.
    Charset.CP437: (
        "cp437",
        "syncterm",
        "ansi",
        "pcansi",
        "pc-ansi",
        "cterm",
        "netrunner",
        "qodem",
    ),
}
_DUMB_TERMINALS = ("dumb", "tty", "glasstty")

_COMMODORE_DEL, _COMMODORE_CAPITALS = 0x14, range(0xC1, 0xDB)
_ATARI_RETURN, _ATARI_BACKSPACE = 0x9B, 0x7E
_UTF8_CONTINUATIONS = range(0x80, 0xC0)
_ESCAPE = 0x1B


def by_terminal_type(terminal_type: str) -> Charset:
    for charset, names in _TERMINAL_TYPES.items():
        if terminal_type.lower().startswith(names):
            return charset
    return Charset.UTF8 if terminal_type else Charset.CP437


def is_dumb(line: Line) -> bool:
    return line.is_dumb or (line.terminal_type or "").lower().startswith(_DUMB_TERMINALS)


class FirstKeys:
    """Listens for a key that only a Commodore or an Atari would send, until it hears otherwise."""

    def __init__(self, *, only_one: bool) -> None:
        self.charset: Charset | None = None
        self.is_listening = True
        # A Commodore's capital is also how a UTF-8 letter begins. What follows will tell.
        self.held = b""
        self._only_one = only_one
        self._is_first_key = self._is_first_line = True

    def feed(self, data: bytes) -> bytes:
        """Returns the bytes that can be read as keys now."""
        data, self.held = self.held + data, b""
        for index, byte in enumerate(data):
            if not self.is_listening:
                break
            if byte in _COMMODORE_CAPITALS and self._is_first_line:
                if index + 1 == len(data):
                    self.held = data[index:]
                    return data[:index]
                self._conclude(None if data[index + 1] in _UTF8_CONTINUATIONS else Charset.PETSCII)
            elif byte in (_ATARI_RETURN, _ATARI_BACKSPACE) and self._is_first_key:
                self._conclude(Charset.ATASCII)
                return data[index + 1 :]  # Pressed at a screen that could not be read.
            elif byte:
                self._hear(byte)
        return data

    def give_up_waiting(self) -> bytes:
        held, self.held = self.held, b""
        if held:
            self._conclude(Charset.PETSCII)
        return held

    def _hear(self, byte: int) -> None:
        if byte == _COMMODORE_DEL:
            self._conclude(Charset.PETSCII)
        elif byte == _ATARI_RETURN and self._is_first_line:
            self._conclude(Charset.ATASCII)
        elif byte == _ESCAPE or byte > 0x7F or self._only_one:
            self._conclude(None)
        self._is_first_key = False
        self._is_first_line &= byte not in b"\r\n"

    def _conclude(self, charset: Charset | None) -> None:
        self.charset, self.is_listening = charset, False


# How to draw on a terminal: what it has told us, what we found out, and what its caller chose.


# Each of these is a terminal's own columns and rows.
SMALLEST_FULL_SCREEN = (40, 22)
USUAL_SIZE = (80, 24)
LARGEST_SIZE = (160, 60)
HOME_COMPUTER_SIZE = (40, 24)
NARROWEST_PLAIN = 21
_COMMODORE_KEYS: dict[str, str] = {
    Key.ENTER: "Return",
    Key.ESCAPE: "Run/Stop",
    Key.TAB: "F1",
    Key.BACKSPACE: "Del",
    Key.PAGE_UP: "F5",
    Key.PAGE_DOWN: "F7",
    Key.REDRAW: "Clr",
}


class Display(NamedTuple):
    charset: Charset
    is_plain: bool
    columns: int  # That may be written to.
    rows: int

    @property
    def name(self) -> str:
        return "plain text" if self.is_plain and self.charset.is_ansi else self.charset.upper()

    def name_of(self, key: str) -> str:
        """As it is on this terminal's keyboard."""
        return _COMMODORE_KEYS.get(key, key) if self.charset is Charset.PETSCII else key

    @property
    def is_too_small(self) -> bool:
        """For the full screen."""
        columns, rows = SMALLEST_FULL_SCREEN
        return self.columns < columns - 1 or self.rows < rows


class Preference(NamedTuple):
    """What a caller has asked for. None leaves it to the door."""

    charset: Charset | None = None
    is_plain: bool | None = None
    is_remembered: bool = False  # From an earlier call, perhaps made with another terminal.


class Findings(NamedTuple):
    """What the terminal has given away during this call."""

    probed: Charset | None = None
    has_answered: bool = False  # An escape code, as no Commodore or Atari does.
    by_keys: Charset | None = None


def decide(line: Line, findings: Findings, preference: Preference) -> Display:
    charset = _charset(line, findings, preference)
    is_plain = preference.is_plain
    if is_plain is None:
        # A BBS marks a Commodore as having no ANSI, which is true but beside the point.
        is_plain = charset.is_ansi and (is_dumb(line) or is_unknown(line, findings, preference))
    display = Display(charset, is_plain or charset is Charset.ATASCII, *_usable(line, charset))
    return display._replace(is_plain=True) if display.is_too_small else display


def is_unknown(line: Line, findings: Findings, preference: Preference) -> bool:
    """Whether there is no sign yet that escape codes would be understood."""
    return not (line.charset or line.terminal_type or findings.has_answered or preference.charset)


def next_choice(line: Line, findings: Findings, shown: Display) -> Preference:
    """The door's own guess, then each of the other displays that might be right, and round."""
    guess = decide(line, findings, Preference()).charset
    first = guess if guess.is_ansi else Charset.CP437
    second = Charset.UTF8 if first is Charset.CP437 else Charset.CP437
    choices = [Preference(), Preference(first, False), Preference(second, False)]
    choices.append(Preference(first, True))
    if not _is_surely_ansi(line, findings):
        choices += [Preference(Charset.PETSCII, False), Preference(Charset.ATASCII)]
    by_display: dict[Display, Preference] = {}
    for choice in choices:
        by_display.setdefault(decide(line, findings, choice), choice)
    displays = list(by_display)
    following = displays.index(shown) + 1 if shown in displays else 0
    return by_display[displays[following % len(displays)]]


def _charset(line: Line, findings: Findings, preference: Preference) -> Charset:
    if line.charset and line.is_charset_fixed:
        return line.charset
    by_type = by_terminal_type(line.terminal_type or "")
    told = None if line.is_charset_assumed and not by_type.is_ansi else line.charset
    if line.is_charset_doubted and findings.probed:
        told = None
    guess = findings.by_keys or told or findings.probed or by_type
    wanted = preference.charset or guess
    is_ruled_out = not guess.is_ansi or (not wanted.is_ansi and _is_surely_ansi(line, findings))
    return guess if preference.is_remembered and is_ruled_out else wanted


def _is_surely_ansi(line: Line, findings: Findings) -> bool:
    """The terminal type proves nothing: a Commodore's WiFi modem may report one of its own."""
    return findings.has_answered or line.charset is Charset.UTF8


def _usable(line: Line, charset: Charset) -> tuple[int, int]:
    usual = USUAL_SIZE if charset.is_ansi else HOME_COMPUTER_SIZE
    # Unless a home computer named itself, a larger size is that of some modem or pty on the way.
    is_believed = charset.is_ansi or charset is by_terminal_type(line.terminal_type or "")
    columns, rows = (
        min(told or otherwise, most)
        for told, otherwise, most in zip(
            line.size, usual, LARGEST_SIZE if is_believed else usual, strict=True
        )
    )
    # Some terminals wrap as soon as the last column is written, and keep row 25 for themselves.
    return max(columns, NARROWEST_PLAIN) - 1, 24 if rows == 25 else rows


# Putting each family of terminal into a known state.


# The lower-case set, reverse off, light grey, and an empty screen.
COMMODORE = b"\x0e\x92\x9b\x93"
ATARI = b"\x7d"  # Clears the screen.
# Undoes what PETSCII does to an ANSI terminal: XON, cancel any sequence, and the usual glyphs.
RECOVERY = b"\x11\x18\x0f"


def on_arrival(charset: Charset) -> bytes:
    """For a terminal that may have been sent another family's codes."""
    return {Charset.PETSCII: COMMODORE, Charset.ATASCII: ATARI}.get(charset, RECOVERY)


def after_full_screen(charset: Charset) -> bytes:
    return (ansi.CLEAR + ansi.SHOW_CURSOR).encode() if charset.is_ansi else COMMODORE
