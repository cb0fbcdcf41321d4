"""Art as editors save it: against ansilove, and as each kind of terminal is sent it."""

import random
import subprocess

import pytest
from PIL import Image

from door.term import ansi, art
from door.term.cells import BLANK, ink_of, paper_of
from door.term.charsets import Charset
from door.view.html.pictures import as_svg
from tests.support.caller import Caller
from tests.support.cases import CASES
from tests.support.site import program

VGA = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff".split()  # noqa: SIM905
ICED = (CASES / "art/ice-and-glyphs.ans").read_bytes()
ICE_SAUCE = ICED[-art.SAUCE_BYTES - 1 :]


def drawn_at_random(chance):
    """Rows are often full, and then followed by whatever an editor may put there."""
    colours = ([b"0", b"0;1", b"0;5", b"0;1;5"], range(30, 38), range(40, 48))
    pieces = (
        lambda: b"\x1b[%s;%d;%dm" % tuple(map(chance.choice, colours)),
        lambda: b"\x1b[%dC" % chance.randint(1, 30),
        lambda: bytes(chance.choices(b"\xdb\xdc\xdf ", k=chance.choice([1, 7, 40, 80]))),
        lambda: b"\r\n",
    )
    return b"".join(one() for one in chance.choices(pieces, (6, 2, 6, 1), k=150)) + ICE_SAUCE


@pytest.mark.parametrize("seed", range(8))
def test_it_is_read_as_ansilove_reads_it(tmp_path, seed):
    (path := tmp_path / "art.ans").write_bytes(data := drawn_at_random(random.Random(seed)))
    subprocess.run([program("ansilove"), "-q", "-i", "-o", tmp_path / "art.png", path], check=True)
    theirs, ours = Image.open(tmp_path / "art.png").convert("RGB"), art.parse(data)
    for y, row in enumerate(ours.crop(0, 0, 80, theirs.height // 16).rows):
        for x, (glyph, look) in enumerate(row):
            for inked, down in (("█▀", 2), ("█▄", 13)):
                shown = "".join(f"{one // 17:x}" for one in theirs.getpixel((8 * x, 16 * y + down)))
                assert VGA[ink_of(look) if glyph in inked else paper_of(look)] == shown, (x, y)


def test_an_indent_after_a_full_row_is_kept():
    picture = art.parse((CASES / "art/indent.ans").read_bytes())
    assert picture.rows[1][:21] == (*[BLANK] * 20, ("I", 7))


def sent(data, charset):
    picture, caller = art.parse(data), Caller(None, charset=charset)
    caller.feed(ansi.patch((0, 0, 79, 1), (), ((0, 0, picture),), Charset(charset))[0])
    return caller


def test_a_utf_8_terminal_and_a_page_get_bright_backgrounds_and_symbols():
    caller = sent(ICED, "utf-8")
    assert caller.text.strip() == "DARKICED <♥♦►▲>"
    assert [caller.screen.buffer[0][x].bg for x in (0, 4)] == ["red", "brightred"]
    assert "♥" in as_svg(art.parse(ICED)) and "#f55" in as_svg(art.parse(ICED))


def test_a_bbs_terminal_gets_the_nearest_and_no_control_code():
    assert sent(ICED, "cp437").text.strip() == "DARKICED <■■>^>"
    caller = sent(b"\x1b[5;41;34m \xdf\xb0" + ICE_SAUCE, "cp437")
    cells = [caller.screen.buffer[0][x] for x in range(3)]
    assert [(one.data, one.fg, one.bold) for one in cells] == [(g, "red", True) for g in "█▄▓"]
    assert b"101" not in caller.raw
