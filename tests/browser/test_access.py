"""The keyboard alone, a screen reader, and contrast."""

import io

import pytest
from axe_playwright_python.async_playwright import Axe
from PIL import Image

from tests.support.caller import PASSWORD
from tests.support.people import scored
from tests.support.ways_in import PHONE, Tab

IN_THE_TERMINAL = "document.activeElement === terminal.textarea"


async def passes_axe(page):
    results = await Axe().run(page)
    assert not results.violations_count, results.generate_report()


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
async def test_axe_finds_nothing(site, store, server, browser, device):
    for number in range(26):
        await scored(store, f"Rival {number}", number)
    tab = await Tab.open(browser, server, **device)
    await tab.page.get_by_label("Handle:").wait_for()
    await passes_axe(tab.page)
    await tab.sign_up("Ann")
    await tab.presses("Groan")
    await tab.button("Roll").wait_for()
    await passes_axe(tab.page)
    await tab.page.get_by_label("Screen reader").check()
    await tab.sees(r"\[R\] Roll")
    await passes_axe(tab.page)
    await site.output("kick", "Ann")
    await tab.says("ended your call")
    await passes_axe(tab.page)
    await tab.page.goto(f"{tab.address}scores")
    await passes_axe(tab.page)


async def test_every_colour_of_words_on_the_screen_meets_aa(server, browser):
    """Axe cannot see into a canvas, so this reads its pixels."""

    def luminance(colour):
        parts = (part / 255 for part in colour)
        red, green, blue = (
            p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    tab = await Tab.open(browser, server, device_scale_factor=2)
    await tab.page.get_by_label("Handle:").wait_for()
    for style in ("33", "37", "1;30", "1;31", "1;32", "1;34", "1;33;43", "1;37;43"):
        await tab.page.evaluate(
            """text => new Promise((resolve) => terminal.write(text, () =>
                requestAnimationFrame(() => requestAnimationFrame(resolve))))""",
            f"\x1b[H\x1b[0;{style}mHHHHHHHH",
        )
        x, y = await tab.middle_of_cell(1, 0)
        clip = {"x": x, "y": y - 4, "width": 40, "height": 8}
        picture = Image.open(io.BytesIO(await tab.page.screenshot(clip=clip))).convert("RGB")
        levels = [luminance(colour) for _, colour in picture.getcolors(10_000)]
        assert max(levels) / min(levels) >= 4.5, style


async def test_the_screen_reader_box_means_plain_mode_and_is_remembered(server, browser):
    tab = await (await Tab.open(browser, server)).sign_up("Ann")
    await tab.page.get_by_label("Screen reader").check()
    await tab.sees(r"\[G\] Groan")
    await tab.page.reload()
    await tab.page.locator(".xterm-accessibility-tree", has_text="[G] Groan").wait_for()
    await tab.page.get_by_label("Screen reader").uncheck()
    await tab.sees("█")


async def test_by_keyboard_alone(server, browser):
    tab = await Tab.open(browser, server)
    await tab.sees("Handle:")
    await tab.does(f"Ann\r{PASSWORD}\r{PASSWORD}\r", "Who's on")
    await tab.button("Groan").wait_for()
    assert await tab.page.evaluate(IN_THE_TERMINAL)
    await tab.page.keyboard.press("Tab")
    await tab.does("\r", "Turns Left")
    await tab.until("document.activeElement.textContent === 'Coach'")
    await tab.page.keyboard.press("Shift+Tab")
    assert await tab.page.evaluate(IN_THE_TERMINAL)


async def test_keys_work_after_a_click_on_the_margin_or_a_visit_to_the_scores(server, browser):
    tab = await Tab.open(browser, server)
    await tab.page.get_by_label("Handle:").wait_for()
    await tab.page.mouse.click(2, 2)
    await tab.does(f"Ann\r{PASSWORD}\r{PASSWORD}\r", "Welcome, Ann|Who's on")
    await tab.sees(r"Ann[^\0]*Who's on")
    await tab.page.mouse.click(2, 2)
    await tab.page.keyboard.press("ArrowDown")
    await tab.does("\r", "Open a new table")
    async with tab.page.expect_popup() as scores:
        await tab.page.get_by_role("link", name="High scores").click()
    await (await scores.value).close()
    await tab.until(IN_THE_TERMINAL)
    await tab.does("q", "Who's on")


async def test_the_browsers_own_keys_are_left_to_it(server, browser):
    tab = await (await Tab.open(browser, server, permissions=["clipboard-write"])).sign_up("Ann")
    await tab.does("oka", "Paste a public key")
    await tab.page.evaluate("navigator.clipboard.writeText('pasted words')")
    await tab.page.keyboard.press("Control+v")
    await tab.sees("pasted words")
    await tab.page.evaluate(
        """taken = []; addEventListener("keydown", (event) => taken.push(event), true)"""
    )
    for key in ("F5", "Control+r", "F12", "Control+=", "Alt+ArrowRight"):
        await tab.page.keyboard.press(key)
    assert not await tab.page.evaluate("taken.some((event) => event.defaultPrevented)")
