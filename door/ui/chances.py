"""Everybody's chance of winning, for those who only look on."""

from door.core.game import Chances
from door.matches.match import Match
from door.text import shorten
from door.ui.kit.layout import NARROW, NOTHING, Part
from door.ui.kit.parts import Spoken, Words
from door.ui.kit.theme import amber, label, value

GAUGE_COLUMNS = 20


def chance_line(match: Match, chances: Chances | None, columns: int) -> Part:
    """On one row: the likeliest, in the order of their seats. Between two, a gauge."""
    if chances is None:
        return NOTHING
    shares, is_narrow = chances.shares, columns < NARROW
    count = 2 if is_narrow else (columns - 20) // 15
    places = sorted(sorted(shares, key=shares.__getitem__, reverse=True)[:count])
    title = "Estimate: " if chances.is_estimate else "To win: "
    room = (columns - len(title) - 2) // len(places) - 7
    gap = label("  ")
    if len(shares) == 2 and not is_narrow:
        lit = round(GAUGE_COLUMNS * shares[places[0]])
        gap += value("█" * lit) + amber("▒" * (GAUGE_COLUMNS - lit)) + gap
        room -= GAUGE_COLUMNS // 2 + 1
    first, *rest = (
        label(f"{shorten(match.seats[at].name, room)} ") + value(f"{shares[at]:.0%}")
        for at in places
    )
    said = ", ".join(f"{match.seats[at].name} {share:.0%}" for at, share in shares.items())
    return Spoken(Words(sum((gap + one for one in rest), label(title) + first)), title + said)
