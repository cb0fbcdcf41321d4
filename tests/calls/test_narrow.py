"""Whole games on small screens and slow lines."""

import random
import statistics

import pytest

from tests.support.caller import PASSWORD, terminal_type, window_size
from tests.support.home_computers import Commodore
from tests.support.hosts import door_caller
from tests.support.people import scored

TERMINALS = {
    "40 columns": {"first": window_size(40, 22), "size": (40, 22)},
    "PETSCII": {"first": terminal_type("petscii"), "kind": Commodore},
}


@pytest.mark.parametrize("terminal", TERMINALS.values(), ids=TERMINALS)
async def test_whole_games_of_both(site, terminal):
    site.configure(groan_turns=2, zilch_target=3000)
    ann = await (await site.serve()).call(**terminal)
    await ann.sees(r"█[^\0]*Handle:")
    await ann.does(f"Ann\r{PASSWORD}\r{PASSWORD}\r", "Who's on")
    site.load_dice("666", "3G5", "1", "123456", *["123446", "23446"] * 2)
    await ann.does("gr", r"█[^\0]*Rolled 6 6 6")
    await ann.does("s", "Saved 54")
    await ann.has_groan(0, 54, 1)
    await ann.does("r", r"Rolled 3 GROAN 5[^\0]*Final score 54")
    await ann.does("\rzcr", r"Your turn[^\0]*Ann rolled 1 2 3 4 5 6")
    await ann.does("as ", "Ann wins with 3000")
    assert not getattr(ann, "mishaps", None)
    assert all(row[39] == " " for row in ann.rows)


async def test_a_taller_screen_shows_more_rows_as_soon_as_it_grows(store, server):
    for number in range(40):
        await scored(store, f"Rival {number}", 100 + number)
    ann = await server.player("Ann", size=(80, 50))
    await ann.does("h", "Page 1 of 4")
    ann.send(window_size(80, 50))
    await ann.sees(r"37 +Rival 3 [^\0]*Page 1 of 2")


async def test_a_table_fits_in_plain_mode_and_the_other_columns_are_a_key_away(store, server):
    await scored(store, "W" * 20, 123)
    ann = await server.player("Ann", first=terminal_type("dumb") + window_size(40, 24))
    await ann.does("h", r"1 +W{20} +123\n")
    await ann.does("xx", r"1 +W{20} +20\d\d-")


async def test_a_roll_is_small_on_a_slow_line(site):
    dora = await door_caller(site, baud=9600)
    await dora.does("g", "Turns Left")
    chance, sizes = random.Random(1), []
    for _ in range(15):
        faces = " ".join(chance.sample("123456", 3))
        site.load_dice(faces.replace(" ", ""))
        before = len(dora.raw)
        await dora.does("r", f"Rolled {faces}")
        sizes.append(len(dora.raw) - before)
    assert statistics.median(sizes) <= 240
