"""Fields, and the messages around them."""

from tests.support.caller import PASSWORD, window_size
from tests.support.locks import locked
from tests.support.tables import bank, start


async def test_a_handle_and_a_remark_may_begin_with_a_question_mark(site, server):
    ann, bob = await start(site, [await server.player("?Ann"), await server.player("Bob")])
    ann.press("t?!\r")
    await bob.sees(r"\?Ann: \?!")


async def test_a_question_mark_alone_at_the_title_is_help(server):
    await (await server.call()).does("?\r", "Draw the screen again")


async def test_a_remark_that_is_too_long_is_not_sent_cut_without_a_word(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    await ann.does(f"t{'x' * 59}yz\r", "60 characters is the limit. Press Enter again")
    assert "Ann:" not in bob.text
    ann.press("\r")
    await bob.sees("Ann: x{59}y\n")


async def test_escape_at_the_repeated_password_starts_again(server):
    caller = await server.call()
    await caller.does(f"Ann\r{PASSWORD}\r", "Repeat password:")
    await caller.does("\x1b", "Handle:")
    assert "did not match" not in caller.text


async def test_a_notice_does_not_cover_the_newest_talk(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    await ann.does("tone\rttwo\rtthree\r", "Ann: three")
    await bob.does("r", r"Ann: three[^\0]*not your turn")
    await site.output("notice", "Closing soon. " * 12)
    await bob.sees(r"Ann: three[^\0]*Sysop: Closing[^\0]*not your turn")


async def test_a_redraw_while_a_password_is_checked_keeps_the_field(site, server):
    (await server.player("Ann")).hang_up()
    caller = await server.call()
    await caller.does(f"Ann\r{PASSWORD}", r"Password: \*{11}")
    async with locked(site, 0):  # Signing on waits for it.
        caller.press("\r")
        caller.screen.reset()
        caller.send(window_size(70, 24))
        await caller.sees(r"Password: \*{11}")
    await caller.sees("Who's on")


async def test_keys_are_shown_to_be_positions(site, server):
    ann, _ = await start(site, [await server.player("Ann"), await server.player("Bob")])
    site.load_dice("246345")
    await ann.does("r5", r"key 6[^\0]*Keys go by position: key 5 is a 4. The 5 is key 6")


async def test_a_last_turn_shows_what_is_needed_and_asks_before_a_losing_stop(site):
    site.configure(zilch_target=1000)
    server = await site.serve()
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    await ann.sees("To 1000, then one more round")
    await bank(site, ann, "111234")
    await bob.sees("1050 more to win")
    site.load_dice("555234", "666")
    await bob.does("ras", r"550 more to win[^\0]*Stop 500 behind, and lose\?")
    await bob.does("nra", "Stop to win!")
    await bob.does("s", "Bob wins with 1100")


async def test_groans_dice_stay_after_a_save(site, server):
    ann = await server.player("Ann")
    site.load_dice("123")
    await ann.does("gr", "Rolled 1 2 3")
    dice = ann.rows[1:13]
    await ann.does("s", "Saved 6")
    assert ann.rows[1:13] == dice
