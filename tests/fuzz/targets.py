"""Each parser of other people's bytes, with what must hold for any input, and inputs to start from.

scripts/fuzz drives these with atheris, and test_targets.py with hypothesis.
"""

import asyncio
import base64
import re
import struct
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from door.dropfile import reader
from door.dropfile.finder import Found
from door.dropfile.formats import FORMATS, PCBOARD_RECORD
from door.errors import DoorError, Refusal
from door.lines import rlogin
from door.players import ssh_keys
from door.term import art
from door.term.charsets import Charset
from door.term.key_parser import KeyParser
from door.term.keys import Click, Key
from door.text import width
from tests.support.site import ROOT

CONTROL_BYTE = re.compile(rb"[\0-\x1f\x7f\xff]")
WINDOW_RECORD = b"\xff\xffss\0\x18\0\x50\0\0\0\0"


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: list[bytes]


def splittings(data):
    """Whole, a byte at a time, and in pieces whose size the input chooses."""
    sizes = (len(data) or 1, 1, 2 + sum(data) % 11)
    return [[data[at : at + size] for at in range(0, len(data), size)] for size in sizes]


def the_same(results):
    first, *others = results
    assert all(other == first for other in others), (first, others)
    return first


def require_harmless(text):
    assert text.isprintable(), text
    for charset in Charset:
        assert not CONTROL_BYTE.search(charset.bytes_of(text)), text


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


def dropfile(known, data):
    try:
        caller = reader.parse(Found(Path("node"), known, ""), data)
    except DoorError as error:
        # Only the parser's own words: any line of the file might be a password.
        assert re.sub(r"\d+", "", str(error)) in _complaints_about(known), error
        return
    assert caller.name.strip() and width(caller.name) <= reader.LONGEST_NAME
    for fact in caller:
        if isinstance(fact, str):
            require_harmless(fact)
    assert min(caller.seconds_left or 0, caller.baud, caller.columns, caller.rows) >= 0


def _complaints_about(known):
    wanted = [reading.expected for _, reading in known.facts.values()] + [
        "the caller's name",
        "the end of the file within  KB",
        "at least  lines, but the file has ",
    ]
    advice = f"Check that the BBS is set to write {known.name}."
    return {
        "node: expected a PCBOARD.SYS record of  bytes or so.",
        "node, byte : expected Y or N. Is it really a PCBOARD.SYS?",
        *(re.sub(r"\d+", "", f"node, line : expected {what}. {advice}") for what in wanted),
    }


def rlogin_greeting(data):
    async def read(pieces):
        stream = asyncio.StreamReader(rlogin.LONGEST_FIELD)
        reading = asyncio.create_task(rlogin.read_greeting(stream))
        for piece in pieces:
            stream.feed_data(piece)
            await asyncio.sleep(0)
        stream.feed_eof()
        try:
            return await reading, await stream.read()
        except Refusal:
            return None

    async def read_every_way():
        return [await read(pieces) for pieces in splittings(data)]

    field = rb"([^\0]{0,%d})\0" % rlogin.LONGEST_FIELD
    well_formed = re.fullmatch(rb"\0" + field * rlogin.FIELDS + rb"(.*)", data, re.DOTALL)
    result = the_same(asyncio.run(read_every_way()))
    assert bool(result) == bool(well_formed)
    if result:
        greeting, typed_ahead = result
        assert (*(text.encode("cp437") for text in greeting), typed_ahead) == well_formed.groups()
        assert "/" not in greeting.game


def rlogin_window(data):
    def filtered(pieces):
        return b"".join(map(rlogin.WindowFilter().feed, pieces))

    data += b"." * rlogin.WINDOW_RECORD_BYTES  # Finishes any record, so that nothing is held.
    expected = re.sub(rb"\xff\xffss.{8}|\xff", b"", data, flags=re.DOTALL)
    assert the_same(map(filtered, splittings(data))) == expected


def ansi_art(data):
    try:
        picture = art.parse(data)
    except art.ArtError:
        return
    assert 0 < picture.height <= art.MOST_ROWS and 0 < picture.width <= art.WIDEST
    assert {len(row) for row in picture.rows} == {picture.width}
    for char, look in set().union(*picture.rows):
        require_harmless(char)
        assert width(char) == 1 and 0 <= look < 128


def ssh_key_line(data):
    try:
        key, comment = ssh_keys.parse(data.decode(errors="ignore"))
    except Refusal:
        return
    require_harmless(comment)
    assert len(comment) <= ssh_keys.LONGEST_COMMENT
    algorithm = key[4 : 4 + int.from_bytes(key[:4])].decode()
    assert ssh_keys.parse(f"{algorithm} {base64.b64encode(key).decode()}").key == key


def _dropfile_seeds(known):
    if known.name == "PCBOARD.SYS":
        return [struct.pack(PCBOARD_RECORD, b"Y", 7, b"AL BOND", 45, 3).ljust(128)]
    lines = dict.fromkeys(range(1, known.least_lines + 6), "1")
    if known.name == "BBSDEV.DRP":
        lines |= {1: "1.0", 4: "Zoë 骰", 11: "2030-01-31T23:59:00Z", 17: "sysop"}
    real = sorted((ROOT / "tests/cases/dropfiles").glob("*/*"))
    return ["\r\n".join(lines.values()).encode()] + [
        path.read_bytes() for path in real if re.fullmatch(known.file_pattern, path.name.lower())
    ]


_KEY = base64.b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes(range(32)))
_SAUCE = b"\x1aSAUCE00".ljust(97, b"\0") + b"\x28".ljust(32, b"\0")

TARGETS = {
    "keys": Target(keys, ["a\r\n\x1b[A\x1bOB\x1b[6~\x1b[1;2R\x1b[<0;5;6M\x1b[M !!é骰".encode()]),
    **{
        known.name.lower(): Target(partial(dropfile, known), _dropfile_seeds(known))
        for known in FORMATS
    },
    "rlogin-greeting": Target(
        rlogin_greeting, [b"\0secret\0[TAG]Ann\0xtrn=groan/9600\0gr", b"\0" + b"x" * 256 + bytes(3)]
    ),
    "rlogin-window": Target(rlogin_window, [b"a" + WINDOW_RECORD + b"\xffb" + WINDOW_RECORD]),
    "art": Target(
        ansi_art,
        [
            b"\x1b[2J\x1b[3;4H\x1b[1;7;93;104m\xdb\t\x1b[s\x1b[2B\x1b[5Cx\x1b[u\x1b[K\r\n" + _SAUCE,
            (ROOT / "ansi/tea.ans").read_bytes(),
        ],
    ),
    "ssh-key": Target(ssh_key_line, [b"ssh-ed25519 " + _KEY + b" ann@laptop"]),
}
