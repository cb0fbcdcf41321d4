"""The one palette: what each role looks like on a terminal."""

from collections.abc import Callable
from functools import lru_cache

from door.term.cells import BLACK, BLUE, BRIGHT, BROWN, GREEN, GREY, RED, Runs, style
from door.text import shorten
from door.view.text import Role, Text, as_text

GOLD = BROWN | BRIGHT
WHITE = GREY | BRIGHT
NAME_COLUMNS = 22
Ink = Callable[[object], Runs]


def _ink(colour: int, paper: int = BLACK) -> Ink:
    look = style(colour, paper)
    return lambda shown: ((str(shown), look),)


hotkey = strong = _ink(WHITE)
label = _ink(GREY)
faint = _ink(BLACK | BRIGHT)
value = _ink(GOLD)
amber = _ink(BROWN)
loss = _ink(RED | BRIGHT)
selected = _ink(GREEN | BRIGHT)
kept = _ink(BLUE | BRIGHT)
marked = _ink(BLACK, BROWN)  # PuTTY draws brown as yellow, on which nothing light can be read.

INKS: dict[Role, Ink] = {
    Role.PLAIN: label,
    Role.NAME: strong,
    Role.STRONG: strong,
    Role.VALUE: value,
    Role.ACCENT: amber,
    Role.GOOD: selected,
    Role.LOSS: loss,
    Role.KEY: hotkey,
}


@lru_cache(maxsize=4096)
def inked(text: Text | str) -> Runs:
    return tuple(
        INKS[role](shorten(run, NAME_COLUMNS) if role is Role.NAME else run)[0]
        for run, role in as_text(text)
    )
