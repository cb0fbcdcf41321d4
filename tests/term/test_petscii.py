import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.term.cells import BLACK, BRIGHT, BROWN, GREY, RED, Canvas, lettering, style
from door.term.charsets import Charset
from door.term.painter import Painter, SlowPainter
from tests.support.caller import terminal_type, window_size
from tests.support.home_computers import Atari, Commodore
from tests.support.narrow import GOLD, MARKED, PLAIN, Corners, showing

BANNER = lettering((("Jackpot", GOLD),))
WHITE = GREY | BRIGHT
runs = st.tuples(st.text('aB "█▀▄▌▒■─é骰\x93', max_size=12), st.integers(0, 127))
frames = st.lists(
    st.tuples(st.integers(-3, 42), st.integers(1, 25), st.lists(runs, max_size=3).map(tuple))
)


def painted(*frames, is_slow=False):
    painter = (
        SlowPainter(Charset.PETSCII, 39, 24, 9) if is_slow else Painter(Charset.PETSCII, 39, 24)
    )
    c64 = Commodore(None)
    c64.feed(painter.clear())
    for frame in frames:
        canvas = Canvas(39, 24)
        for x, y, text in frame:
            canvas.write(x, y, text)
        c64.feed(painter.paint(BANNER, canvas))
    while painter.has_more:
        c64.feed(painter.paint(BANNER, canvas))
    assert not c64.mishaps and b"\xff" not in c64.raw
    return c64


def looks(c64):
    cells = (c64.screen.buffer[y][x] for y in range(25) for x in range(40))
    return [cell[:4] if cell.data != " " else cell.bg.replace("default", "black") for cell in cells]


@given(frames, frames, frames, st.booleans())
def test_a_patched_screen_matches_one_drawn_afresh(first, second, shared, is_slow):
    patched = painted(first + shared, shared + second, is_slow=is_slow)
    assert looks(patched) == looks(painted(shared + second))


@pytest.mark.parametrize(
    ("glyph", "look", "shown"),
    [
        ("a", GOLD, ("a", "brown", "black", True)),
        ("A", MARKED, ("A", "black", "brown", False)),
        ("█", style(WHITE), ("█", "white", "black", True)),
        *((half, style(RED), (half, "red", "black", False)) for half in "▀▄▌▐"),
        ("▀", style(BLACK, GREY), ("▄", "white", "black", False)),
        ("▀", style(WHITE, RED), ("▀", "white", "black", True)),
        ("▄", style(BROWN | BRIGHT, BROWN), ("█", "brown", "black", True)),
    ],
)
def test_how_a_cell_looks(glyph, look, shown):
    assert painted([(0, 1, ((glyph, look),))]).screen.buffer[1][0][:4] == shown


def test_a_typed_letter_costs_one_byte():
    painter = Painter(Charset.PETSCII, 39, 24)
    for typed in ("An", "Ann"):
        canvas = Canvas(39, 24)
        canvas.cursor = (canvas.write(20, 20, ((typed, PLAIN),)), 20)
        sent = painter.paint(BANNER, canvas)
    assert sent == b"N"


@pytest.mark.parametrize(("kind", "charset"), [(Commodore, "petscii"), (Atari, "atascii")])
def test_no_text_is_a_control_code(kind, charset):
    for code in (*range(0x20, 0x7F), *range(0xA1, 0x100), *range(0x2500, 0x25A1)):
        machine = kind(None)
        machine.is_lower_case = True
        machine.feed(Charset(charset).bytes_of(chr(code)))
        assert not machine.mishaps and machine.screen.cursor.x == 1, hex(code)


@pytest.mark.parametrize(("told", "columns"), [((0, 0), 39), ((80, 25), 79)], ids=["64", "128"])
async def test_a_commodore_that_names_itself_gets_no_escape_code(told, columns):
    view = Corners(lambda canvas: canvas.touchable("R", 0, 0, 9))
    first = window_size(*told) + terminal_type("PETSCII")
    async with showing(view, first, Commodore, size=(columns + 1, 25)) as (c64, _):
        await c64.sees(f"Jackpot in {columns}\nSize {columns}x24[^#]*#")
        assert not c64.mishaps
    assert b"\x1b" not in c64.raw and "Goodbye" in c64.text


async def test_a_modems_own_type_and_size_do_not_hide_a_commodore():
    first = terminal_type("VT100") + window_size(80, 24)
    async with showing(Corners(), first, Commodore) as (c64, _):
        await c64.does("\b", "Jackpot in 39\nSize 39x24[^#]*#")
        assert not c64.mishaps


async def test_byte_ff_is_doubled_over_telnet():
    async with showing(Corners()) as (caller, terminal):
        terminal.line.write(b"<\xff>")
        await caller.until(lambda: b"<\xff\xff>" in caller.raw)
