from tests.support.caller import PASSWORD
from tests.support.hosts import door_player
from tests.support.people import scored
from tests.support.site import eventually
from tests.support.tables import all_see, bank, start
from tests.support.ways_in import ALL_WAYS, PHONE, Tab, add_board, by_rlogin, by_ssh, chromium


async def test_chromium_signs_up_plays_sees_the_jackpot_and_clicks_dice(site):
    server = await site.serve("--web-port", 0)
    async with chromium() as browser:
        tab = await Tab.open(browser, server)
        await tab.sees("Handle:")
        await tab.does(f"Zoë\r{PASSWORD}\r{PASSWORD}\r", "Who's on")
        site.load_dice("123", "666", "GG1", "1", "115234")
        await tab.does("gr", "Rolled 1 2 3")
        (await server.player("Ann")).press("grr")
        await tab.sees("Jackpot 154 +Ann fed the pot 54")

        await tab.page.evaluate("rings = 0; terminal.onBell(() => rings++); null")
        await tab.does("mzcr", "Zoë rolled 1 1 5 2 3 4")
        for x in (16, 34):
            await tab.page.mouse.click(*await tab.middle_of_cell(x, 12))
        await tab.sees("Selected 150")
        assert await tab.page.evaluate("rings && audio.state") == "running"

        await tab.page.evaluate("socket.close()")
        await eventually(lambda: len(tab.sockets) == 2)
        await tab.button("Roll").wait_for()
        await tab.sees("Selected 150")
        assert not tab.complaints and all(url.startswith(tab.address) for url in tab.requests)


async def test_a_phone_plays_with_no_keyboard(site):
    server = await site.serve("--web-port", 0)
    async with chromium() as browser:
        tab = await Tab.open(browser, server, **PHONE)
        for prompt, text in [
            ("Handle:", "Pip"),
            ("Choose a password:", "abcd"),
            ("Repeat password:", "abcd"),
        ]:
            await tab.page.get_by_label(prompt).fill(text)
            await tab.page.get_by_role("button", name="Send").tap()
        site.load_dice("1", "115234")
        for name in ("Zilch", "Play the computers", "Roll", "1"):
            await tab.page.get_by_role("button", name=name, exact=True).tap()
        await tab.sees("Selected 100")
        await tab.page.touchscreen.tap(*await tab.middle_of_cell(10, 12))
        await tab.sees("Selected 200")
        assert await tab.page.evaluate("terminal.options.fontSize") >= 15
        box = await tab.page.locator(".xterm-screen").bounding_box()
        assert box["x"] >= 0 and 350 < box["width"] <= 390
        pixels = await tab.page.evaluate("document.querySelector('canvas').width")
        assert abs(pixels - 3 * box["width"]) < 6


async def test_the_scores_page_is_live_and_a_name_stays_text(site, store):
    name = "<img src=x onerror=alert(1)>"
    await scored(store, name, 80)
    server = await site.serve("--web-port", 0)
    async with chromium() as browser:
        tab = await Tab.open(browser, server)
        await tab.page.goto(f"{tab.address}scores")
        assert await tab.page.locator("td.name").inner_text() == name
        assert await tab.page.locator("img").count() == 0
        await site.output("jackpot", "23", "--yes")
        await tab.page.locator("#jackpot", has_text="123").wait_for()


async def test_one_table_with_every_kind_of_caller(site):
    site.configure(zilch_target=1000)
    secret = await add_board(site, "FAR")
    server = await site.serve(*ALL_WAYS)
    ssh, rlogin = await by_ssh(server, "Sam"), await by_rlogin(server, secret, "[FAR]Rae")
    await ssh.sees("Choose a password")
    await ssh.does(f"{PASSWORD}\r{PASSWORD}\r", "Who's on")
    await rlogin.sees("Who's on")
    async with chromium() as browser:
        tab = await Tab.open(browser, server)
        await tab.sees("Handle:")
        await tab.does(f"Webb\r{PASSWORD}\r{PASSWORD}\r", "Who's on")
        callers = [await server.player("Tel"), await door_player(site), ssh, rlogin, tab]
        for caller, roll in zip(
            await start(site, callers), ["111234", *["555234"] * 4], strict=True
        ):
            await bank(site, caller, roll)
        await all_see(callers, r"Tel wins with 1000[^\0]*\[FAR\]Rae +500")
    assert len((await site.scores("zilch"))["scores"]) == 5
