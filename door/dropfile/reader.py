"""Finding a dropfile, whatever its letter case, and reading it.

An error never quotes the file, as any line of it might be a password.
"""

import codecs
import os
import re
import struct
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from door.dropfile.formats import FORMATS, LABEL, PCBOARD_RECORD, Format, as_written
from door.errors import DoorError
from door.term.description import Description
from door.text import clip, folded, tidy, without_colours

LARGEST_BYTES = 16 * 1024
LONGEST_NAME = 40
SAME_CALL_SECONDS = 20  # An older file has an earlier call's time left, and its socket.
WRITTEN_TOGETHER_SECONDS = 2
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Dropfile(NamedTuple):
    path: Path
    format: str
    name: str
    real_name: str = ""
    board: str = ""
    user_number: int | str | None = None
    security: int | None = None
    seconds_left: int | None = None  # None is no limit.
    ansi: bool = False
    node: int | str | None = None
    baud: int = 0
    columns: int = 0
    rows: int = 0
    is_utf8: bool = False
    channel: str = ""  # What the file claims, which is often untrue.
    handle: int | str | None = None
    renumbers: bool = False  # Whether the host can give a user another number.

    def is_same_caller(self, other: "Dropfile") -> bool:
        numbers = {self.user_number, other.user_number} - {None}
        real_names = {folded(one.real_name) for one in (self, other) if one.has_two_names}
        if len(numbers) > 1 or len(real_names) > 1:
            return False
        if self.has_two_names and other.has_two_names:
            return folded(self.name) == folded(other.name)
        ours, theirs = ({folded(one.name), folded(one.real_name)} - {""} for one in (self, other))
        return bool(ours & theirs)

    @property
    def has_two_names(self) -> bool:
        return folded(self.real_name) not in ("", folded(self.name))


_NAMES = ", ".join(known.name for known in FORMATS)


class Found(NamedTuple):
    path: Path
    format: Format
    node: str  # DORINFOx.DEF has it in the file's name.
    written_at: float = 0


def find(path: Path) -> list[Found]:
    """Every dropfile that the path could mean, in order of preference."""
    try:
        if path.is_dir():
            return _dropfiles(list(path.iterdir()), f"{path}: expected it to hold one of {_NAMES}.")
        if path.exists():
            return _dropfiles([path], f"{path}: expected a file named one of {_NAMES}.")
        siblings = path.parent.iterdir() if path.parent.is_dir() else ()
        return _dropfiles(
            [other for other in siblings if other.name.lower() == path.name.lower()],
            f"{path}: expected a dropfile, but there is no such file. Check the BBS's door entry.",
        )
    except OSError as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, error: OSError) -> DoorError:
    return DoorError(f"{path}: {error.strerror}. The door's user must be able to read it.")


def _dropfiles(paths: list[Path], if_none: str) -> list[Found]:
    paths = sorted(filter(Path.is_file, paths), key=lambda path: -path.stat().st_mtime)
    found = [
        Found(path, known, match.groupdict().get("node", ""), path.stat().st_mtime)
        for known in FORMATS
        for path in paths
        if (match := re.fullmatch(known.file_pattern, path.name.lower()))
    ]
    if not found:
        raise DoorError(if_none)
    return found


def read(path: Path, *, prefer_real_name: bool = False) -> Dropfile:
    """Hosts leave old files in a node's directory, so only the newest says who is calling.

    A better format is read in its place if it describes the same caller.
    """
    found = find(path)
    newest = max(one.written_at for one in found)
    callers, errors = [], []
    recent = [one for one in found if newest - one.written_at <= SAME_CALL_SECONDS]
    for one in recent:
        try:
            callers.append((one.written_at, _read(one, prefer_real_name)))
        except DoorError as error:
            errors.append((one.written_at, error))
    if all(newest - written_at > WRITTEN_TOGETHER_SECONDS for written_at, _ in callers):
        raise max(errors, key=itemgetter(0))[1]
    _, latest = max(callers, key=itemgetter(0))
    return next(caller for _, caller in callers if caller.is_same_caller(latest))


def _read(found: Found, prefer_real_name: bool) -> Dropfile:
    try:
        with found.path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise unreadable(found.path, error) from error
    return parse(found, data, prefer_real_name=prefer_real_name)


def parse(found: Found, data: bytes, *, prefer_real_name: bool = False) -> Dropfile:
    if found.format.name == "PCBOARD.SYS":
        lines = _pcboard_fields(found, data)
    else:
        encoding = "utf-8" if _is_utf8(data) else found.format.encoding
        lines = [line.decode(encoding, "replace") for line in _lines(found, data)]
    found = found._replace(format=as_written(found.format, lines))
    if len(lines) < found.format.least_lines:
        wanted = f"at least {found.format.least_lines} lines, but the file has {len(lines)}"
        raise _bad_line(found, len(lines) + 1, wanted)
    facts = _facts(found, _uncoloured(found.format, lines))
    name = _name(facts, prefer_real_name)
    if not name:
        number, _ = found.format.facts.get("real_name") or found.format.facts["alias"]
        raise _bad_line(found, number, "the caller's name")
    facts["real_name"] = clip(_real_name(facts), LONGEST_NAME)
    if found.node:
        facts["node"] = LABEL.convert(found.node)
    _allow_for_the_host(found.format, facts)
    known = {fact: value for fact, value in facts.items() if fact in Dropfile._fields}
    return Dropfile(found.path, found.format.name, name, **known)


