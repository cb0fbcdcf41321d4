"""The dropfile formats, as data: for each fact, its line and how to read it.

Some of these files hold the caller's real password. No line that is not listed here is looked at.
Most also have a page length. That is not read, as it is often far short of the screen's height.
"""

import re
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

SYSOP_SECURITY = 65535
COSYSOP_SECURITY = 200


class Reading(NamedTuple):
    expected: str
    convert: Callable[[str], object]  # Raises ValueError. Never given an empty line.


def _integer(line: str) -> int:
    """Hosts pad their numbers, and some give them decimals."""
    if not re.fullmatch(r"[-+]?[0-9]{1,20}(\.[0-9]*)?", line):
        raise ValueError
    return int(line.partition(".")[0])


def _time(seconds_each: int) -> Callable[[str], int | None]:
    """A negative time is unknown, or a sysop's huge one that has overflowed."""
    return lambda line: None if _integer(line) < 0 else _integer(line) * seconds_each


def _seconds_until(line: str) -> int:
    deadline = datetime.fromisoformat(line)
    return max(0, int(deadline.replace(tzinfo=deadline.tzinfo or UTC).timestamp() - time.time()))


def _leading_number(line: str) -> int:
    digits = re.match(r"[0-9]{1,9}", line)
    return int(digits[0]) if digits else 0


def _label(line: str) -> int | str:
    return int(line) if re.fullmatch(r"0|[1-9][0-9]{0,17}", line) else line


def _version_1(line: str) -> str:
    if not line.startswith("1."):
        raise ValueError
    return line


def _level(line: str) -> int:
    roles = {"sysop": SYSOP_SECURITY, "cosysop": COSYSOP_SECURITY}
    return roles.get(line.lower()) or _integer(line)


def _door32_channel(line: str) -> str:
    return "socket" if _integer(line) == 2 else ""


def _one_of(*words: str) -> Reading:
    return Reading("a word", lambda line: line.upper() in words)


TEXT = Reading("text", str)
LABEL = Reading("text", _label)
# Speeds and sizes come as "38400 BAUD,N,8,1", "Local" or "KB", and matter little.
ROUGH = Reading("a number", _leading_number)
USER_NUMBER = Reading("the user's number", _integer)
SECURITY = Reading("a security level, as a number", _integer)
MINUTES = Reading("the minutes left, as a number", _time(60))
SECONDS = Reading("the seconds left, as a number", _time(1))
GRAPHICS = Reading("a number for the graphics mode", lambda line: _integer(line) != 0)
HANDLE = Reading("a descriptor number", _integer)
# A BBS's name without its version, or an upgrade would make strangers of all its callers.
BOARD = Reading("text", lambda line: re.sub(r"(?i)\s+(v|version\s*)?\d+\.\d.*", "", line))


class Format(NamedTuple):
    name: str
    file_pattern: str
    least_lines: int
    facts: dict[str, tuple[int, Reading]]
    encoding: str = "cp437"
    zero_is_no_limit: bool = False


# In order of preference.
FORMATS = (
    Format(
        "BBSDEV.DRP",
        r"bbsdev\.drp",
        19,
        {
            "version": (1, Reading("a version such as 1.0", _version_1)),
            "channel": (2, Reading("text", str.lower)),
            "handle": (3, LABEL),
            "alias": (4, TEXT),
            "user_number": (5, LABEL),
            "columns": (6, ROUGH),
            "rows": (7, ROUGH),
            "ansi": (8, _one_of("Y")),
            "seconds_left": (11, Reading("a UTC time, as 2030-01-31T23:59:00Z", _seconds_until)),
            "is_utf8": (12, _one_of("UTF-8")),
            "board": (15, TEXT),
            "security": (17, Reading("a security level, sysop or cosysop", _level)),
            "node": (18, LABEL),
        },
        encoding="utf-8",
    ),
    Format(
        "DOOR32.SYS",
        r"door32\.sys",
        11,
        {
            "channel": (1, Reading("0, 1 or 2", _door32_channel)),
            "handle": (2, HANDLE),
            "baud": (3, ROUGH),
            "board": (4, BOARD),
            "user_number": (5, USER_NUMBER),
            "real_name": (6, TEXT),
            "alias": (7, TEXT),
            "security": (8, SECURITY),
            "seconds_left": (9, MINUTES),
            "ansi": (10, GRAPHICS),
            "node": (11, LABEL),
        },
    ),
    Format(
        "DOOR.SYS",
        r"door\.sys",
        31,
        {
            "baud": (2, ROUGH),
            "node": (4, LABEL),
            "real_name": (10, TEXT),
            "security": (15, SECURITY),
            "seconds_left": (19, MINUTES),
            "ansi": (20, _one_of("GR", "RIP")),
            "user_number": (26, USER_NUMBER),
            "alias": (36, TEXT),
        },
    ),
    Format(
        "CHAIN.TXT",
        r"chain\.txt",
        30,
        {
            "user_number": (1, USER_NUMBER),
            "alias": (2, TEXT),
            "real_name": (3, TEXT),
            "columns": (9, ROUGH),
            "security": (11, SECURITY),
            "ansi": (14, GRAPHICS),
            "seconds_left": (16, SECONDS),
            "baud": (20, ROUGH),
        },
    ),
    Format(
        "DORINFOx.DEF",
        r"dorinfo(?P<node>[0-9a-z]*)\.def",
        12,
        {
            "board": (1, BOARD),
            "baud": (5, ROUGH),
            "real_name": (7, TEXT),
            "last_name": (8, TEXT),
            "ansi": (10, GRAPHICS),
            "security": (11, SECURITY),
            "seconds_left": (12, MINUTES),
        },
    ),
    Format(
        "CALLINFO.BBS",
        r"callinfo\.bbs",
        31,
        {
            "real_name": (1, TEXT),
            "security": (4, SECURITY),
            "seconds_left": (5, MINUTES),
            "ansi": (6, _one_of("COLOR")),
            "user_number": (8, USER_NUMBER),
            "baud": (31, ROUGH),
            "node": (35, LABEL),
        },
    ),
    Format(
        "DOORFILE.SR",
        r"doorfile\.sr",
        8,
        {
            "alias": (1, TEXT),
            "ansi": (2, GRAPHICS),
            "baud": (5, ROUGH),
            "seconds_left": (7, MINUTES),
            "real_name": (8, TEXT),
        },
    ),
    # Binary. Its "lines" are the fields of PCBOARD_RECORD.
    Format(
        "PCBOARD.SYS",
        r"pcboard\.sys",
        5,
        {
            "ansi": (1, _one_of("Y")),
            "user_number": (2, USER_NUMBER),
            "real_name": (3, TEXT),
            "seconds_left": (4, MINUTES),
            "node": (5, LABEL),
        },
    ),
)


