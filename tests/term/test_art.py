import re
from importlib.resources import files

import pytest

from door.term import art
from door.term.cells import BRIGHT, GREY, RED, style
from door.view.art import pieces

PIECES = [piece for name, piece in pieces().items() if name == piece.file]


def chars(picture):
    return ["".join(char for char, _ in row).rstrip() for row in picture.rows]


@pytest.mark.parametrize("piece", PIECES, ids=lambda piece: piece.file)
def test_shipped_art_is_plain_cp437_that_fits(piece):
    data = (files("door.ansi") / f"{piece.file}.ans").read_bytes()
    assert not re.search(rb"[\x00-\x1f\xff]", re.sub(rb"\x1b\[[0-9;]*m|\r\n", b"", data))
    picture = art.parse(data)
    assert picture.width <= piece.width * (piece.across or 1) <= 79
    assert picture.height > 0


def test_colours_and_cursor_moves():
    picture = art.parse(b"\x1b[?7h\x1b[2Jab\x1b[3C\x1b[1;31;47m\xdb\r\n\x1b[0m\x1b[2;4Hz\x01\xff")
    assert chars(picture) == ["ab   █", "   z☺"]
    assert picture.rows[0][5] == ("█", style(RED | BRIGHT, GREY))


@pytest.mark.parametrize("end_of_file", [b"\x1a", b""])
def test_sauce_is_left_out_and_gives_the_width(end_of_file):
    record = bytearray(b"SAUCE00".ljust(128, b"\0"))
    record[96], record[104] = 4, 1
    data = b"abcdefgh" + end_of_file + b"COMNT" + b"c" * 64 + record
    assert chars(art.parse(data)) == ["abcd", "efgh"]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\n", b"\r", b"\r\r\n"])
def test_a_full_row_with_a_line_end_is_one_row(line_end):
    assert chars(art.parse(b"a" * 80 + line_end + b"b")) == ["a" * 80, "b"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b" ", "nothing drawn"), (b"x" * 300_000, "KB"), (b"\x1b[9999Bx", "rows")],
    ids=["blank", "huge", "tall"],
)
def test_unusable_art_names_the_cause(data, cause):
    with pytest.raises(art.ArtError, match=cause):
        art.parse(data)
