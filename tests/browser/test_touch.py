"""Phones, and the mouse alone."""

import re

import pytest

from tests.support.post import challenge
from tests.support.ways_in import PHONE, Tab, phone

DEVICES = {
    "320x568": phone(320, 568),
    "390x720": phone(390, 720),
    "844x390": phone(844, 390),
    "568x320": phone(568, 320),
    "mouse": {},
}
# Dice, buttons and the turn's total that a tap in their middle would miss, with no scrolling.
OUT_OF_REACH = """[...document.querySelectorAll("footer button, .die, .steady")].filter((part) => {
    const {x, y, width, height} = part.getBoundingClientRect();
    return !part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((part) => part.ariaLabel ?? part.textContent).concat(
    document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [])"""


async def shows_whole(tab, pattern):
    await tab.sees(pattern)
    await tab.until("!document.getAnimations().length")
    assert await tab.page.evaluate(OUT_OF_REACH) == []


async def middle_of(tab, name):
    box = await tab.button(name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def offered(tab):
    return await tab.page.locator("footer button").evaluate_all(
        "all => all.map(one => one.ariaLabel)"
    )


@pytest.mark.parametrize("device", DEVICES.values(), ids=DEVICES)
async def test_whole_games_of_both_with_no_keys(site, server, browser, device):
    tab = await (await Tab.open(browser, server, **device)).sign_up("Pip")
    site.load_dice("123", "456")
    await tab.presses("Groan", "Roll")
    await shows_whole(tab, "Rolled 1 2 3")
    await tab.presses("Save", "Roll", "Save")
    await shows_whole(tab, "Final score 21")

    site.load_dice("1", "111234", "122346", "23346")  # The Master keeps a 1, and then zilches.
    await tab.presses("Back", "Zilch", "Play the Master", "Roll")
    await shows_whole(tab, "Pip rolled 1 1 1 2 3 4")
    await tab.presses("Die 1: 1", "Die 2: 1", "Die 3: 1")
    await shows_whole(tab, "Selected 1000")
    await tab.presses("Stop")
    await shows_whole(tab, "Pip wins with 1000")
    await tab.presses("Leave", "Back", "High scores")
    await shows_whole(tab, "Pip 21")
    assert not tab.complaints and all(url.startswith(tab.address) for url in tab.requests)


async def test_only_what_can_be_done_is_offered_and_no_key_is_named(site, server, browser):
    tab = await (await Tab.open(browser, server, **PHONE)).sign_up("Pip")
    bob = await server.player("Bob")
    await bob.does("zn", "Waiting for players")
    site.load_dice("1", "111234", "555234")
    await tab.presses("Zilch", "Join a game", "Start")
    await tab.sees("Bob's turn")
    assert await offered(tab) == ["Talk", "Scoring", "Menu"]
    await bob.does("ras", "banked")
    await tab.presses("Roll")
    shown = (await tab.sees(".*Pip rolled 5 5 5.*"))[0]
    assert await offered(tab) == ["Most points", "Talk", "Scoring", "Menu"]
    assert not re.search(r"\bkey|[Pp]ress|\(R\)", shown)


@pytest.mark.parametrize("device", [PHONE, phone(844, 390), {}], ids=["upright", "wide", "mouse"])
async def test_tapping_roll_through_the_last_turn_stops_at_the_result(
    site, server, browser, device
):
    tab = await (await Tab.open(browser, server, **device)).sign_up("Pip")
    site.load_dice("G11", "G11")
    await tab.presses("Groan")
    middle = await middle_of(tab, "Roll")
    tap = tab.page.touchscreen.tap if device else tab.page.mouse.click
    while "Final score" not in await tab.text():
        await tap(*middle)
    for _ in range(5):
        await tap(*middle)
    await tab.presses("Review")
    await tab.sees("Expected score")
    assert site.sql("SELECT count(*) FROM matches") == [(1,)]


@pytest.mark.parametrize("device", [PHONE, phone(320, 568)], ids=["390", "320"])
async def test_nothing_costly_is_under_the_thumb_and_back_never_hangs_up(
    site, server, browser, device
):
    tab = await (await Tab.open(browser, server, **device)).sign_up("Pip")
    await tab.presses("Groan")
    _, roll = await middle_of(tab, "Roll")
    assert await tab.button("Sign out").count() == 0
    await tab.presses("Leave")
    give_up = await tab.button("Give up").bounding_box()
    assert give_up["y"] + give_up["height"] < roll - 60
    await tab.page.get_by_role("dialog").get_by_role("button", name="Leave").tap()
    await tab.presses("News")
    back = await middle_of(tab, "Back")
    await tab.settles()
    for _ in range(4):
        await tab.page.touchscreen.tap(*back)
    await tab.presses("Options", "Sign out")
    await tab.sees("Sign out of this browser")
    await tab.presses("No", "Back")
    await tab.sees("resume your game")
    assert len(tab.sockets) == 2  # The first found that nobody was signed in.


async def test_a_challenge_can_wait_and_declining_says_what_it_does(site, server, browser):
    tab = await (await Tab.open(browser, server, **PHONE)).sign_up("Pip")
    await (await server.player("Bob")).does("zpPip\r", "Turn 1 of 5")
    await tab.presses("My games", "Zilch")
    await tab.sees("Decline The challenge is void for good")
    await tab.presses("Decide later", "Zilch", "Decline")
    await tab.sees("Nothing yet")


async def test_dice_roll_and_a_great_throw_has_its_moment(site, server, browser):
    tab = await (await Tab.open(browser, server, **PHONE)).sign_up("Pip")
    site.load_dice("JJJ")
    await tab.presses("Groan")
    await tab.page.locator(".dice").tap()
    await tab.until("document.querySelector('.moment .jackpot')?.parentNode.getAnimations().length")
    await tab.sees("the whole pot")


async def test_a_sysops_own_art_is_drawn(site, browser):
    (site.data_dir / "ansi").mkdir(parents=True)
    (site.data_dir / "ansi/logo.ans").write_bytes(b"\x1b[1;32m\xdb\xdb <b>BBS")
    tab = await Tab.open(browser, await site.serve("--web-port", 0))
    drawn = await (await tab.page.request.get(f"{tab.address}art/logo.svg")).text()
    assert '<path fill="#5f5" d="M0 0h4v2h-4z' in drawn and "&lt;" in drawn and "<b>" not in drawn


async def test_it_can_go_on_a_home_screen(server, browser):
    tab = await Tab.open(browser, server, **PHONE)
    devtools = await tab.page.context.new_cdp_session(tab.page)
    manifest = await devtools.send("Page.getAppManifest")
    assert not manifest["errors"] and '"standalone"' in manifest["data"]
    for icon in re.findall(r'"src": "(.*?)"', manifest["data"]):
        assert (await (await tab.page.request.get(tab.address + icon)).body())[1:4] == b"PNG"


async def test_a_double_tap_on_send_challenges_nobody_else(site, server, browser):
    await server.player("Bob")
    tab = await (await Tab.open(browser, server, **phone(320, 568))).sign_up("Pip")
    await tab.presses("Zilch", "By post")
    await tab.page.get_by_label("Opponent:").fill("Zed")
    await tab.settles()
    send = await middle_of(tab, "Send")
    await tab.page.touchscreen.tap(*send)
    await tab.sees("Nobody here is called Zed")
    await tab.page.touchscreen.tap(*send)
    await tab.presses("Cancel", "Back")
    assert site.sql("SELECT * FROM matches") == []


async def test_a_whole_game_by_house_rules(site, browser):
    site.configure(zilch_target=2500)
    tab = await (await Tab.open(browser, await site.serve("--web-port", 0), **PHONE)).sign_up("Pip")
    await tab.presses("Zilch", "House rules", "farkle")
    await tab.sees("Two triples 2500")
    site.load_dice("1", "222333", "223346")
    await tab.presses("Back", "Play the Master", "Roll", "Most points")
    await shows_whole(tab, "Selected 2500 for two triples")
    await tab.presses("Stop")
    await tab.sees("Pip wins with 2500.*2 2 3 3 4 6 - ZILCH.*makes no record")


async def test_my_games_fits_the_smallest_phone(server, browser):
    tab = await (await Tab.open(browser, server, **DEVICES["320x568"])).sign_up("Pip")
    await challenge(await server.player("Marguerite"), "Pip")
    await tab.does("drqy", "Streak")
    await tab.does("qm", "Daily .* Marguerite|Marguerite .* Daily")
    assert await tab.page.locator(".sheet").evaluate("box => box.scrollWidth <= box.clientWidth")
