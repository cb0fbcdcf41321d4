import asyncio
import sqlite3
from contextlib import closing

import pytest

from door.term.terminal import RESIZE_SECONDS
from tests.support.caller import PASSWORD, terminal_type, window_size


async def test_sign_up_warns_checks_and_hides_the_password(site, server):
    caller = await server.call(charset="utf-8")
    await caller.sees("█")
    await caller.does("  Zoë  Ünal \r", "Choose a password:")
    await caller.sees("not encrypted")
    await caller.does("abc\r", "needs 4 to 128")
    await caller.does("secret?\r", "Repeat password:")
    await caller.does("secrat?\r", "did not match")
    await caller.does("secret?\rsecret?\r", "Who's on")
    assert b"secret" not in caller.raw and "secret" not in site.log
    [(name, password_hash)] = site.sql("SELECT name, password_hash FROM players")
    assert name == "Zoë Ünal" and password_hash.startswith("$argon2id$")

    by_cp437 = await server.call()
    await by_cp437.sees("█")
    await by_cp437.does("ZOë üNAL\r", "Password:")


async def test_two_sign_ups_for_one_handle_make_one_player(server):
    slow = await server.call()
    await slow.does("Ann\r", "Choose a password:")
    await server.player("ANN")
    await slow.does("other\rother\r", "just taken")


async def test_plain_mode_offers_no_keys_while_a_login_is_checked(site, server):
    (await server.player("Ann")).hang_up()
    caller = await server.call(first=terminal_type("dumb"))
    await caller.does("Ann\r", "Password:")
    with closing(sqlite3.connect(site.database)) as db:
        db.execute("BEGIN IMMEDIATE")  # Holds the login up, so that the redraw falls within it.
        await caller.does(f"{PASSWORD}\r", r"Password: \*{11}")
        caller.send(window_size(60, 24))
        await asyncio.sleep(4 * RESIZE_SECONDS)  # The redraw has nothing to send.
    await caller.sees("Who's on")
    assert b"Continue" not in caller.raw


async def test_wrong_guesses_end_the_call_and_are_throttled(server):
    (await server.player("Ann")).hang_up()
    first = await server.call()
    first.press("Ann\rone\rtwo\rthree\r")
    await first.is_let_go("Too many wrong passwords")
    second = await server.call()
    await second.does(f"Ann\rfour\rfive\r{PASSWORD}\r", "Wait a minute")
    await (await server.call(source="127.0.0.2")).log_in("Ann")


async def test_changing_a_password(server):
    ann = await server.player("Ann")
    await ann.does("owwrong\r", "not the password")
    await ann.does(f"w{PASSWORD}\rnew one\rnew one\r", "password is changed")
    again = await server.call()
    await again.does(f"Ann\r{PASSWORD}\r", "not the password")
    await again.does("new one\r", "Who's on")


async def test_a_second_call_takes_over_from_the_first(site, server):
    first = await server.player("Ann")
    second = await (await (await site.serve()).call()).log_in("Ann")
    await first.is_let_go("another line")
    await second.does("w", "1 player on now")


async def test_escape_codes_in_a_handle_reach_no_screen(site, server):
    watcher = await server.player("Ann")
    rogue = await server.call(charset="utf-8")
    await rogue.sees("█")
    await rogue.sign_up("M\x1b[5;35ma\x07\x9b\u202el\x00")
    site.load_dice("123", "GG1")
    rogue.press("grr")
    await watcher.sees("Mal fed the pot 6")
    assert b"35m" not in watcher.raw and b"\a" not in watcher.raw


@pytest.mark.parametrize(("handle", "cause"), [("---", "letter or a digit"), ("x" * 30, "20 char")])
async def test_a_bad_handle_is_explained(server, handle, cause):
    await (await server.call()).does(f"{handle}\r", cause)


async def test_sign_up_can_be_closed(site):
    site.configure(signup=False)
    await (await (await site.serve()).call()).does("Ann\r", "not taking new players")


@pytest.mark.parametrize("first", [b"", terminal_type("dumb")], ids=["full screen", "plain"])
async def test_a_second_enter_does_not_put_the_password_in_the_handle(server, first):
    await server.player("Ann")
    for handle, rest in (("Ann", ""), ("Newt", f"\r{PASSWORD}\r")):
        caller = await server.call(first=first)
        await caller.sees("Handle:")
        await caller.does(f"{handle}\r\r", "Type the password")
        await caller.does(f"{PASSWORD}\r{rest}", "Who's on")
        assert b"sesame" not in caller.raw


@pytest.mark.parametrize("way_back", ["\x1b", "q\r"])
async def test_backing_out_of_somebody_elses_handle(server, way_back):
    await server.player("Ann")
    caller = await server.call()
    await caller.sees("██")  # Until its terminal has answered, it is spoken to in plain text.
    await caller.does("Ann\r", "If that is not you, press Esc")
    await caller.does(way_back, "Handle:")
    await caller.does("Anna\r", "Welcome, Anna")


@pytest.mark.parametrize("first", [b"", terminal_type("dumb")], ids=["full screen", "plain"])
async def test_a_password_typed_after_a_refused_handle_is_neither_shown_nor_kept(
    site, server, first
):
    caller = await server.call(first=first)
    await caller.sees("Handle:")
    await caller.does("Sysop\r", "game's own")
    await caller.does("secretpw\r", "You are new here")
    await caller.does("secretpw\rsecretpw\r", "cannot be your handle")
    assert b"secret" not in caller.raw and not site.sql("SELECT name FROM players")
    assert "secret" not in site.log


async def test_one_typed_ahead_of_a_refusal_is_dropped(site, server):
    caller = await server.call()
    await caller.sees("Handle:")
    await caller.does("!!!\rhunter2\r", "needs a letter")
    await caller.does(f"Ann\r{PASSWORD}\r{PASSWORD}\r", "Who's on")
    await caller.does("owwrong\rpqg\rpqg\r", "not the password")
    await caller.does("b", "Bell +off")
    assert b"hunter2" not in caller.raw and not site.sql("SELECT 1 FROM matches")


async def test_one_who_must_wait_stays_at_the_password_prompt(server):
    await server.player("Ann")
    for guesses, words in (("a\rb\rc\r", "sysop can reset"), ("d\re\rf\r", "Wait a minute")):
        caller = await server.call()
        await caller.sees("Handle:")
        await caller.does(f"Ann\r{guesses}", words)
    await caller.does("hunter2", r"Password: \*{7}")
