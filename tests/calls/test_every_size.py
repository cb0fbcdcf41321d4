"""Every screen at every size, with the longest names and numbers."""

import re
from functools import cache
from itertools import chain, count
from pkgutil import resolve_name
from unittest.mock import patch

import pytest

from door.games import GAMES
from door.routes import ROUTES
from door.screens.games import screens_of
from door.term.cells import flatten, ink_of, paper_of
from door.term.charsets import Charset
from tests.support.snapshots import serving, snapshot
from tests.support.tour import EXTREME, Tour

SIZES = [(40, 22), (40, 30), (64, 24), (80, 23), (80, 24), (132, 50)]
ART = set(" ▄▀█▓▒░▌▐")


VGA = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff"
PUTTY = "000 b00 0b0 bb0 00b b0b 0bb bbb 555 f55 5f5 ff5 55f f5f 5ff fff"
LEAST_CONTRAST = 3  # As WCAG measures it.


def luminance(colour):
    red, green, blue = (((int(digit, 16) / 15 + 0.055) / 1.055) ** 2.4 for digit in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@cache
def is_legible(look):
    pairs = (
        sorted(luminance(palette.split()[at]) for at in (ink_of(look), paper_of(look)))
        for palette in (VGA, PUTTY)
    )
    return all(lighter / darker >= LEAST_CONTRAST for darker, lighter in pairs)


def faults_in(shot):
    canvas = shot.canvas
    for plane in shot.planes:
        taken = {}
        for left, top, picture in plane:
            for y, row in enumerate(picture.rows, top):
                said = "".join(char for char, _ in row).strip()
                for x, (char, look) in enumerate(row, left):
                    if (x, y) in taken:
                        yield f"{said!r} covers {taken[x, y]!r}"
                    if char != " " and not (0 <= x < canvas.columns and 0 <= y < canvas.rows):
                        yield f"{said!r} is cut off"
                    if char.isalnum() and picture.height == 1 and not is_legible(look):
                        yield f"{said!r} cannot be read in every palette"
                    if char not in ART:
                        taken[x, y] = said
    drawn = flatten((0, 1, canvas.columns, canvas.rows), tuple(canvas.layers))
    if ["".join(char for char, _ in row) + " " for row in drawn] != shot.caller.rows[1:]:
        yield "the terminal shows something else"
    if not any(key and area[3] == canvas.rows for area, key in canvas.targets):
        yield "the footer cannot be clicked"
    for line in shot.plain:
        if (
            re.search(r"\S  +\S.*\S  +\S", line)
            and line.startswith(("  ", "> "))
            and len(line) > canvas.columns
        ):
            yield f"the row {line!r} is broken in plain mode"


def every_page(call, size):
    cursor = call.viewer.showing.source().cursor
    for page in count():
        with patch.object(cursor, "page", page):
            shot = snapshot(call, size)
        yield shot
        if not re.search(rf"Page {page + 1} of (?!{page + 1}\b)", shot.caller.text):
            return


def every_screen():
    """By the routes, so that one which nothing imports is not missed. Two only lead to others."""
    names = [*ROUTES.values(), *(screens_of(game).screen for game in GAMES.values())]
    routed = {resolve_name(name).__name__ for name in names} - {"MatchScreen", "Joining"}
    return routed | {"Login", "ContestResult"}


@pytest.mark.timeout(600)  # It draws over five hundred screens.
async def test_nothing_is_cut_overlapping_or_wrapped(site, store):
    faults, seen = set(), set()

    def look(name, call, signs):
        seen.add(type(call.viewer.showing.source.__self__).__name__)
        for size in SIZES:
            shots = list(every_page(call, size))
            text = " ".join(shot.caller.text for shot in shots)
            flowing = " ".join(re.sub(r"[▄▀█▓▒░▌▐]|\n *> ", " ", text).split())
            missing = [f"{sign!r} is missing" for sign in signs if not re.search(sign, flowing)]
            faults.update(
                f"{name} at {size}: {fault}" for fault in chain(*map(faults_in, shots), missing)
            )
        mishaps = snapshot(call, (40, 24), Charset.PETSCII).caller.mishaps
        faults.update(f"{name} in PETSCII: {mishap}" for mishap in mishaps)

    async with serving(site, store) as server:
        await Tour(site, store, server, EXTREME, look).everything()
    assert not faults, "\n".join(sorted(faults))
    assert seen == every_screen()
