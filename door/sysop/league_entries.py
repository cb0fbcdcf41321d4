"""What the sysop of another board pastes into their BBS, to join this one's league."""

from textwrap import dedent

# Synchronet's own rlogin.js takes a secret only from 3.20, and then on a line of 100 characters.
_ENTRIES = """\
    Secret: {secret}
    It is shown only now. Send it privately to the sysop of [{tag}], with the entry for their BBS.
    The entries call {host} port {port}, so run: dicedoor serve --host 0.0.0.0 --rlogin-port {port}

    GAME below is a game's name, as `dicedoor scores` takes it.

    Synchronet: save this as mods/dicedoor.js, and add an external program whose command line is
    ?dicedoor (or ?dicedoor GAME to skip the menu)
        bbs.rlogin_gate("{host}:{port}", "{secret}",
            "[{tag}]" + user.alias, "xtrn=" + (argv[0] || ""));

    Mystic: menu command IR, with this data (add /TERM=xtrn=GAME to skip the menu)
        /ADDR={host}:{port} /USER=[{tag}]@USER@ /PASS={secret} /PROMPT

    ENiGMA½: a menu for its goldmine module (add directDoorCode: GAME to skip the menu)
    It has no password, so the secret goes in front of the tag. The game takes it off again.
        doorDicedoor: {{
            desc: Groan & Zilch
            module: goldmine
            config: {{
                host: "{host}"
                rloginPort: {port}
                bbsTag: "{secret}[{tag}]"
            }}
        }}"""


def for_board(tag: str, secret: str, host: str, port: int) -> str:
    return dedent(_ENTRIES).format(tag=tag, secret=secret, host=host, port=port)
