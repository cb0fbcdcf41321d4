"""What a BBS or a sysop has written in a file, or a caller has pasted from one."""

import base64
import re
import struct
import tempfile
from functools import partial
from pathlib import Path

from door import settings
from door.dropfile import reader
from door.dropfile.formats import DIALECTS, FORMATS, PCBOARD_RECORD
from door.dropfile.reader import Found
from door.errors import DoorError, Refusal
from door.games import GAMES
from door.players import ssh_keys
from door.plugin import settings_of
from door.rules.zilch.scoring import RuleSet
from door.scores import calendar
from door.term import ansi, art
from door.term.charsets import Charset
from door.text import width
from tests.fuzz.targets.checks import Target, require_harmless
from tests.support.site import ROOT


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
    layouts = [known, *(one for one in DIALECTS if one.format == known.name)]
    wanted = [at[1].expected for one in layouts for at in one.facts.values() if at] + [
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


def ansi_art(data):
    try:
        picture = art.parse(data)
    except art.ArtError:
        return
    assert 0 < picture.height <= art.MOST_ROWS and 0 < picture.width <= art.WIDEST
    assert {len(row) for row in picture.rows} == {picture.width}
    for char, look in set().union(*picture.rows):
        require_harmless(char)
        assert width(char) == 1 and 0 <= look < 256
    for charset in (Charset.CP437, Charset.UTF8):
        sent, _ = ansi.patch((0, 0, 79, 24), (), ((0, 0, picture),), charset)
        assert not re.search(rb"[\0-\x1a\x1c-\x1f\x7f]", sent)


def ssh_key_line(data):
    try:
        key, comment = ssh_keys.parse(data.decode(errors="ignore"))
    except Refusal:
        return
    require_harmless(comment)
    assert len(comment) <= ssh_keys.LONGEST_COMMENT
    algorithm = key[4 : 4 + int.from_bytes(key[:4])].decode()
    assert ssh_keys.parse(f"{algorithm} {base64.b64encode(key).decode()}").key == key


def settings_file(data):
    """A mistake is told in one line. With it or without, each setting in force can be used."""
    of_games = settings_of(GAMES)
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, settings.FILE_NAME).write_bytes(data)
        Path(directory, settings.LAST_GOOD_NAME).touch()
        loaded, warning = settings.load(Path(directory), of_games)
        Path(directory, settings.FILE_NAME).write_text("?")
        assert settings.load(Path(directory), of_games).settings == loaded
    assert "\n" not in warning
    defaults = settings.Settings().in_force(of_games)
    for key, value in loaded.in_force(of_games).items():
        assert type(value) is type(defaults[key]), key
    require_harmless(loaded.board_name)
    for variant in GAMES["zilch"].variants(loaded).values():
        assert RuleSet.of(variant).zilch_chance(6) < 1
    assert not loaded.time_zone or calendar.day_of(0, calendar.zone_of(loaded))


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
    **{
        known.name.lower(): Target(partial(dropfile, known), _dropfile_seeds(known))
        for known in FORMATS
    },
    "art": Target(
        ansi_art,
        [
            b"\x1b[2J\x1b[3;4H\x1b[1;7;93;104m\xdb\t\x1b[s\x1b[2B\x1b[5Cx\x1b[u\x1b[K\r\n" + _SAUCE,
            (ROOT / "ansi/tea.ans").read_bytes(),
            (ROOT / "tests/cases/art/ice-and-glyphs.ans").read_bytes(),
        ],
    ),
    "ssh-key": Target(ssh_key_line, [b"ssh-ed25519 " + _KEY + b" ann@laptop"]),
    "settings": Target(
        settings_file,
        [
            b'board_name = "|04Zo\\u00eb"\ntime_zone = "Europe/London"\ngroan_turns = 5\n',
            b'zilch_rules = "a"\n[zilch_house_rules.a]\none = 0\nmore_alike = [50, 0, 100]\n',
            b'daily = false\nweb_origins = ["https://a"]\nweb_proxies = ["10.0.0.0/8", "::1"]\n',
        ],
    ),
}
