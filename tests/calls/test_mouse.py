import re

import pytest

from tests.support.caller import window_size
from tests.support.tables import seat


def is_reporting(caller):
    return caller.raw.rfind(b"?1000h") > caller.raw.rfind(b"?1000l")


async def test_seats_start_dice_roll_and_stop_can_be_clicked(site, server):
    ann, bob = await server.player("Ann"), await server.player("Bob")
    await seat([ann, bob])
    ann.click(3, 2)
    await bob.sees(r"\n +Ann +2 vacant")
    site.load_dice("1", "111234")
    ann.click(*ann.find("Start  "))
    await ann.sees("R Roll")
    ann.click(*ann.find("Roll  "))
    await ann.sees(r"rolled 1 1 1[^\0]*key 6")
    first, second, third, fourth = (ann.find(f"key {die}") for die in "1234")
    ann.click(first[0], first[1] - 3)
    ann.click(*second)
    ann.press(f"\x1b[M {chr(33 + third[0])}{chr(33 + third[1])}\x1b[M#AA")  # The older encoding.
    await ann.does(f"\x1b[<64;{fourth[0]};{fourth[1]}M", "Selected 1000")  # The wheel does nothing.
    ann.click(*ann.find("S Stop"))
    await bob.sees("Ann banked 1000")

    assert is_reporting(bob)
    bob.press("\x03")
    await bob.is_let_go()
    assert not is_reporting(bob)


@pytest.mark.parametrize("size", [(80, 24), (40, 22)])
async def test_menus_lists_and_footers_answer_a_click(site, server, size):
    ann = await server.player("Ann", first=window_size(*size), size=size)
    for words, sign in [
        ("G  Groan", "Turns Left"),
        ("R Roll", "Rolled"),
        ("Q Leave", "Give up"),
        ("Give up", "Q Back"),
        ("Q Back", "My games"),
        ("My games", "finished"),
        ("finished", "R Replay"),
        ("? Help", "Press any key"),
        ("Press any key", r"Ended[^\0]*Q Back"),
        ("Q Back", "Enter Open"),
        ("Q Back", "Options"),
        ("Options", "Bell +on"),
        ("Bell", "Bell +off"),
    ]:
        await ann.sees(re.escape(words))
        x, y = ann.find(words)
        ann.click(x + len(sign) % 3, y)  # Never twice in one cell, which would be a double click.
        await ann.sees(sign)
