"""What a sysop pastes into each BBS, to add the door or to join a league."""

import json
import shlex
from pathlib import Path
from textwrap import dedent

from door.errors import DoorError

# Synchronet's limit. Longer commands, and any that need quoting, go in a script for every host.
LONGEST_COMMAND = 100

_SYNCHRONET = """\
    Save this as /sbbs/xtrn/dicedoor/install-xtrn.ini
    and run: jsexec install-xtrn ../xtrn/dicedoor

    Name: Groan & Zilch
    Desc: Two dice games with one live Jackpot
    Cats: Games

    [prog:DICEDOOR]
    name = Groan & Zilch
    cmd = {command} %f
    type = XTRN_DOOR32
    settings = XTRN_NATIVE | XTRN_MULTIUSER
    required = true

    Synchronet's sysops have level 90: put sysop_level = 90 in dicedoor.toml."""

_MYSTIC = """\
    In the menu editor (mystic -cfg), add an item with this action:

    Command   D3 (Exec DOOR32 program)
    Data      {command} %Pdoor32.sys"""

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
            io: stdio
        }}
    }}"""

_WWIV = """\
    In the chain editor (//CHAINEDIT), add:

    Description   Groan & Zilch
    Filename      {command} %E
    ANSI          Optional
    Exec Mode     STDIO
    Multi user    Yes"""

_TALISMAN = """\
    Add this to a menu's .toml file:

    [[menuitem]]
    command = "RUNDOOR"
    hotkey = "G"
    data = {program}

    The script expects Talisman's tmp path to be temp, in Talisman's own directory.
    If talisman.ini says otherwise, change it there."""

_LEAGUE = """\
    Secret: {secret}
    It is shown only now. Send it privately to the sysop of [{tag}], with the entry for their BBS.
    The entries call {host} port {port}, so run: dicedoor serve --host 0.0.0.0 --rlogin-port {port}

    Synchronet: an external program with this command line (add -t xtrn=GAME to skip the menu)
        ?rlogin {host}:{port} -q -c {secret} -s [{tag}] -s %a

    Mystic: menu command IR, with this data (add /TERM=xtrn=GAME to skip the menu)
        /ADDR={host}:{port} /USER=[{tag}]@USER@ /PASS={secret} /PROMPT

    ENiGMA½: a menu for its RLogin module
        doorDicedoor: {{
            desc: Groan & Zilch
            module: combatnet
            config: {{
                host: "{host}"
                rloginPort: {port}
                bbsTag: "[{tag}]"
                password: "{secret}"
            }}
        }}"""

_ENTRIES = {
    "synchronet": _SYNCHRONET,
    "mystic": _MYSTIC,
    "enigma": _ENIGMA,
    "wwiv": _WWIV,
    "talisman": _TALISMAN,
}


def door_entry(host: str, program: list[str], data_dir: Path) -> str:
    words = [*program, "door", "--data-dir", str(data_dir)]
    command = shlex.join(words)
    is_awkward = command != " ".join(words) or "%" in command or len(command) > LONGEST_COMMAND - 3
    preface = ""
    if host == "talisman":  # It passes only the node number.
        words, preface = _script(data_dir / "talisman.sh", f'{command} "temp/$1/door32.sys"')
    elif is_awkward and host != "enigma":
        words, preface = _script(data_dir / "door.sh", f'{command} "$@"')
    entry = dedent(_ENTRIES[host]).format(
        command=shlex.join(words),
        program=json.dumps(words[0]),
        arguments=json.dumps([*words[1:], "{dropFilePath}"]),
    )
    quoted = shlex.quote(str(data_dir))
    return (
        f"{preface}{entry}\n\nIf the BBS runs as another Unix user, put both in a group and run:\n"
        f"mkdir -p {quoted} && chgrp -R GROUP {quoted} && chmod -R g+rwX {quoted}"
    )


def league_entry(tag: str, secret: str, host: str, port: int) -> str:
    return dedent(_LEAGUE).format(tag=tag, secret=secret, host=host, port=port)


def _script(path: Path, command: str) -> tuple[list[str], str]:
    """Write a launcher, and say so."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\nexec {command}\n")
        path.chmod(0o755)
    except OSError as error:
        raise DoorError(f"Cannot write {path}: {error.strerror}. Check --data-dir.") from error
    return [str(path)], f"Wrote {path}, which runs: {command}\n\n"
