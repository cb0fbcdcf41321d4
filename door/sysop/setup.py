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

    [prog:DICELOGN]
    name = Groan & Zilch: what waits at logon
    cmd = {logon}
    type = XTRN_DOOR32
    event = EVENT_LOGON
    settings = XTRN_NATIVE | XTRN_MULTIUSER | XTRN_EVENTONLY

    Synchronet's sysops have level 90: put sysop_level = 90 in dicedoor.toml."""

_MYSTIC = """\
    In the menu editor (mystic -cfg), add an item with this action:

    Command   D3 (Exec DOOR32 program)
    Data      {command}

    To tell callers at logon what waits for them, add this to the prelogin menu:

    Hot key   FIRSTCMD
    Command   D3 (Exec DOOR32 program)
    Data      {logon}"""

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

    To tell callers at logon what waits for them, add this too. Point one step of the login
    sequence at it with `next`, and give it the `next` that that step had.

    dicedoorLogon: {{
        module: abracadabra
        next: mainMenu
        config: {{
            name: dicedoor-logon
            dropFileType: DOOR32
            cmd: {program}
            args: {logon}
            io: stdio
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
    Multi user    Yes

    To tell callers at logon what waits for them, put this under [WWIV] in wwiv.ini,
    with STDIO among the flags of SPAWNOPT[LOGON]:

    LOGON_CMD = {logon}"""

_TALISMAN = """\
    Add this to a menu's .toml file. If that menu has a Z already, choose another hotkey,
    as the first match wins.

    [[menuitem]]
    command = "RUNDOOR"
    hotkey = "Z"
    data = {program}

    The script expects Talisman's temp path to be temp, in Talisman's own directory.
    If talisman.ini says otherwise, change it there.

    To tell callers at logon what waits for them, add this to loginitems.toml:

    [[loginitem]]
    command = "RUNDOOR"
    data = {logon}"""


class CommandField(NamedTuple):
    """For a host whose entry is one command line."""

    entry: str
    dropfile: str  # The host's code for its path.
    longest: int
    logon: str  # What `logon` is given in place of that.


# Synchronet quotes its own path if need be. The others' may hold a space on Windows.
_QUOTE = '"' * IS_WINDOWS
_FIELDS = {
    "synchronet": CommandField(_SYNCHRONET, "%f", 100, "--pause %f"),
    "mystic": CommandField(
        _MYSTIC, f"{_QUOTE}%Pdoor32.sys{_QUOTE}", 160, f"--pause {_QUOTE}%Pdoor32.sys{_QUOTE}"
    ),
    "wwiv": CommandField(_WWIV, f"{_QUOTE}%E{_QUOTE}", 79, f"{_QUOTE}%1{_QUOTE}"),
}
_WWIV_EXEC_MODE = "DOOR32 (Socket)" if IS_WINDOWS else "STDIO"
# Mystic 1.10 takes this for a switch of its own, and deletes it.
_MYSTIC_SWITCH = re.compile("/(?=dos)", re.IGNORECASE)


def door_entry(host: str, program: list[str], data_dir: Path) -> str:
    door, logon = ([*program, name, "--data-dir", str(data_dir)] for name in ("door", "logon"))
    if host == "enigma":
        return dedent(_ENIGMA).format(
            program=json.dumps(program[0]),
            arguments=json.dumps([*door[1:], "--connect", "{srvPort}", "{dropFilePath}"]),
            logon=json.dumps([*logon[1:], "--channel", "stdio", "--pause", "{dropFilePath}"]),
        )
    if host == "talisman":  # It passes only the node number.
        dropfile = f'"{Path("temp", launching.FIRST_ARGUMENT, "door32.sys")}"'
        script, preface = _launcher(data_dir / "talisman", door, dropfile)
        at_logon, more = _launcher(data_dir / "talisman-logon", [*logon, "--pause"], dropfile)
        paths = {"program": json.dumps(str(script)), "logon": json.dumps(str(at_logon))}
        return preface + more + dedent(_TALISMAN).format(**paths)
    field = _FIELDS[host]
    command, preface = _one_line(host, door, field.dropfile, data_dir / "door")
    logon_command, more = _one_line(host, logon, field.logon, data_dir / "logon")
    entry = dedent(field.entry).format(
        command=f"{command} {field.dropfile}",
        logon=f"{logon_command} {field.logon}",
        exec_mode=_WWIV_EXEC_MODE,
    )
    if "%" in command or len(f"{logon_command} {field.logon}") > field.longest:
        entry += (
            f"\n\nWARNING: this BBS takes {field.longest} characters at most there, and no % in a "
            "path. Move the scripts to a short, plain path, and give that in the entries."
        )
    return preface + more + entry


def _one_line(host: str, words: list[str], last: str, stem: Path) -> tuple[str, str]:
    """The command, without `last`; and word of any script that had to be written for it."""
    command, preface = launching.join(words), ""
    is_mangled = host == "mystic" and _MYSTIC_SWITCH.search(command)
    is_long = len(f"{command} {last}") > _FIELDS[host].longest
    if is_mangled or is_long or not launching.is_understood(command):
        script, preface = _launcher(stem, words, launching.ALL_ARGUMENTS)
        command = launching.command_for(script)
    if host == "mystic":
        command = _MYSTIC_SWITCH.sub('/""', command)  # Its shell drops the quotes.
    return command, preface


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
