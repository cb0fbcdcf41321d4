"""Putting each family of terminal into a known state."""

from door.term import ansi
from door.term.charsets import Charset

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
