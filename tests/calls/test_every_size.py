"""Every screen at every size, with the longest names and numbers."""

import re
from itertools import chain, count
from unittest.mock import patch

import pytest

from door.term.canvas import flatten
from door.term.cells import BLACK, BRIGHT, ink_of
from door.term.charsets import Charset
from door.ui.paged import Document
from door.ui.screen import Screen
from tests.support.snapshots import serving, snapshot
from tests.support.tour import EXTREME, Tour

SIZES = [(40, 22), (40, 30), (64, 24), (80, 23), (80, 24), (132, 50)]
ART = set(" ▄▀█▓▒░▌▐")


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
                    if char.isalnum() and ink_of(look) == BLACK | BRIGHT and picture.height == 1:
                        yield f"{said!r} is dark grey"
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
    view = call.terminal._view
    if not isinstance(view, Document):
        yield snapshot(call, size)
        return
    for page in count():
        with patch.object(view, "page", page):
            shot = snapshot(call, size)
        yield shot
        if not re.search(rf"Page {page + 1} of (?!{page + 1}\b)", shot.caller.text):
            return


def concrete_screens(base=Screen):
    for screen in base.__subclasses__():
        yield from concrete_screens(screen)
        if not screen.__subclasses__() and screen.__module__.startswith("door."):
            yield screen


@pytest.mark.timeout(600)  # It draws over five hundred screens.
async def test_nothing_is_cut_overlapping_or_wrapped(site, store):
    faults, seen = set(), set()

    def look(name, call, signs):
        seen.add(type(call.terminal._view))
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
    assert set(concrete_screens()) <= seen
