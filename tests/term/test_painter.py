import pyte
from hypothesis import given
from hypothesis import strategies as st

from door.term.cells import Canvas, lettering
from door.term.charsets import Charset
from door.term.painter import Painter

BANNER = lettering((("Jackpot", 3),))
runs = st.tuples(st.text("ab █\x1b", max_size=12), st.integers(0, 127))
frames = st.lists(
    st.tuples(st.integers(0, 78), st.integers(1, 3), st.lists(runs, max_size=3).map(tuple))
)


def looks(*frames):
    painter, screen = Painter(Charset.UTF8), pyte.Screen(80, 5)
    stream = pyte.ByteStream(screen)
    for frame in frames:
        canvas = Canvas()
        for x, y, text in frame:
            canvas.write(x, y, text)
        stream.feed(painter.paint(BANNER, canvas))
    return [[seen(screen.buffer[y][x]) for x in range(80)] for y in range(5)]


def seen(cell):
    ink, paper = cell.fg.replace("default", "white"), cell.bg.replace("default", "black")
    return (" ", paper) if cell.data == " " else (cell.data, paper, ink, cell.bold)


@given(frames, frames, frames)
def test_a_patched_screen_matches_one_drawn_afresh(first, second, shared):
    patched = looks(first + shared, shared + second)
    assert patched == looks(shared + second)
    assert all(row[79] == (" ", "black") for row in patched)


def test_an_unchanged_frame_costs_nothing():
    painter, canvas = Painter(Charset.CP437), Canvas()
    canvas.write(3, 3, (("█ hello", 7),))
    assert b"\xdb hello" in painter.paint(BANNER, canvas)
    assert painter.paint(BANNER, canvas) == b""


def test_wide_characters_keep_the_columns_in_line():
    def row(name):
        return [(0, 1, ((name, 7), ("|", 7)))]

    assert looks(row("abcd"), row("骰子"))[1][4][0] == "|"
    assert Charset.CP437.bytes_of("骰é") == b"??\x82"


def test_a_wide_character_at_the_margin_does_not_reach_column_80():
    canvas = Canvas()
    canvas.write(76, 1, (("骰子", 7),))
    sent = Painter(Charset.UTF8).paint(BANNER, canvas).decode()
    assert "骰" in sent and "子" not in sent