class Dialect(NamedTuple):
    """A host's own layout of a format, known by what some of its lines hold."""

    format: str
    signs: dict[int, str]  # Each line's pattern.
    facts: dict[str, tuple[int, Reading] | None]  # Those that have moved, or are not there.
    least_lines: int | None = None
    zero_is_no_limit: bool = False


def _moved(name: str, by: int, *facts: str) -> dict[str, tuple[int, Reading] | None]:
    usual = next(known.facts for known in FORMATS if known.name == name)
    return {fact: (usual[fact][0] + by, usual[fact][1]) for fact in facts}


_CLOCK, _GRAPHICS, _NUMBER = r"\d\d:\d\d", "GR|NG|7E|RIP", r"-?\d+"
_AFTER_LINE_4 = ("real_name", "security", "seconds_left", "ansi", "user_number", "alias")
# Every one that matches applies, in this order.
DIALECTS = (
    # The short form has 31 lines. What follows them may be a sysop's notes.
    Dialect(
        "DOOR.SYS",
        {32: r"(?![\d/-]{8,10}$).*", 37: f"(?!{_CLOCK}$).*", 38: "(?![YN]$).*"},
        {"alias": None},
    ),
    # Icy Board
    Dialect("DOOR.SYS", {19: _GRAPHICS, 25: _NUMBER}, _moved("DOOR.SYS", -1, *_AFTER_LINE_4)),
    Dialect(
        "DORINFOx.DEF",
        {6: "", 7: "0", 15: _NUMBER},
        _moved("DORINFOx.DEF", 1, "real_name", "last_name")
        | _moved("DORINFOx.DEF", 3, "ansi", "security", "seconds_left"),
    ),
    Dialect(
        "DOORFILE.SR",
        {8: _NUMBER, 9: ".+"},
        _moved("DOORFILE.SR", 1, "baud", "seconds_left", "real_name"),
    ),
    # BinktermPHP
    Dialect("DOOR.SYS", {34: _CLOCK}, {"alias": (33, TEXT)}),
    # ViSiON/3. Its DOOR.SYS has 255 minutes for everybody.
    Dialect(
        "DOOR.SYS", {18: _NUMBER, 19: "255"}, {"seconds_left": (18, SECONDS)}, zero_is_no_limit=True
    ),
    Dialect("DOOR32.SYS", {4: "(?i)ViSiON.*"}, {}, zero_is_no_limit=True),
    Dialect("DORINFOx.DEF", {2: "Sysop", 3: "", 5: "115200 BAUD,N,8,1"}, {}, zero_is_no_limit=True),
    Dialect("CHAIN.TXT", {4: "NONE", 19: "NOLOG"}, {}, zero_is_no_limit=True),
    # ANetBBS
    Dialect(
        "DOOR.SYS",
        {19: _GRAPHICS, 25: "ANSI"},
        {
            "real_name": (7, TEXT),
            "last_name": (8, TEXT),
            "security": (13, SECURITY),
            "seconds_left": (16, SECONDS),
            **_moved("DOOR.SYS", -1, "ansi"),
            "user_number": (24, USER_NUMBER),
            "alias": (37, TEXT),
        },
    ),
    # PhotonBBS has the sysop's name for every alias, and one number for everybody.
    Dialect("DOOR.SYS", {16: "1456", 33: r"G:\\GAP\\MAIN"}, {"alias": None, "user_number": None}),
    # MaximusNG
    Dialect(
        "CHAIN.TXT",
        {15: _CLOCK},
        {
            "alias": None,
            "real_name": (2, TEXT),
            "last_name": (3, TEXT),
            "security": (5, SECURITY),
            "seconds_left": (6, MINUTES),
            "ansi": (7, GRAPHICS),
            "node": (8, LABEL),
            "columns": None,
            "baud": None,
        },
        least_lines=29,
    ),
)


def as_written(known: Format, lines: Sequence[str]) -> Format:
    """The layout that these lines have. A line past the end counts as empty."""
    for dialect in DIALECTS:
        if dialect.format != known.name:
            continue
        held = ((sign, "".join(lines[at - 1 : at]).strip()) for at, sign in dialect.signs.items())
        if all(re.fullmatch(sign, line) for sign, line in held):
            facts = {fact: at for fact, at in {**known.facts, **dialect.facts}.items() if at}
            known = known._replace(
                facts=facts,
                least_lines=dialect.least_lines or known.least_lines,
                zero_is_no_limit=dialect.zero_is_no_limit,
            )
    return known


# Graphics at byte 11, user number at 23, name at 84, minutes at 109 and node at 111.
PCBOARD_RECORD = "<11x c 11x H 59x 25s h B"
