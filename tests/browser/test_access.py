"""The keyboard alone, a screen reader, and contrast."""

import pytest
from axe_playwright_python.async_playwright import Axe

from tests.support.caller import PASSWORD
from tests.support.people import scored
from tests.support.snapshots import as_page, serving, show_page
from tests.support.tour import EXTREME, Tour
from tests.support.ways_in import Tab, phone

SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


async def faults_of(page):
    results = await Axe().run(page)
    found = {
        f"{one['id']}: {one['nodes'][0]['html'][:90]}" for one in results.response["violations"]
    }
    return found | ({"it scrolls sideways"} if await page.evaluate(SCROLLS_SIDEWAYS) else set())


@pytest.mark.timeout(600)  # It checks some sixty screens.
async def test_axe_finds_nothing_on_any_screen(site, store, browser):
    names, faults = {}, set()

    def look(name, call, signs):
        if call.is_signed_on:
            names[as_page(call)] = name

    async with serving(site, store) as server:
        await Tour(site, store, server, EXTREME, look).everything()
        desktop, small = [await Tab.open(browser, server, **one) for one in ({}, phone(320, 568))]
        for document, name in names.items():
            for tab in (desktop, small):
                await show_page(tab, document)
            faults |= {f"{name}: {fault}" for fault in await faults_of(desktop.page)}
            if await small.page.evaluate(SCROLLS_SIDEWAYS):
                faults.add(f"{name}: a phone scrolls sideways")
    assert not faults, "\n".join(sorted(faults))


@pytest.mark.parametrize("device", [{}, phone(320, 568)], ids=["desktop", "phone"])
async def test_axe_finds_nothing_on_the_pages_around_them(site, store, server, browser, device):
    for number in range(26):
        await scored(store, f"Rival {number}", number)
    tab = await Tab.open(browser, server, **device)
    await tab.submits("Sign in", "Ann")
    assert not await faults_of(tab.page)
    await tab.sign_up("Ann")
    await site.output("kick", "Ann")
    await tab.says("ended your call")
    assert not await faults_of(tab.page)
    for address in ("scores", "games/1"):
        await tab.page.goto(tab.address + address)
        assert not await faults_of(tab.page)


async def test_whole_games_of_both_by_keyboard_alone_with_each_move_spoken(site, server, browser):
    tab = await Tab.open(browser, server)
    spoken = tab.page.get_by_role("status")
    await tab.until("document.activeElement.id === 'username'")
    for typed in ("Ann", PASSWORD, ""):
        await tab.page.keyboard.type(typed)
        await tab.page.keyboard.press("Tab")
    async with tab.page.expect_navigation():
        await tab.page.keyboard.press("Enter")
    await tab.sees("Who's on")
    site.load_dice("123", "456", "1", "111234", "122346", "23346")
    await tab.page.keyboard.press("Tab")
    await tab.does("\r", "Turns Left")
    await tab.does(" ", "Rolled 1 2 3")
    await spoken.filter(has_text="Rolled 1 2 3: +6").wait_for()
    await tab.does("srs", "Final score 21")
    await tab.does("qzmr123", "Selected 1000")
    await spoken.filter(has_text="Your turn. Selected 1000 for three 1s").wait_for()
    await tab.does("s", "Ann wins with 1000")
    await tab.does("t", "Say:")
    await tab.does("good game\r", "Ann: good game")


async def test_the_browsers_own_keys_are_left_to_it(server, browser):
    tab = await (await Tab.open(browser, server, permissions=["clipboard-write"])).sign_up("Ann")
    await tab.does("oka", "Paste a public key")
    await tab.page.evaluate("navigator.clipboard.writeText('pasted words')")
    await tab.page.keyboard.press("Control+v")
    await tab.until("document.activeElement.value === 'pasted words'")
    await tab.page.keyboard.press("Escape")
    await tab.does("qqi", "before they groan")
    await tab.page.evaluate(
        """taken = []; addEventListener("keydown", (event) => taken.push(event), true)"""
    )
    for key in ("F5", "Control+r", "F12", "Control+=", "Alt+ArrowRight", "PageDown", "Space"):
        await tab.page.keyboard.press(key)
    assert not await tab.page.evaluate("taken.some((event) => event.defaultPrevented)")
