"""Back and Forward, a game's public page, links, and a site under a sub-path."""

import asyncio
import re
import signal

import pytest

from tests.support.caller import PASSWORD
from tests.support.hosts import door_player
from tests.support.tables import all_see, bank, start
from tests.support.ways_in import ALL_WAYS, PHONE, Tab, add_board, by_rlogin, by_ssh


async def test_back_and_forward_do_what_they_do_anywhere(server, browser):
    tab = await (await Tab.open(browser, server)).sign_up("Ann")
    await tab.presses("Options", "SSH keys")
    await tab.sees("Add a key")
    assert tab.page.url == f"{tab.address}options/keys"
    for step, pattern in (
        ("back", "Animation"),
        ("back", "Hall of Fame"),
        ("forward", "Animation"),
    ):
        await tab.page.evaluate(f"history.{step}()")
        await tab.sees(pattern)
    await tab.presses("Back", "The Daily")
    await tab.does("qy", "Streak 1 day")
    await tab.page.evaluate("history.back()")  # Not to the game, which would lead here again.
    await tab.sees("Who's on")
    assert tab.page.url == tab.address and len(tab.sockets) == 2


async def test_a_result_is_shared_and_anybody_can_read_it_with_no_script(site, server, browser):
    permissions = ["clipboard-read", "clipboard-write"]
    tab = await (await Tab.open(browser, server, permissions=permissions)).sign_up("<i>Ann")
    site.load_dice("123", "456")
    await tab.does("grsrs", "Final score 21")
    await tab.presses("Share")
    await tab.sees("Copied")
    shared = await tab.page.evaluate("navigator.clipboard.readText()")
    assert shared == f"Groan: <i>Ann 21 {tab.address}games/1"

    stranger = await Tab.open(browser, server, java_script_enabled=False)
    page = stranger.page
    await page.goto(shared.split()[-1])
    preview = page.locator("meta[property='og:description']")
    assert await preview.get_attribute("content") == "Groan: <i>Ann 21"
    for link, pattern in (("Replay", "move 1 of 4"), ("Next", "Saved 6")):
        await page.get_by_role("link", name=link).click()
        await stranger.sees(pattern)
    await page.goto(f"{tab.address}games/1/review")
    await stranger.sees("Expected score")
    assert (await page.goto(f"{tab.address}games/2")).status == 404

    await (other := await tab.another()).sees("Who's on")
    await other.page.goto(f"{tab.address}games/1")
    await other.sees("Final score 21")
    assert len(other.sockets) == 1  # The front page's: a game's page takes nobody's call.


async def test_a_link_seats_a_newcomer_at_a_private_table_whose_page_is_its_players(
    server, browser
):
    ann = await (await Tab.open(browser, server)).sign_up("Ann")
    await ann.presses("Zilch", "Open a table", "Link")
    link = (await ann.sees(r"http://\S+"))[0]
    await ann.presses("Back")
    pip, stranger = await Tab.open(browser, server, **PHONE), await Tab.open(browser, server)
    await pip.page.goto(link)
    await pip.sees("You are invited")
    await pip.submits("Sign up", "Pip")
    await all_see([ann, pip], "2 players seated")

    said = "<img src=x onerror=alert(1)> &amp;"
    await pip.presses("Talk")
    await pip.answers("Say:", said)
    await ann.sees(re.escape(f"Pip: {said}"))
    assert await ann.page.locator("img").count() == 0
    await ann.does("sqy", "Pip wins")
    await ann.page.goto(f"{ann.address}games/1")
    await ann.sees("Pip wins.*Ended")
    assert (await stranger.page.goto(f"{ann.address}games/1")).status == 404
    assert "Pip" not in await stranger.page.content()


