"""Phones, and the mouse alone."""

import re

import pytest

from tests.support.caller import PASSWORD
from tests.support.ways_in import PHONE, Tab, phone

OUT_OF_SIGHT = """[...document.querySelectorAll(".xterm-screen, button, input, footer a")]
    .filter((part) => {
        const {left, top, right, bottom, width} = part.getBoundingClientRect();
        const within = part.closest("#room, #controls, body").getBoundingClientRect();
        return width && (left < -1 || right > innerWidth + 1 || top < within.top - 1
            || bottom > Math.min(innerHeight, within.bottom) + 1);
    }).map((part) => part.textContent || part.className)"""


async def shows_whole(tab, pattern):
    await tab.sees(pattern)
    assert await tab.page.evaluate(OUT_OF_SIGHT) == []


@pytest.mark.parametrize(
    ("device", "columns", "least_text"),
    [
        (phone(320, 568), 39, 12),
        (phone(390, 720), 39, 15),
        (phone(844, 390), 79, 12),
        (phone(568, 320), 39, 12),
        ({}, 79, 15),
    ],
    ids=["320x568", "390x720", "844x390", "568x320", "mouse"],
)
async def test_whole_games_of_both_with_no_keys(site, server, browser, device, columns, least_text):
    tab = await (await Tab.open(browser, server, **device)).sign_up("Pip")
    await tab.button("Groan").wait_for()
    await shows_whole(tab, "Who's on")
    assert await tab.page.evaluate("terminal.cols") == columns
    assert await tab.page.evaluate("terminal.options.fontSize") >= least_text

    site.load_dice("123", "456")
    await tab.presses("Groan", "Roll")
    await shows_whole(tab, "Rolled 1 2 3")
    await tab.presses("Save", "Roll", "Save")
    await shows_whole(tab, "Final score 21")

    site.load_dice("1", "111234", "122346", "23346")  # The Master keeps a 1, and then zilches.
    await tab.presses("Menu", "Zilch", "Play the Master", "Roll")
    await shows_whole(tab, "Pip rolled 1 1 1 2 3 4")
    await tab.presses("1", "2", "3", "Stop")
    await shows_whole(tab, "Pip wins with 1000")
    await tab.presses("Leave", "Back", "High scores")
    await shows_whole(tab, "Pip +21")
    assert not tab.complaints


async def test_with_the_keyboard_up_the_prompt_and_its_error_can_be_read(server, browser):
    tab = await Tab.open(browser, server, **PHONE)
    await tab.answers("Handle:", "Pip")
    await tab.page.get_by_label("Choose a password:").tap()
    await tab.page.set_viewport_size({"width": 390, "height": 330})
    await tab.answers("Choose a password:", "x")
    await tab.sees("needs 4 to")
    await tab.until("document.body.offsetHeight === 330 && byId('room').scrollTop > 0")
    assert await tab.page.evaluate("terminal.options.fontSize") >= 15
    assert await tab.page.evaluate("document.activeElement.id") == "text"
    assert await tab.page.evaluate(OUT_OF_SIGHT + ".length") == 1  # The top of the screen.
    room = await tab.page.locator("#room").bounding_box()
    for y, row in enumerate((await tab.text()).splitlines()):
        if "password" in row:
            assert 0 < (await tab.middle_of_cell(0, y))[1] < room["height"]


async def test_the_sign_in_names_no_keys_and_has_a_way_back(server, browser):
    await server.player("Ann")
    tab = await Tab.open(browser, server, **PHONE)
    for handle in ("Ann", "Pip"):
        await tab.sees("Handle:")
        shown = await tab.text()
        await tab.answers("Handle:", handle)
        await tab.sees(r"[Tt]ap\s+Back")
        assert not re.search("Enter|Esc|Tab|[Pp]ress", shown + await tab.text())
        await tab.presses("Back")
    await tab.answers("Handle:", "Ann")
    await tab.answers("Password:", PASSWORD)
    await tab.sees("Who's on")


async def test_a_phone_is_told_what_to_tap(site, server, browser):
    tab = await (await Tab.open(browser, server, **PHONE)).sign_up("Pip")
    await tab.presses("Groan")
    await tab.sees("Tap Roll to begin")
    site.load_dice("1")
    await tab.presses("Menu", "Zilch", "Open a new table", "Add computer")
    await tab.sees(r"can\s+tap\s+Start")
    await tab.presses("Start")
    await tab.sees("Tap Roll for six dice")


@pytest.mark.parametrize("device", [PHONE, phone(844, 390), {}], ids=["upright", "wide", "mouse"])
async def test_tapping_roll_through_the_last_turn_stops_at_the_result(
    site, server, browser, device
):
    tab = await (await Tab.open(browser, server, **device)).sign_up("Pip")
    site.load_dice("G11", "G11")
    await tab.presses("Groan")
    box = await tab.button("Roll").bounding_box()
    tap = tab.page.touchscreen.tap if device else tab.page.mouse.click
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    while "Final score" not in await tab.text():
        await tap(*middle)
    await tap(*middle)
    await tab.until("!settling")
    await tap(*middle)
    await tab.presses("Help")
    await tab.presses("Close")
    await tab.sees("Final score 0")
    assert site.sql("SELECT count(*) FROM matches") == [(1,)]


async def test_it_can_go_on_a_home_screen(server, browser):
    tab = await Tab.open(browser, server, **PHONE)
    devtools = await tab.page.context.new_cdp_session(tab.page)
    manifest = await devtools.send("Page.getAppManifest")
    assert not manifest["errors"] and '"standalone"' in manifest["data"]
    for icon in re.findall(r'"src": "(.*?)"', manifest["data"]):
        assert (await (await tab.page.request.get(tab.address + icon)).body())[1:4] == b"PNG"
