"""Telling what kind of terminal is calling: by its type, by asking it, or by its first keys."""

from door.term.charsets import Charset

# One character to a UTF-8 terminal and three to a CP437 one. Then: "where is your cursor?"
PROBE = "\r▄\x1b[6n".encode()
BY_PROBED_COLUMN = {2: Charset.UTF8, 4: Charset.CP437}

_TERMINAL_TYPES = {
    Charset.PETSCII: ("petscii", "petascii", "commodore", "cbm", "c64", "c128", "ccgms", "cgterm"),
    Charset.ATASCII: ("atascii",),  # "atari" is the ST, which is a VT52.
    Charset.CP437: ("syncterm", "ansi", "pcansi", "pc-ansi", "cterm", "netrunner", "qodem"),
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


def is_dumb(terminal_type: str) -> bool:
    return terminal_type.lower().startswith(_DUMB_TERMINALS)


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
