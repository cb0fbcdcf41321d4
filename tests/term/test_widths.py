import subprocess
import sys

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.term.cells import Canvas, flatten, lettering
from door.term.charsets import Charset
from door.term.painter import Painter
from door.text import SIMPLE, clip, pad, printable, shorten, width, wrap
from tests.support.disputing import RULERS, DisputingScreen
from tests.support.site import ROOT

PIECES = [
    "😎",
    "❤️",
    "👍🏽",
    "🇬🇧",
    "👨‍👩‍👧",
    "骰",
    "राम",
    "क्षि",
    "น้ำ",
    "q\u0301",
    "1",
    "23",
    "4",
    " ",
]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
layers = st.lists(st.tuples(st.integers(-2, 20), st.integers(1, 2), texts), max_size=4)


@pytest.mark.parametrize(
    ("ruler", "charset"),
    [*((ruler, Charset.UTF8) for ruler in RULERS), ("all narrow", Charset.CP437)],
)
@given(st.lists(st.tuples(texts, layers), min_size=1, max_size=3), layers)
def test_every_digit_is_in_its_place_and_no_other(ruler, charset, frames, shared):
    painter, screen = Painter(charset, 20, 3), DisputingScreen(ruler, 21, 3)
    stream = pyte.Stream(screen)
    for news, frame in frames:
        canvas, banner = Canvas(20, 3), lettering(((news, 7),)).crop(0, 0, 12, 1)
        for x, y, text in [(12, 0, "56"), *shared, *frame]:
            canvas.write(x, y, ((text, 7),))
        stream.feed(painter.paint(banner, canvas).decode(charset))
        for y, row in enumerate(flatten((0, 0, 20, 3), ((0, 0, banner), *canvas.layers))):
            for x, (glyph, _) in enumerate(row):
                shown = screen.buffer[y][x].data
                assert shown == glyph if glyph in SIMPLE else not shown.isdigit()


@given(texts | st.text(), st.integers(1, 12))
def test_text_is_measured_as_it_is_drawn(raw, columns):
    text = printable(raw)
    assert printable(text) == text
    assert lettering(((text, 7),)).width == width(text)
    assert text.startswith(clip(text, columns))
    assert width(pad(text, columns)) == columns
    lines = wrap(text, columns + 1)
    assert all(width(line) <= columns + 1 for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((name, name) for name in ("राम", "क्षत्रिय", "น้ำ", "Ọ̀la", "مُحَمَّد")),
        ("e\u0301", "é"),
        ("\u0301a \u0301b", "a b"),
        ("A\ufe0fn\u200dn\u034f\u3164", "Ann"),
        ("q" + "\u0301" * 50, "q" + "\u0301" * 4),
    ],
)
def test_marks_are_kept_where_they_show(typed, kept):
    assert printable(typed) == kept


def test_western_text_and_art_do_not_import_wcwidth():
    script = """
import sys
from door.term.cells import Canvas
from door.term.cells import lettering
from door.term.charsets import Charset
from door.term.painter import Painter
from door.text import pad, wrap
text, canvas = "Zo\\xeb " + bytes(range(128, 255)).decode("cp437"), Canvas()
canvas.write(0, 1, ((pad(wrap(text, 70)[1], 75), 7),))
Painter(Charset.CP437).paint(lettering(((text, 7),)), canvas)
assert not {"wcwidth", "door.term.petscii"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


@pytest.mark.parametrize("name", ["Annabel", "日本語です", "कुमारुकुमारु"])
@pytest.mark.parametrize("columns", range(-3, 6))
def test_a_name_fits_however_little_room_there_is(name, columns):
    room = max(0, columns)
    assert width(pad(name, columns)) == room
    assert width(shorten(name, columns)) <= room
    assert shorten(name, columns).count(".") == min(2, room)
