import json
import re

from tests.support.clock import Clock
from tests.support.hosts import door_caller, door_player
from tests.support.people import enrol

HOME = "127.0.9.77"


async def test_three_days_of_a_board(site):
    site.configure(time_zone="America/New_York")
    clock = Clock(site, "America/New_York")
    clock.set("2041-01-10 23:30")
    server = await site.serve()
    ann = await server.player("Ann")
    await ann.does("grsqy", "Final score")
    await server.player("Once")
    await door_player(site, "Dora")
    clock.set("2041-01-11 08:00")
    for _ in range(2):
        await (await server.call()).log_in("Ann")
    clock.set("2041-01-12 08:00")
    await door_player(site, "Eve", number=8)
    await (await door_caller(site, "Dora")).sees("Who's on")

    stats = json.loads(await site.output("stats", "--days", 3, "--json"))
    assert [tuple(day.values()) for day in stats["days"]] == [
        ("2041-01-10", 3, 3, 3, 0, 1),
        ("2041-01-11", 2, 1, 0, 1, 0),
        ("2041-01-12", 2, 2, 1, 1, 0),
    ]
    assert stats["ways_in"] == {"telnet": 4, "door": 3}
    assert stats["retention"] == {"new_players": 3, "came_back": 2, "came_back_next_day": 1}
    assert (stats["players"], stats["games"]) == (4, {"groan": 1})
    assert re.search(r"2041-01-10 +3 +█{16} ", await site.output("stats"))
    await site.output("forget", "Once", "-y")
    stats = json.loads(await site.output("stats", "--days", 3, "--json"))
    assert (stats["players"], stats["active_players"]) == (3, 3)
    assert tuple(stats["days"][0].values()) == ("2041-01-10", 3, 2, 2, 0, 1)


async def test_a_board_with_no_calls_yet(site, store):
    assert "0 of 0 players called in 14 days" in await site.output("stats")


async def test_one_player_in_full_with_the_other_handles_at_their_address(site, store, server):
    for handle, source in (("Mal", HOME), ("Malcolm", "127.0.9.78"), ("Angel", HOME)):
        await server.player(handle, source=source)
    await site.output("ban", "Angel", "-y")
    said = await site.output("players", "mal")
    assert "2 players" in said and "1 by telnet" in said
    assert re.search(rf"{HOME}, last on \S+; also Angel \(#3, banned\)\n", said)
    mal, malcolm = json.loads(await site.output("players", "mal", "--json"))
    assert mal["addresses"][0]["others"] == ["Angel"] and "addresses" not in malcolm
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", mal["last_call_at"])
    await enrol(store, "Mal")
    assert "Addresses" not in await site.output("players", "mal")
