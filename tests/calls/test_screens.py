import re

from tests.support.caller import terminal_type, window_size
from tests.support.people import scored

TOUR = [
    ("h", "each player's best"),
    ("qf", "champions"),
    ("qc", "Points fed"),
    ("qi", "Three GROANs"),
    ("qw", "1 player on now"),
    ("qo", "Character set"),
    ("qz", "Play the computers"),
    ("n", "Waiting for players"),
    ("p", "Leave Game"),
    ("qqqg", "Turns Left"),
    ("r", "Rolled"),
    ("qy", "Final score"),
]


async def test_every_screen_has_the_jackpot_and_help_and_keeps_to_79_by_24(server):
    ann = await server.player("W" * 20, size=(100, 30))
    for keys, sign in TOUR:
        await ann.does(keys, sign)
        await ann.does("?", "Draw the screen again")
        ann.press("x")
        await ann.loses_sight_of("Draw the screen again")
        assert "Jackpot 100" in ann.rows[0]
        for y, row in ann.screen.buffer.items():
            assert all(x < 79 and y < 24 for x in row), "a cell was written outside 79 x 24"
    sent = ann.raw[ann.raw.index(b"\x1b") :]
    assert not re.search(rb"(?<!\r)\n|\xff|\x1b\[[MN]", sent)


async def test_every_screen_in_plain_mode(site, server):
    ann = await server.player("Ann")
    await ann.does("op", "Plain mode: on")
    ann.press("qq")
    await ann.is_let_go("Thanks for playing")
    ann = await (await server.call()).log_in("Ann", "Welcome, Ann")
    ann.raw = b""
    for keys, sign in TOUR:
        await ann.does(keys, sign)
    assert b"\x1b" not in ann.raw and ann.raw.isascii()
    assert ann.raw.count(b"Jackpot 100") >= 6


async def test_plain_mode_hears_of_the_jackpot_and_keeps_what_was_typed(site, server):
    typist = await server.call(first=terminal_type("dumb"))
    await typist.does("Bo", "Handle: Bo")
    site.load_dice("123", "GG1")
    (await server.player("Ann")).press("grr")
    await typist.sees("Jackpot 106 - Ann fed the pot 6\nHandle: Bo")


async def test_a_small_window_gets_plain_mode_until_it_grows(server):
    ann = await server.player("Ann", first=window_size(36, 25))
    await ann.does("i", "Every node")
    assert max(map(len, ann.text.splitlines())) < 36
    ann.send(window_size(80, 24))
    await ann.sees("█")


async def test_a_misjudged_caller_switches_before_logging_in(server):
    caller = await server.call(first=terminal_type("ansi"), charset="utf-8", answers_probe=False)
    await caller.sees("\ufffd")
    await caller.does("\t", "Display: UTF-8")
    assert "█" in caller.text and "\ufffd" not in caller.text
    await caller.sign_up("Ann")
    assert "█" in caller.text


async def test_options_are_remembered(server):
    ann = await server.player("Ann", charset="utf-8")
    await ann.does("ocb", "Bell +off")
    again = await server.call(charset="utf-8", answers_probe=False)
    await again.log_in("Ann")
    await again.does("o", r"set +UTF-8[^\0]*Animation +off[^\0]*Bell +off")
    assert "█" in again.text


async def test_arrows_enter_and_redraw(server):
    ann = await server.player("Ann")
    await ann.does("\x1b[A\r", "1 player on now")
    await ann.sees("Q Back")
    before = ann.text
    ann.screen.reset()
    ann.press("\x0c")
    await ann.until(lambda: ann.text == before, "the screen again")


async def test_high_scores_are_paged_with_the_own_row_marked(store, server):
    for number in range(30):
        await scored(store, f"Rival {number}", 100 + number)
    ann = await server.player("Ann")
    await ann.does("gqy\rh", r"1 +Rival 29 +129[^\0]*Page 1 of 3")
    await ann.does("n", "13 +Rival 17")
    await ann.does("m", "> +31 +Ann +0")


async def test_whos_on_lists_players_on_all_nodes_and_not_bare_connections(site, server):
    await (await server.call()).sees("Handle:")
    bob = await (await site.serve()).player("Bob")
    await bob.does("gr", "Rolled")
    ann = await server.player("Ann")
    await ann.does("w", r"2 players on now[^\0]*Bob +Playing Groan +telnet")


async def test_an_idle_caller_is_warned_then_let_go(site):
    site.configure(idle_seconds=3)
    ann = await (await site.serve()).player("Ann")
    await ann.does("g", "Still there")
    ann.press("x")
    await ann.loses_sight_of("Still there")
    await ann.is_let_go("idle too long")
    assert site.sql("SELECT count(*) FROM matches WHERE phase = 'playing'") == [(1,)]


async def test_plain_mode_chosen_at_the_title_is_remembered_and_lists_a_key_once(server):
    ann = await server.call()
    await ann.sees("█")
    await ann.does("\t\t", "Display: plain")
    await ann.sign_up("Ann", animation=True)
    ann = await (await server.call()).log_in("Ann", "Welcome, Ann")
    ann.raw = b""
    await ann.does("grrrq", "Give up")
    assert b"\x1b" not in ann.raw and ann.raw.count(b"[R] Roll") == 1
