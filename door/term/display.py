"""How to draw on a terminal: what it has told us, what we found out, and what its caller chose."""

from typing import NamedTuple

from door.term import detection
from door.term.charsets import Charset
from door.term.line import Line

# Each of these is a terminal's own columns and rows.
SMALLEST_FULL_SCREEN = (40, 22)
USUAL_SIZE = (80, 24)
LARGEST_SIZE = (160, 60)
HOME_COMPUTER_SIZE = (40, 24)
NARROWEST_PLAIN = 21


class Display(NamedTuple):
    charset: Charset
    is_plain: bool
    columns: int  # That may be written to.
    rows: int

    @property
    def name(self) -> str:
        return "plain text" if self.is_plain and self.charset.is_ansi else self.charset.upper()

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
        is_dumb = line.is_dumb or detection.is_dumb(line.terminal_type or "")
        is_plain = is_dumb and charset.is_ansi
    display = Display(charset, is_plain or charset is Charset.ATASCII, *_usable(line, charset))
    return display._replace(is_plain=True) if display.is_too_small else display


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
    by_type = detection.by_terminal_type(line.terminal_type or "")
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
    is_believed = charset.is_ansi or charset is detection.by_terminal_type(line.terminal_type or "")
    columns, rows = (
        min(told or otherwise, most)
        for told, otherwise, most in zip(
            line.size, usual, LARGEST_SIZE if is_believed else usual, strict=True
        )
    )
    # Some terminals wrap as soon as the last column is written, and keep row 25 for themselves.
    return max(columns, NARROWEST_PLAIN) - 1, 24 if rows == 25 else rows
