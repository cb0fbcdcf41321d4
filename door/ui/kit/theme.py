"""One palette, gold and amber, and the fixed role of each colour of text."""

from collections.abc import Callable

from door.term.cells import BLACK, BLUE, BRIGHT, BROWN, GREEN, GREY, RED, Text, style

GOLD = BROWN | BRIGHT
WHITE = GREY | BRIGHT

Role = Callable[[object], Text]


def _role(ink: int, paper: int = BLACK) -> Role:
    look = style(ink, paper)
    return lambda shown: ((str(shown), look),)


hotkey = _role(WHITE)
strong = _role(WHITE)
label = _role(GREY)
faint = _role(BLACK | BRIGHT)
value = _role(GOLD)
amber = _role(BROWN)
loss = _role(RED | BRIGHT)
selected = _role(GREEN | BRIGHT)
kept = _role(BLUE | BRIGHT)
marked = _role(WHITE, BROWN)
marked_value = _role(GOLD, BROWN)