@pytest.fixture
async def prefixed(server):
    """The address of a proxy that serves the site under /dice/."""

    async def copy(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        if b" /dice/" in (first := await reader.readline()):
            answers, requests = await asyncio.open_connection("127.0.0.1", server.port_for("web"))
            requests.write(first.replace(b" /dice/", b" /", 1))
            await asyncio.gather(
                copy(reader, requests), copy(answers, writer), return_exceptions=True
            )
        writer.close()

    proxy = await asyncio.start_server(relay, "127.0.0.1", 0)
    yield f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/dice/"
    proxy.close()


async def test_it_all_works_under_a_sub_path(server, browser, prefixed):
    tab = await Tab.open(browser, server)
    await tab.page.goto(f"{prefixed}options/keys")
    await tab.submits("Sign up", "Ann")
    await tab.sees("Add a key")
    await tab.does("qqg", "Turns Left")
    await tab.page.reload()
    await tab.sees("Turns Left")
    assert tab.page.url == f"{prefixed}play/1" and not tab.complaints
    assert [cookie["path"] for cookie in await tab.page.context.cookies()] == ["/dice"]


async def test_one_table_with_every_kind_of_caller_and_one_jackpot(site, browser):
    site.configure(zilch_target=1000)
    secret = await add_board(site, "FAR")
    server = await site.serve(*ALL_WAYS)
    ssh, rlogin = await by_ssh(server, "Sam"), await by_rlogin(server, secret, "[FAR]Rae")
    await ssh.sees("Choose a password")
    await ssh.does(f"{PASSWORD}\r{PASSWORD}\r", "Who's on")
    await rlogin.sees("Who's on")
    tab = await (await Tab.open(browser, server)).sign_up("Webb")
    site.load_dice("666", "GG1")
    await (await server.player("Ann")).does("grr", "feeds the pot")
    await tab.sees("Jackpot 154 Ann fed the pot 54")
    callers = [await server.player("Tel"), await door_player(site), ssh, rlogin, tab]
    for caller, roll in zip(await start(site, callers), ["111234", *["555234"] * 4], strict=True):
        await bank(site, caller, roll)
    await all_see(callers, r"Tel wins with 1000[^\0]*\[FAR\]Rae +500")
    assert len((await site.scores("zilch"))["scores"]) == 5


async def test_typing_outlives_a_remark_and_back_only_closes_the_dialog(site, server, browser):
    tab, bob = await (await Tab.open(browser, server)).sign_up("Ann"), await server.player("Bob")
    await start(site, [tab, bob])
    await tab.does("t", "Say:")
    await tab.page.keyboard.type("half a")
    bob.press("thello\r")
    await tab.sees("Bob: hello")
    await tab.page.keyboard.type(" sentence\r")
    await bob.sees("Ann: half a sentence")
    await tab.does("i", "Three different pairs")
    await tab.page.evaluate("history.back()")
    await tab.until("!document.querySelector('[role=dialog]') && location.pathname === '/play/1'")
    await tab.button("Roll").wait_for()


async def test_a_key_pressed_before_a_box_has_gone_is_not_lost(site, server, browser):
    tab, bob = await (await Tab.open(browser, server)).sign_up("Ann"), await server.player("Bob")
    await start(site, [tab, bob])
    await tab.does("t", "Say:")
    server.process.send_signal(signal.SIGSTOP)
    await tab.page.keyboard.type("hello\ri")
    server.process.send_signal(signal.SIGCONT)
    await bob.sees("Ann: hello")
    await tab.sees("Three different pairs")

    await tab.does("qt", "Say:")
    server.process.send_signal(signal.SIGSTOP)
    await tab.page.keyboard.press("Escape")
    await tab.page.keyboard.type("i")
    server.process.send_signal(signal.SIGCONT)
    await tab.sees("Three different pairs")


async def test_a_box_takes_typing_again_after_the_same_refusal_twice(server, browser):
    tab = await (await Tab.open(browser, server)).sign_up("Ann")
    await server.player("Bob")
    await tab.does("z", "By post")
    await tab.does("p", "Opponent:")
    await tab.settles()
    await tab.page.evaluate(
        "marks = 0; new MutationObserver(() => marks++).observe(document.body, {attributes: true})"
    )
    for refusals in (1, 2):  # The page is marked as settling at each, and then unmarked.
        await tab.page.keyboard.type("Nobody\r")
        await tab.until(f"marks >= {2 * refusals}")
    await tab.does("Bob\r", "Your turn")
