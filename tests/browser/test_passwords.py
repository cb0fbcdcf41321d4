"""The sign-in form, and changing a password."""

import asyncio

from tests.support.caller import PASSWORD
from tests.support.ways_in import PHONE, Tab

BOXES = "[...document.querySelectorAll('input')].map((box) => box.value).join()"


async def test_it_is_one_form_that_a_password_manager_knows(site, server, browser):
    await server.player("Ann")
    tab = await Tab.open(browser, server, **PHONE)
    boxes = tab.page.locator("form[method=post] input[autocomplete]")

    async def purposes():
        return await boxes.evaluate_all("all => all.map(box => box.autocomplete)")

    assert await purposes() == ["username", "current-password"]
    for action, handle, password, answer in (
        ("Sign in", "Ann", "a guess", "not the password"),
        ("Sign up", "Ann", PASSWORD, "Somebody has that handle"),
        ("Sign up", "Pip", "x", "needs 4 to"),
        ("Sign up", '"><b>', '"><b>', "cannot be your handle"),
        ("Sign in", "Pip", "hunter2", "Nobody has that handle"),
    ):
        await tab.submits(action, handle, password)
        await tab.says(answer)
        assert await tab.page.get_by_label("Handle").input_value() == handle
        assert await tab.page.get_by_label("Password").input_value() == ""
    assert await purposes() == ["username", "new-password"]
    assert site.sql("SELECT name FROM players") == [("Ann",)]
    await tab.submits("Sign in", "Ann")
    await tab.sees("Who's on")


async def test_the_title_page_does_not_time_out(site, browser):
    site.configure(login_seconds=1)
    server = await site.serve("--web-port", 0)
    tab = await Tab.open(browser, server)
    await (await server.call()).is_let_go("took too long")
    await tab.sign_up("Pip")


async def test_a_closed_board_offers_no_signing_up(site, browser):
    site.configure(signup=False)
    tab = await Tab.open(browser, await site.serve("--web-port", 0))
    await tab.submits("Sign in", "Pip")
    await tab.says("not taking new players")
    assert await tab.button("Sign up").count() == 0


async def test_a_password_is_the_same_by_telnet(server, browser):
    await (await Tab.open(browser, server)).sign_up("Zoë", "grüße1")
    by_telnet = await server.call(charset="utf-8")
    await by_telnet.sees("█")
    await by_telnet.does("Zoë\rgrüße1\r", "Who's on")


async def test_a_password_left_in_a_box_is_gone_at_the_next_prompt(server, browser):
    tab = await (await Tab.open(browser, server, **PHONE)).sign_up("Pip")
    await tab.presses("Options", "Password")
    await tab.page.get_by_label("Present password:").fill("hunter2")
    await tab.presses("Cancel", "SSH keys", "Add a key")
    await tab.page.get_by_label("Paste a public key:").focus()
    await tab.page.keyboard.press("Control+z")
    assert "hunter2" not in await tab.page.evaluate(BOXES)


async def test_send_pressed_twice_answers_once(server, browser):
    tab = await (await Tab.open(browser, server, **PHONE)).sign_up("Pip")
    await tab.presses("Options", "Password")
    await tab.answers("Present password:", PASSWORD)
    await tab.page.locator("input[type=password][autocomplete=new-password]").fill("hunter2")
    await tab.button("Send").evaluate("send => { send.click(); send.click(); }")
    await tab.answers("Repeat password:", "other")
    await tab.sees("did not match")


async def test_a_new_password_signs_out_every_browser_but_the_one_that_set_it(server, browser):
    other = await (await Tab.open(browser, server)).sign_up("Ann")
    tab = await Tab.open(browser, server)
    await tab.submits("Sign in", "Ann")
    await tab.presses("Options", "Password")
    for prompt, typed in (("Present", PASSWORD), ("Choose a", "new one"), ("Repeat", "new one")):
        await tab.answers(f"{prompt} password:", typed)
    await tab.sees("password is changed")
    await asyncio.gather(tab.page.reload(), other.page.reload())
    await tab.sees("Animation")
    await other.sees("Handle")
