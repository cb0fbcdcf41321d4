"""A password typed for one prompt never reaches another, and is read as it was typed."""

import pytest

from door.players import accounts
from tests.support.caller import PASSWORD
from tests.support.ways_in import PHONE, Tab

BOXES = "[...document.querySelectorAll('input, textarea')].map((box) => box.value).join()"


@pytest.mark.parametrize("ending", ["back", "end"])
async def test_a_password_left_in_the_box_is_gone_at_the_next_prompt(site, server, browser, ending):
    tab = await Tab.open(browser, server, **PHONE)
    await tab.answers("Handle:", "Pip")
    await tab.page.get_by_label("Choose a password:").fill("hunter2")
    if ending == "back":
        await tab.presses("Back")
    else:
        await tab.page.evaluate("send('\\x03')")
        await tab.presses("Call again")
    await tab.page.get_by_label("Handle:").focus()
    await tab.page.keyboard.press("Control+z")
    assert "hunter2" not in await tab.page.evaluate(BOXES)


async def test_the_same_when_the_time_to_log_in_runs_out(site, browser):
    site.configure(login_seconds=8)
    tab = await Tab.open(browser, await site.serve("--web-port", 0), **PHONE)
    await tab.answers("Handle:", "Pip")
    await tab.page.get_by_label("Choose a password:").fill("hunter2")
    await tab.says("took too long")
    await tab.presses("Call again")
    assert await tab.page.get_by_label("Handle:").input_value() == ""


async def test_send_pressed_twice_answers_once(server, browser):
    tab = await Tab.open(browser, server, **PHONE)
    await tab.answers("Handle:", "Pip")
    await tab.page.get_by_label("Choose a password:").fill("hunter2")
    await tab.page.evaluate("for (const _ of [1, 2]) byId('send').click()")
    await tab.answers("Repeat password:", "other")
    await tab.sees("did not match")


async def test_one_typed_ahead_of_a_refusal_is_dropped(site, server):
    """By telnet, as this part is the same on every line."""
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


@pytest.mark.parametrize("focus", ["#text", ".xterm-helper-textarea"])
async def test_tab_after_the_handle_goes_on_to_the_password(server, browser, focus):
    tab = await Tab.open(browser, server)
    await tab.page.get_by_label("Handle:").wait_for()
    await tab.page.locator(focus).focus()
    await tab.page.keyboard.type("Jo")
    await tab.page.keyboard.press("Tab")
    await tab.does("grüße1\rgrüße1\r", "Who's on")
    await tab.does("o", "Plain mode")
    assert "Character set" not in await tab.text()
    by_telnet = await server.call(charset="utf-8")
    await by_telnet.sees("█")
    await by_telnet.does("Jo\rgrüße1\r", "Who's on")


async def test_nothing_switches_the_page_from_utf8(site, server, browser):
    ann = await server.player("Ann")
    await ann.does("occ", "Character set +CP437")
    tab = await Tab.open(browser, server)
    await tab.sees("Handle:")
    await tab.page.evaluate("send('\\t')")
    await tab.does(f"Ann\r{PASSWORD}\r", r"█[^\0]*Who's on")
    for display in ("plain text", "UTF-8"):
        await tab.page.keyboard.press("Control+y")
        await tab.sees(f"Display: {display}")


async def test_a_password_that_was_stored_garbled_works(site, server, browser):
    await server.player("Jo")
    garbled = accounts.hash_password("grüße1".encode().decode("cp437"))
    site.sql("UPDATE players SET password_hash = ?", garbled)
    tab = await Tab.open(browser, server)
    await tab.sees("Handle:")
    await tab.does("Jo\rgrüße1\r", "Who's on")