def _is_utf8(data: bytes) -> bool:
    """True if it has a byte order mark, or if all beyond ASCII decodes to letters or digits.

    CP437 text would not do that by chance.
    """
    if data.startswith((codecs.BOM_UTF8, *_UTF16_MARKS)):
        return True
    return all(char.isascii() or char.isalnum() for char in data.decode("utf-8", "replace"))


def _uncoloured(known: Format, lines: list[str]) -> list[str]:
    board, _ = known.facts.get("board", (0, None))
    return [without_colours(line, typed_too=at == board) for at, line in enumerate(lines, 1)]


def _lines(found: Found, data: bytes) -> list[bytes]:
    text = data.decode("utf-16", "replace").encode() if data.startswith(_UTF16_MARKS) else data
    # Not `splitlines`, which also splits on controls that a name may hold.
    raw = text.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a").split(b"\n")
    if len(data) > LARGEST_BYTES:
        raise _bad_line(found, len(raw), f"the end of the file within {LARGEST_BYTES // 1024} KB")
    if not raw[-1]:
        raw.pop()
    return raw


def _pcboard_fields(found: Found, data: bytes) -> list[str]:
    size = struct.calcsize(PCBOARD_RECORD)
    if not size <= len(data) <= LARGEST_BYTES:
        raise DoorError(f"{found.path}: expected a PCBOARD.SYS record of 128 bytes or so.")
    fields = struct.unpack_from(PCBOARD_RECORD, data)
    if fields[0] not in (b"Y", b"N", b"7"):
        raise DoorError(f"{found.path}, byte 11: expected Y or N. Is it really a PCBOARD.SYS?")
    return [field.decode("cp437") if isinstance(field, bytes) else str(field) for field in fields]


def _facts(found: Found, lines: list[str]) -> dict[str, Any]:
    facts = {}
    for fact, (number, reading) in found.format.facts.items():
        if number <= len(lines) and (line := tidy(lines[number - 1])):
            try:
                facts[fact] = reading.convert(line)
            except (ValueError, OverflowError):
                raise _bad_line(found, number, reading.expected) from None
    return facts


def _name(facts: dict[str, Any], prefer_real_name: bool) -> str:
    alias, real_name = facts.get("alias", ""), _real_name(facts)
    return clip((real_name or alias) if prefer_real_name else (alias or real_name), LONGEST_NAME)


def _real_name(facts: dict[str, Any]) -> str:
    first, last = (str(facts.get(part, "")) for part in ("real_name", "last_name"))
    # For a name of one word, some hosts write it twice and some write "No Last Name".
    return first if folded(last) in (folded(first), "nln") else f"{first} {last}".strip()


def _allow_for_the_host(known: Format, facts: dict[str, Any]) -> None:
    software = facts.get("board", "") if known.name == "DOOR32.SYS" else ""
    # Mystic's number is a position in its user file, which the sysop can pack.
    facts["renumbers"] = facts.get("board", "").startswith("Mystic")
    if software.startswith("WWIV"):  # It has seconds for minutes, and never admits to a socket.
        facts["channel"] = facts.get("channel") or "telnet"
        if facts.get("seconds_left"):
            facts["seconds_left"] //= 60
    if software.startswith("Magicka"):  # It names the caller's socket, even if it is reading that.
        facts["channel"] = "pty or telnet"
    # A sysop can rename ViSiON/3 in its dropfile, but not in its variables.
    is_vision = {"BBS_USERHANDLE", "BBS_TIMELEFT"} <= os.environ.keys()
    if facts.get("seconds_left") == 0 and (known.zero_is_no_limit or is_vision):
        facts["seconds_left"] = None


def terminal_of(caller: Dropfile) -> Description:
    """Read Synchronet's terminal.ini from the node's directory, which may not be the dropfile's."""
    path = Path(os.environ.get("SBBSNODE") or caller.path.parent, "terminal.ini")
    try:
        with path.open(encoding="cp437") as file:
            text = file.read(LARGEST_BYTES)
    except OSError:
        return Description()
    return Description.of(dict(re.findall(r"(\w+) *= *(\S+)", text)))


def _bad_line(found: Found, line: int, expected: str) -> DoorError:
    return DoorError(
        f"{found.path}, line {line}: expected {expected}. "
        f"Check that the BBS is set to write {found.format.name}."
    )
