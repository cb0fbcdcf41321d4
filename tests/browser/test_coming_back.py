"""Reloads, cuts, restarts and second tabs."""

import time

from tests.support.people import scored
from tests.support.post import challenge, play_turns
from tests.support.relay import Relay
from tests.support.site import eventually
from tests.support.tables import bank, start
from tests.support.ways_in import PHONE, Tab


async def reloads_to(tab, pattern):
    await tab.sees(pattern)
    await tab.page.reload()
    await tab.until("document.querySelector('[data-key]')")  # A page can show before it is live.
    await tab.sees(pattern)


async def test_a_reload_comes_back_to_the_same_screen(site, store, server, browser):
    for number in range(30):
        await scored(store, f"Rival {number}", number + 1)
    tab = await (await Tab.open(browser, server)).sign_up("Ann")
    site.load_dice("123", "G11", "G11", "G11")
    for keys, pattern in [
        ("oa", "Animation off"),
        ("qha", "all time"),
        ("qgr", "Rolled 1 2 3"),
        ("m", "resume your game"),
        ("grr", "Final score 0"),
        ("v", "Expected score|No odds"),
        ("qqzn", "Waiting for players"),
    ]:
        await tab.page.keyboard.type(keys)
        await reloads_to(tab, pattern)
    await tab.does("qm", "finished")
    await tab.presses("Groan", "Replay", "Next")
    await reloads_to(tab, "Replay: move 2 of 3")
    assert site.sql("SELECT count(*) FROM matches WHERE phase = 'playing'") == [(0,)]
    await tab.page.keyboard.type("qqdqy")
    await reloads_to(tab, "Streak 1")
    assert not tab.complaints


async def test_a_cut_in_a_rated_game_costs_nothing(site, server, browser):
    bob = await server.player("Bob")
    async with Relay.to(server) as relay:
        tab = await (await Tab.open(browser, server, port=relay.port)).sign_up("Ann")
        await start(site, [tab, bob])
        await tab.until("document.title.includes('Your turn')")
        site.load_dice("111234")
        await tab.does("ra", "Selected 1000")

        relay.is_up = False
        relay.cut()
        await tab.says("connection was lost")
        await eventually(lambda: site.sql("SELECT 1 FROM seats WHERE is_dropped"))
        relay.is_up = True
        await tab.presses("Stop")
        await tab.sees("Ann banked 1000")
        await tab.until("!document.title.includes('Your turn')")

        await bank(site, bob, "555234")
        await reloads_to(tab, r"Ann wins with 1000[^\0]*[Rr]ating")
    winner, _ = (await site.scores("zilch"))["scores"]
    assert (winner["name"], winner["wins"]) == ("Ann", 1)


async def test_a_silent_cut_is_shown_and_mended(site, server, browser):
    async with Relay.to(server) as relay:
        tab = await (await Tab.open(browser, server, port=relay.port, **PHONE)).sign_up("Ann")
        await tab.presses("Groan")
        await tab.sees("Turns Left")
        relay.go_silent()
        began = time.monotonic()
        await tab.says("connection was lost")
        assert time.monotonic() - began < 15
        assert await tab.page.locator("#screen[inert]").count() == 1
        await eventually(lambda: not site.sql("SELECT 1 FROM calls"), "the server to notice")
        relay.is_up = True
        site.load_dice("123")
        await tab.presses("Roll")
        await tab.sees("Rolled 1 2 3")


async def test_a_restart_or_a_crash_of_the_server_in_a_rated_game_costs_nothing(
    site, server, browser
):
    bob = await (await site.serve()).player("Bob")
    async with Relay.to(server) as relay:
        tab = await (await Tab.open(browser, server, port=relay.port)).sign_up("Ann")
        await start(site, [tab, bob])
        site.load_dice("111234")
        await tab.does("ra", "Selected 1000")
        for stop in ("terminate", "kill"):
            getattr(server.process, stop)()
            await server.process.wait()
            await tab.says("Reconnecting")
            server = await site.serve("--web-port", 0)
            relay.target = server.port_for("web")
            await tab.until("!document.getElementById('screen').inert")
            await tab.sees("Your turn.*Selected 1000")
        await tab.presses("Stop")
        await bob.sees("Ann banked 1000")


async def test_two_tabs_do_not_fight(site, server, browser):
    async with Relay.to(server) as relay:
        first = await (await Tab.open(browser, server, port=relay.port)).sign_up("Ann")
        second = await first.another()
        await first.says("called again on another line")
        await second.sees("Who's on")
        await second.does("g", "Turns Left")

        # Now one that never hears that it has lost the call.
        relay.go_silent()
        relay.is_up = True
        await first.presses("Call again")
        await first.presses("Groan")
        await second.says("called again on another line")
        site.load_dice("123")
        await first.presses("Roll")
        await first.sees("Rolled 1 2 3")
    assert len(first.sockets) == 3  # The form's, its own, and Call again.


async def test_a_kicked_caller_stays_off_even_if_they_did_not_hear(site, server, browser):
    async with Relay.to(server) as relay:
        tab = await (await Tab.open(browser, server, port=relay.port)).sign_up("Ann")
        relay.go_silent()
        await site.output("kick", "Ann")
        await eventually(lambda: site.sql("SELECT 1 FROM sessions WHERE farewell != ''"))
        relay.is_up = True
        relay.cut()
        await tab.says("The sysop has ended your call")
        assert not site.sql("SELECT 1 FROM calls")
        await tab.presses("Call again")
        await tab.sees("Who's on")


async def test_an_idle_caller_is_not_called_back(site, server, browser):
    async with Relay.to(server) as relay:
        tab = await (await Tab.open(browser, server, port=relay.port)).sign_up("Ann")
        site.configure(idle_seconds=2)
        relay.target = (await site.serve("--web-port", 0)).port_for("web")
        await tab.page.reload()
        await tab.says("idle too long")
        calls = len(tab.sockets)
        await tab.page.evaluate("dispatchEvent(new Event('online'))")
        await tab.presses("Call again")
        await tab.sees("Who's on")
        await eventually(lambda: len(tab.sockets) > calls)
        assert len(tab.sockets) == calls + 1


async def test_the_tab_says_when_a_game_by_post_is_waiting(site, server, browser):
    bob = await server.player("Bob")
    tab = await (await Tab.open(browser, server)).sign_up("Ann")
    await challenge(bob, "Ann")
    await play_turns(site, bob, "555234")
    await tab.sees("Bob challenges you")
    await tab.presses("My games", "Zilch", "Accept", "Skip the replay")
    await tab.sees("Your turn")
    await tab.does("qq", "Your move against Bob")
    await tab.until("document.title.includes('Your turn')")
    await tab.presses("My games", "Zilch", "Skip the replay")
    await tab.does("ply", "resigned")
    await tab.does("qq", "Who's on")
    await tab.until("!document.title.includes('Your turn')")
