"""Recognising MUD clients, which edit a line for themselves and send it on Enter.

Asked three times for its terminal type, one that follows MTTS gives its name, a terminal's name,
and then `MTTS n`, whose bits say what it can do.
"""

import re
from enum import IntFlag

MOST_TYPES_ASKED = 3

_MUD_NAME = re.compile(
    r"mud|mush|muck|[tw]intin|tinyfugue|blowtorch|beip|potato|kildclient|atlantis"
)
# Some of these would change their emulation if they were asked for another type.
_TERMINAL_NAME = re.compile(
    r"ansi|pc-?ansi|vt|dec-|linux|screen|tmux|rxvt|putty|dumb|unknown|netrunner|qodem|.*term|.*scii"
)


class Abilities(IntFlag):
    ANSI = 1
    VT100 = 2  # Moves the cursor. ANSI alone is only colour.
    UTF8 = 4
    SCREEN_READER = 64

    @property
    def suit_full_screen(self) -> bool:
        needed = Abilities.ANSI | Abilities.VT100
        return self & (needed | Abilities.SCREEN_READER) == needed


def is_mud_client(terminal_type: str) -> bool:
    return bool(_MUD_NAME.search(terminal_type.lower()))


def is_terminal(terminal_type: str) -> bool:
    return bool(_TERMINAL_NAME.match(terminal_type.lower()))


def abilities_in(terminal_type: str) -> Abilities | None:
    bits = re.fullmatch(r"MTTS ([0-9]{1,9})", terminal_type.upper())
    # Only the bits that we know: the enum would remember every value that it was given.
    return Abilities(int(bits[1]) & sum(Abilities)) if bits else None
