"""A sysop's art is used if it can do the original's job."""

import shutil

import pytest

from door.term.art import ArtError
from door.view import art
from tests.support.hosts import door_player
from tests.support.site import ROOT

SHIPPED = sorted((ROOT / "ansi").glob("*.ans"))
DICE = (ROOT / "ansi/groan-dice.ans").read_bytes()


def read(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    return art.read_own(tmp_path / name)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_a_copy_will_do_and_a_scrap_will_not(tmp_path, path):
    assert read(tmp_path, path.name, path.read_bytes())[1] == ""
    for scrap in (b"", b"x", b" \r\n" * 50, b"\x1b[2J", b"\r\n" * 50 + b"out of sight"):
        with pytest.raises(ArtError):
            read(tmp_path, path.name, scrap)


@pytest.mark.parametrize(
    "path",
    [path for path in SHIPPED if not path.read_bytes().isascii()],
    ids=lambda path: path.name,
)
def test_art_saved_as_utf_8_never_passes_without_a_word(tmp_path, path):
    try:
        _, words = read(tmp_path, path.name, path.read_text("cp437").encode())
    except ArtError as error:
        words = str(error)
    assert "save it as CP437" in words


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("groan-dice.ans", b"\n".join(DICE.split(b"\n")[:22]), "frame 1 of row 3 is empty"),
        ("groan-dice.ans", (ROOT / "ansi/groan-dice-narrow.ans").read_bytes(), "is empty"),
        ("groan-dice-narrow.ans", DICE, "larger grid"),
        ("dice.ans", DICE, "one of the names"),
    ],
    ids=["cut short", "too small", "too large", "misnamed"],
)
def test_a_sheet_must_keep_its_grid(tmp_path, name, data, cause):
    with pytest.raises(ArtError, match=cause):
        read(tmp_path, name, data)


def test_a_small_picture_and_a_signed_sheet_will_do(tmp_path):
    assert read(tmp_path, "logo.ans", b"My BBS")[1] == ""
    assert "is cropped" in read(tmp_path, "groan-dice.ans", DICE + b"\r\nby Ann")[1]


def test_every_file_is_listed():
    assert {piece.file for piece in art.pieces().values()} == {path.stem for path in SHIPPED}


async def test_callers_get_the_shipped_dice_and_the_sysop_is_told(site):
    async def first_roll(name):
        caller = await door_player(site, name)
        site.load_dice("123")
        await caller.does("gr", "Rolled 1 2 3")
        await caller.has_groan(6, 0, 20)
        await caller.until(lambda: caller.text.count("█") > 100, "the dice")

    (own := site.data_dir / "ansi").mkdir(parents=True)
    (own / "groan-dice.ans").write_bytes(b"x")
    shutil.copy(ROOT / "ansi/logo.ans", own)
    for name in ("Ann", "Bob"):
        await first_roll(name)
    assert site.log.count("Not using") == site.log.count("Not using groan-dice.ans") == 1
    assert "groan-dice.ans is not used: frame 2" in await site.output("doctor", "--json")
