"""`dicedoor setup`: what a sysop pastes into each BBS, with this installation's real paths."""

import json
import re
import sys
from argparse import Namespace
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from door import files
from door.errors import DoorError
from door.sysop import doctor, flags, wiring
from door.sysop.doctor import Health
from door.sysop.flags import Parser
from door.system import launching
from door.system.launching import IS_WINDOWS

_SYNCHRONET = """\
    Save this as xtrn/dicedoor/install-xtrn.ini in Synchronet's directory,
    and run: jsexec install-xtrn ../xtrn/dicedoor

    Name: Groan & Zilch
    Desc: Two dice games with one live Jackpot
    Cats: Games

    [prog:DICEDOOR]
    name = Groan & Zilch
    cmd = {command}
    type = XTRN_DOOR32
    settings = XTRN_NATIVE | XTRN_MULTIUSER
    required = true

    Synchronet's sysops have level 90: put sysop_level = 90 in dicedoor.toml."""

_MYSTIC = """\
    In the menu editor (mystic -cfg), add an item with this action:

    Command   D3 (Exec DOOR32 program)
    Data      {command}"""

_ENIGMA = """\
    Add this under menus in your menu file, and point a menu item at @menu:doorDicedoor

    doorDicedoor: {{
        desc: Groan & Zilch
        module: abracadabra
        config: {{
            name: dicedoor
            dropFileType: DOOR32
            cmd: {program}
            args: {arguments}
            io: socket
        }}
    }}

    ENiGMA½ opens a port for each call, and older versions do so on every address: let only
    your BBS's own ports through the firewall. `io: stdio` opens none, but can miss a hang-up,
    and the door then holds that caller's seat until idle_seconds have passed.

    ENiGMA½'s sysops have level 100: put sysop_level = 100 in dicedoor.toml."""

_WWIV = """\
    In the chain editor (//CE), add:

    Description   Groan & Zilch
    Filename      {command}
    ANSI          Optional
    Exec Mode     {exec_mode}
    Multi user    Yes"""

_TALISMAN = """\
    Add this to a menu's .toml file. If that menu has a Z already, choose another hotkey,
    as the first match wins.

    [[menuitem]]
    command = "RUNDOOR"
    hotkey = "Z"
    data = {program}

    The script expects Talisman's temp path to be temp, in Talisman's own directory.
    If talisman.ini says otherwise, change it there."""


class CommandField(NamedTuple):
    """For a host whose entry is one command line."""

    entry: str
    dropfile: str  # The host's code for its path.
    longest: int


# Synchronet quotes its own path if need be. The others' may hold a space on Windows.
_QUOTE = '"' * IS_WINDOWS
_FIELDS = {
    "synchronet": CommandField(_SYNCHRONET, "%f", 100),
    "mystic": CommandField(_MYSTIC, f"{_QUOTE}%Pdoor32.sys{_QUOTE}", 160),
    "wwiv": CommandField(_WWIV, f"{_QUOTE}%E{_QUOTE}", 79),
}
_WWIV_EXEC_MODE = "DOOR32 (Socket)" if IS_WINDOWS else "STDIO"
# Mystic 1.10 takes this for a switch of its own, and deletes it.
_MYSTIC_SWITCH = re.compile("/(?=dos)", re.IGNORECASE)


def door_entry(host: str, program: list[str], data_dir: Path) -> str:
    words = [*program, "door", "--data-dir", str(data_dir)]
    if host == "enigma":
        arguments = json.dumps([*words[1:], "--connect", "{srvPort}", "{dropFilePath}"])
        return dedent(_ENIGMA).format(program=json.dumps(words[0]), arguments=arguments)
    if host == "talisman":  # It passes only the node number.
        dropfile = Path("temp", launching.FIRST_ARGUMENT, "door32.sys")
        script, preface = _launcher(data_dir / "talisman", words, f'"{dropfile}"')
        return preface + dedent(_TALISMAN).format(program=json.dumps(str(script)))
    return _one_line_entry(host, words, data_dir)


def _one_line_entry(host: str, words: list[str], data_dir: Path) -> str:
    entry, dropfile, longest = _FIELDS[host]
    command, preface, advice = launching.join(words), "", ""
    is_mangled = host == "mystic" and _MYSTIC_SWITCH.search(command)
    if is_mangled or not launching.is_understood(command) or len(f"{command} {dropfile}") > longest:
        script, preface = _launcher(data_dir / "door", words, launching.ALL_ARGUMENTS)
        command = launching.command_for(script)
    if host == "mystic":
        command = _MYSTIC_SWITCH.sub('/""', command)  # Its shell drops the quotes.
    if "%" in command or len(f"{command} {dropfile}") > longest:
        advice = (
            f"\n\nWARNING: this BBS takes {longest} characters at most there, and no % in a path. "
            "Move the script to a short, plain path, and give that in the entry."
        )
    entry = dedent(entry).format(command=f"{command} {dropfile}", exec_mode=_WWIV_EXEC_MODE)
    return preface + entry + advice


def _launcher(stem: Path, words: list[str], last: str) -> tuple[Path, str]:
    """Write a script, and say so."""
    path = stem.with_suffix(launching.SCRIPT_SUFFIX)
    try:
        files.write(path, launching.script(words, last), 0o755)
    except UnicodeError:
        raise DoorError(
            f"Cannot write {path}: a batch file cannot spell these paths. Use plainer ones."
        ) from None
    return path, f"Wrote {path}, which runs: {launching.join(words)} {last}\n\n"


def _setup_flags(command: Parser) -> None:
    hosts = ["synchronet", "mystic", "enigma", "wwiv", "talisman"]
    command.add_argument("host", type=str.lower, choices=hosts)
    flags.bbs_user(command)


@flags.given_by(_setup_flags)
async def run(args: Namespace) -> None:
    troubles = [one for one in await doctor.diagnose(args) if one.health is not Health.OK]
    print(door_entry(args.host, launching.program(), wiring.data_dir(args)))
    if not args.user:
        print(f"\n{doctor.how_to_try_as_the_bbs(args)}")
    sys.stdout.flush()
    if troubles:
        print("", *map(doctor.described, troubles), sep="\n", file=sys.stderr)
