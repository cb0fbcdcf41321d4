"""Whole calls from terminals other than an 80-column ANSI one with a Latin keyboard."""

import re
import termios

import pytest

from tests.support.caller import terminal_type
from tests.support.home_computers import Atari, Commodore
from tests.support.hosts import door32
from tests.support.site import eventually
from tests.support.ways_in import ALL_WAYS, add_board, by_rlogin

NEXT_DISPLAY = "\x19"
MACHINES = [(Commodore, "petscii"), (Atari, "atascii")]


def widest(caller):
    return max(map(len, caller.text.splitlines()))


def chain_txt(site, columns):
    lines = [7, "Dora", "Real Name", "", 21, "F", 0, "01/01/26", columns, 25, 30, 0, 0, 1, 1, 3600]
    lines += ["", "", "", 38400, 1, "Test BBS", *[0] * 10]
    path = site.directory / "CHAIN.TXT"
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


@pytest.mark.parametrize(("kind", "charset"), MACHINES)
@pytest.mark.parametrize("by_type", [True, False], ids=["by type", "by key"])
async def test_a_home_computer_plays_a_game(site, server, kind, charset, by_type):
    caller = await server.call(first=terminal_type(charset.upper()) * by_type, kind=kind)
    await caller.does("\b" * (not by_type) + "Annx\b", "Handle: Ann\n")
    await caller.does("\rPass word\rPass word\r", "Who's on")
    site.load_dice("666")
    await caller.does("grsqy", "Final score 54")
    assert not caller.mishaps
    await (await server.call()).does("Ann\rPass word\r", "Who's on")


async def test_a_commodores_first_capital_is_enough_and_is_kept(server):
    c64 = await server.call(kind=Commodore)
    await c64.does("A", "Handle: A\n")
    await c64.does("nn\x1bBob", "Handle: Bob\n")


@pytest.mark.parametrize(("kind", "charset"), MACHINES)
@pytest.mark.parametrize("by_flag", [True, False], ids=["by flag", "by key"])
async def test_a_home_computer_behind_a_bbs(site, kind, charset, by_flag):
    command = site.command("door", door32(site, ansi=0), *["--charset", charset] * by_flag)
    caller = await site.on_pty(command, kind=kind)
    await caller.until(lambda: caller.raw)
    await caller.does("\b" * (not by_flag), "Who's on")
    await caller.does("gr", "Rolled")
    assert not caller.mishaps


async def test_a_door_told_its_character_set_does_not_guess(site):
    caller = await site.on_pty(site.command("door", door32(site), "--charset", "cp437"))
    await caller.sees("Who's on")
    await caller.does("\x14gr", "Rolled")


async def test_a_wrong_guess_is_undone_blind(server):
    caller = await server.call(answers_probe=False)
    caller.press("\x14")
    await caller.until(lambda: b"\x93" in caller.raw)
    await caller.does(NEXT_DISPLAY, "Display: CP437")
    await caller.does("Ann", "Handle: Ann")


async def test_tab_goes_round_every_display(server):
    c64 = await server.call(kind=Commodore)
    await c64.until(lambda: b"Handle" in c64.raw)
    c64.send(b"\t" * 3)
    await c64.sees("Display: PETSCII")
    c64.press("\t\t")
    await c64.until(lambda: b"Display: CP437" in c64.raw)


async def test_a_wrong_remembered_option_is_undone_blind_and_forgotten(site, server):
    ann = await server.player("Ann")
    ann.press("occcy")
    await eventually(lambda: "petscii" in site.sql("SELECT options FROM players")[0][0])
    await (await server.call()).log_in("Ann")  # It answered the probe, so it is no Commodore.

    silent = await server.call(answers_probe=False)
    silent.press("Ann\ropen sesame\r")
    await silent.until(lambda: b"\x0e\x92\x9b\x93" in silent.raw)
    await silent.does(NEXT_DISPLAY, r"Who's on[^\0]*Display: plain text")
    await eventually(lambda: "petscii" not in site.sql("SELECT options FROM players")[0][0])


async def test_a_remembered_option_does_not_garble_a_commodore(server):
    await (await server.player("Ann")).does("oc", "set +UTF-8")
    await (await server.call(first=terminal_type("PETSCII"), kind=Commodore)).log_in("Ann")


@pytest.mark.parametrize(
    ("pty", "dropfile", "columns"),
    [((64, 25), 80, 64), ((80, 25), 40, 40), ((0, 0), 40, 40), ((64, 25), 40, 64)],
)
async def test_a_door_believes_its_pty_unless_that_has_a_stock_size(site, pty, dropfile, columns):
    set_size = ["sh", "-c", f'stty cols {pty[0]} rows {pty[1]}; exec "$@"', "sh"]
    caller = await site.on_pty(set_size + site.command("door", chain_txt(site, dropfile)))
    await caller.sees("Who's on")
    await caller.does("i", "Roll three dice")
    assert columns - 16 < widest(caller) < columns


async def test_a_door_follows_its_pty(site):
    caller = await site.on_pty(site.command("door", door32(site)), size=(80, 12))
    await caller.sees("Who's on")
    assert "█" not in caller.text
    termios.tcsetwinsize(caller.slave, (25, 80))
    await caller.until(lambda: b"\xdb" in caller.raw, "the full screen")


async def test_rlogin_window_records_are_believed(site):
    secret = await add_board(site, "ABC")
    caller = await by_rlogin(await site.serve(*ALL_WAYS), secret, "[ABC]Dora")
    await caller.sees("█")
    caller.send(b"\xff\xffss\0\x18\0\x1e\0\0\0\0")
    await caller.until(lambda: "█" not in caller.text and "Who's on" in caller.text)
    assert widest(caller) < 30


async def test_unknown_keys_do_nothing_but_close_the_help(site, server):
    ann = await server.player("Ann", charset="utf-8")
    site.load_dice("123", "456")
    await ann.does("g?", "Draw the screen again")
    ann.press("\x1b[[C")
    await ann.loses_sight_of("Draw the screen again")
    await ann.does("\x1b[[C\x1bc\x1br\x1b]0;rs\aк", "Rolled 1 2 3")
    await ann.does("ыйн", "Final score 6")
    assert not (await site.scores())["scores"][0]["coached"]


async def test_a_field_takes_other_alphabets_as_they_are(server):
    caller = await server.call(charset="utf-8")
    await caller.sees("█")
    await caller.does("Иван\x1b[[C!", "Handle: Иван!\n")


async def test_a_terminal_of_which_nothing_is_known_gets_plain_text_that_says_what_to_press(server):
    c64 = await server.call(kind=Commodore)
    await c64.until(lambda: b"Handle:" in c64.raw)
    assert c64.rows[c64.screen.cursor.y - 1].startswith("COMMODORE: PRESS DEL.")
    assert c64.raw.count(b"\x1b") == 1  # The question that an ANSI terminal would have answered.
    await c64.does("\b", r"Return Continue\s+F1 Garbled")
    await c64.does("Ann\r", "press +Run/Stop")
    assert not re.search("Tab|Esc", c64.text)


async def test_it_gets_the_full_screen_when_it_answers_late_or_asks(server):
    late, silent = [await server.call(answers_probe=False) for _ in range(2)]
    for caller, keys in ((late, "\x1b[1;4R"), (silent, "\t")):
        await caller.sees("Handle:")
        await caller.does(keys, "████")


async def test_ctrl_d_rubs_out(server):
    await (await server.call()).does("Annx\x04", "Handle: Ann\n")
