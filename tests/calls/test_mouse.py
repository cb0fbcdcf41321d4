from tests.support.tables import seat


def click(caller, x, y):
    caller.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")


def is_reporting(caller):
    return caller.raw.rfind(b"?1000h") > caller.raw.rfind(b"?1000l")


async def test_seats_start_dice_roll_and_stop_can_be_clicked(site, server):
    ann, bob = await server.player("Ann"), await server.player("Bob")
    assert not is_reporting(ann)
    await seat([ann, bob])
    click(ann, 3, 2)
    await bob.sees(r"\n Ann +2 vacant")
    site.load_dice("1", "111234")
    click(ann, *ann.find("Start  "))
    await ann.sees("R Roll")
    click(ann, *ann.find("Roll  "))
    await ann.sees("rolled 1 1 1")
    click(ann, 16, 10)
    click(ann, 25, 12)
    ann.press(f"\x1b[M {chr(33 + 34)}{chr(33 + 10)}\x1b[M#AA")  # The older encoding.
    await ann.does("\x1b[<64;45;10M", "Selected 1000")  # A turn of the wheel selects nothing.
    click(ann, *ann.find("Stop"))
    await bob.sees("Ann banked 1000")

    await ann.does("qy", "Join a game")
    await ann.until(lambda: not is_reporting(ann))
    assert is_reporting(bob)
    bob.press("\x03")
    await bob.is_let_go()
    assert not is_reporting(bob)
