"""Tables, when lines drop, machines restart and rows are damaged."""

import asyncio
import re

import pytest

from tests.support.hosts import door_caller, door_player
from tests.support.locks import locked
from tests.support.site import eventually
from tests.support.tables import all_see, bank, seat, start


@pytest.mark.parametrize("target", [10_000, 1000], ids=["any turn", "a last turn"])
async def test_a_player_who_drops_in_anothers_turn_gets_their_whole_clock(site, target):
    site.configure(zilch_target=target)
    server = await site.serve()
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    bob.hang_up()
    await ann.sees("Bob has dropped")
    await bank(site, ann, "111234")
    await ann.sees(r"Bob's turn +4\ds")
    bob = await (await server.call()).log_in("Bob", "Your turn")
    site.load_dice("123456")
    await bob.does("ras", "Bob banked 3000|Bob wins")


async def test_a_game_with_one_person_has_no_clock_and_waits_for_a_later_call(site):
    site.configure(zilch_clock_seconds=1)
    dora = await door_player(site)
    site.load_dice("1", "111234")
    await dora.does("zcr", "Dora rolled 1 1 1")
    assert site.sql("SELECT due, due_at FROM matches") == [(None, None)]
    assert not re.search(r"Your turn +\d+s", dora.text)
    dora.hang_up()
    await dora.process.wait()
    assert site.sql("SELECT due, due_at, table_number FROM matches") == [(None, None, None)]
    dora = await door_caller(site)
    await dora.does("as", "Dora banked 1000")


@pytest.mark.parametrize("uptime", [-100_000, 100_000], ids=["longer", "shorter"])
async def test_a_restart_of_the_machine_costs_no_seat_and_no_turn(site, server, uptime):
    await start(site, [await server.player("Ann"), await server.player("Bob")])
    await seat([await server.player("Wes")])
    await server.kill()
    site.sql("UPDATE processes SET renewed = renewed + ?", uptime)
    site.sql("UPDATE matches SET due = due + ?", uptime)
    server = await site.serve()
    await (await server.call()).log_in("Wes", "Waiting for players|Who's on")
    ann = await (await server.call()).log_in("Ann", r"Your turn +4\ds")
    await bank(site, ann, "111234")


@pytest.mark.parametrize("seconds", [3.5, 9], ids=["up to the deadline", "past it"])
async def test_time_that_the_file_was_locked_is_charged_to_nobody(site, seconds):
    site.configure(zilch_clock_seconds=4)
    server = await site.serve()
    ann, bob = await start(site, [await server.player("Ann"), await door_player(site, "Bob")])
    site.load_dice("111234")
    async with locked(site, seconds):
        await ann.does("r", "Nothing is lost")
    await ann.sees(r"Your turn +[34]s")
    ann.press("ras")
    await all_see([ann, bob], "Ann banked 1000")
    assert "T" not in site.sql("SELECT log FROM matches")[0][0]


@pytest.mark.parametrize("damage", ["state = '{'", "state = NULL", "recent = '7'"])
async def test_an_unreadable_table_stops_neither_the_lobby_nor_the_chores(site, server, damage):
    callers = [await server.player(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")]
    ann, _ = await start(site, callers[:2])
    await start(site, callers[2:4])
    site.sql(f"UPDATE matches SET {damage} WHERE id = 1")
    await callers[4].does("z", "Table 2, 2 of 12")
    await ann.does("r", "damaged")
    await server.kill()
    site.sql("UPDATE matches SET due = 0")
    site.sql("DELETE FROM calls")
    server = await site.serve()
    await eventually(lambda: site.sql("SELECT 1 FROM matches WHERE id = 2 AND due_at"))
    await (await (await server.call()).log_in("Ann")).does("zj", "Waiting for players")
    assert site.log.count("is damaged") == 1


async def test_a_parked_game_cannot_take_the_next_season(site):
    site.configure(groan_turns=2)
    dora = await door_player(site)
    site.load_dice("666")
    await dora.does("grs", "Saved 54")
    await site.output("end-season", "--yes")
    await dora.does("qy", "counts for all time")
    assert (
        (await site.scores())["scores"] == (await site.scores("--season", "last"))["scores"] == []
    )
    assert (await site.scores("--all-time"))["scores"][0]["score"] == 54
    await site.passes_check()


async def test_no_two_computers_share_a_name(site):
    dora = await door_player(site)
    await dora.does("zn" + "c" * 9 + "xxxx" + "c" * 6, "12 players seated")
    assert site.sql("SELECT count(DISTINCT name) FROM seats WHERE computer != ''") == [(11,)]


async def test_a_player_renamed_in_mid_game_has_the_new_name_at_the_table(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    await bank(site, ann, "111234")
    await asyncio.gather(
        site.output("rename", "Ann", "Anita", "--yes"), bob.sees("Anita has dropped")
    )
    assert not re.search(r"\bAnn\b", bob.text.split("\n", 1)[1])


async def test_a_rated_game_keeps_its_clock_when_one_person_is_left_with_a_computer(site, server):
    ann, bob = await server.player("Ann"), await server.player("Bob")
    await seat([ann, bob])
    site.load_dice("1")
    await ann.does("cs", "Your turn")
    await bob.does("qyq", "Open a table")
    await ann.does("m", r"your\s+clock runs")
    ann.hang_up()
    await eventually(lambda: site.sql("SELECT 1 FROM matches WHERE due_at"))


async def test_callers_can_leave_a_table_that_is_found_damaged(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    site.sql("UPDATE matches SET state = 'x'")
    await ann.does("r", "damaged")
    await bob.sees("Everybody has left")
    await asyncio.gather(*(caller.does("q", "Open a table") for caller in (ann, bob)))
    assert "retired" in (await site.run("check")).stdout


async def test_time_that_the_server_was_stopped_is_not_charged_to_a_paused_table(site, server):
    await start(site, [await server.player("Ann"), await server.player("Bob")])
    server.process.terminate()
    await server.process.wait()
    site.sql("UPDATE matches SET due = due - 3600, due_at = due_at - 3600")
    await (await (await site.serve()).call()).log_in("Ann", "Your turn")


async def test_a_damaged_log_does_not_stop_a_game_from_ending(site):
    dora = await door_player(site)
    await dora.does("gr", "Rolled")
    site.sql("UPDATE matches SET log = log || ' ###'")
    await dora.does("qy", "Final score")
