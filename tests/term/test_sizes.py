import pytest

from door.term.cells import TopLine, lettering
from tests.support.caller import terminal_type, window_size
from tests.support.narrow import PLAIN, Corners, banner, showing


@pytest.mark.parametrize("baud", [0, 9600])
@pytest.mark.parametrize(
    ("told", "usable"),
    [
        ((0, 0), (79, 24)),
        ((80, 25), (79, 24)),
        ((80, 23), (79, 23)),
        ((40, 22), (39, 22)),
        ((64, 0), (63, 24)),
        ((132, 50), (131, 50)),
        ((65535, 65535), (159, 60)),
    ],
)
async def test_a_view_fills_the_usable_size_and_no_more(told, usable, baud):
    columns, rows = usable
    async with showing(Corners(), window_size(*told), size=(170, 70), baud=baud) as (caller, _):
        await caller.sees(rf"Jackpot in {columns}\nSize {columns}x{rows}\n+ {{{columns - 1}}}#\n")
        assert caller.find("#") == (columns - 1, rows - 1)


async def test_a_resize_redraws_and_a_dragged_window_is_drawn_once():
    async with showing(Corners(), window_size(80, 24)) as (caller, _):
        await caller.sees("Size 79x24")
        caller.raw = b""
        caller.send(b"".join(window_size(columns, 23) for columns in range(79, 49, -1)))
        await caller.sees("Size 49x23[^#]*#")
        assert caller.text.count("#") == caller.raw.count(b"\x1b[2J") == 1


async def test_a_resize_that_leaves_the_usable_size_redraws_too():
    async with showing(Corners(), window_size(80, 24)) as (caller, _):
        await caller.sees("Size 79x24")
        caller.screen.reset()
        caller.send(window_size(80, 25))
        await caller.sees("Size 79x24")


@pytest.mark.parametrize(("columns", "width"), [(40, 39), (132, 131), (1, 20), (0, 79)])
async def test_plain_text_wraps_to_the_callers_width(columns, width):
    first = terminal_type("dumb") + window_size(columns, 24)
    async with showing(Corners(), first, size=(140, 25)) as (caller, _):
        await caller.sees(f"Width {width}\n(word\\s+){{40}}")
        assert width - 5 < max(map(len, caller.text.splitlines())) <= width


async def test_a_shorter_banner_leaves_nothing_of_a_longer():
    async with showing(Corners()) as (caller, terminal):
        await caller.sees("Jackpot in 79")
        caller.banner = banner("Pot")
        terminal.show_banner()
        await caller.sees("^Pot in 79\n")


def test_a_banner_is_drawn_once_for_each_width_and_never_overhangs():
    drawn = []
    made = TopLine("", lambda columns: drawn.append(columns) or lettering((("x" * 50, PLAIN),)))
    assert made.picture(39) is made.picture(39)
    assert (made.picture(39).width, made.picture(79).width, drawn) == (39, 50, [39, 79])
