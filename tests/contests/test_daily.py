import asyncio
import json
import re

from tests.support.caller import window_size
from tests.support.hosts import door_caller, door_player
from tests.support.site import eventually

PLAY_IT_OUT = "r" * 60


async def test_a_second_node_a_hang_up_or_a_kill_gives_no_second_try(site, clock):
    server = await site.serve()
    ann, dora = await server.player("Ann"), await door_player(site)
    first_roll = (await ann.does("dr", r"Rolled [^:]*"))[0]
    await dora.does("dr", first_roll)
    await dora.does("c", "no coach on shared dice")
    await server.kill()
    ann = await (await (await site.serve()).call()).log_in("Ann", first_roll)
    await ann.does(
        "qy", r"Final score 0[^\0]*To share: Groan Daily 2041-01-10: 0, #1 of 1, streak 1"
    )
    await ann.does("\r", "played: 0, rank 1")
    await ann.does("d", "Final score 0")
    assert site.sql("SELECT count(*) FROM matches") == [(2,)]


async def test_nothing_gives_away_todays_dice_or_par(site, clock):
    server = await site.serve("--web-port", 0)
    ann = await server.player("Ann")
    await ann.does(f"d{PLAY_IT_OUT}", r"Par \d+")
    site.sql("UPDATE contests SET par = 98765 WHERE kind = 'day'")
    await ann.does("\rd", "Par 98765")
    [game] = json.loads(await site.output("games", "--json"))
    assert json.loads(await site.output("games", "--id", game["id"], "--json"))["moves"] == []
    public = [await site.output("games", "--id", game["id"])]
    public += [
        await site.output("scores", "daily", "--format", form)
        for form in ("json", "table", "csv", "ascii")
    ]
    for path in ("/scores", "/scores.json"):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port_for("web"))
        writer.write(f"GET {path} HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n".encode())
        public.append((await reader.read()).decode())
        writer.close()
        assert "aily" in public[-1] and "Ann" in public[-1]
    bulletin = site.data_dir / "bulletins/daily.asc"
    await eventually(lambda: bulletin.exists() and "Ann" in bulletin.read_text("cp437"))
    public += [path.read_text("cp437") for path in bulletin.parent.glob("*.asc")]
    bob = await server.player("Bob")
    await bob.does("nqhd", "points from each day")
    assert not re.search("98765|Rolled", "".join(public) + bob.raw.decode("cp437"))

    clock.set("2041-01-11 00:01")
    assert (await site.scores("daily", "--day", "yesterday"))["par"] == 98765
    assert json.loads(await site.output("games", "--id", game["id"], "--json"))["moves"]
    await bob.does("qdqye", r"You did not play. Par 98765[^\0]*Ann")


async def test_processes_that_meet_a_new_day_together_make_one_daily(site, clock):
    doors = await asyncio.gather(*(door_player(site, f"P{number}") for number in range(4)))
    for day in ("2041-01-10", "2041-01-11"):
        clock.set(f"{day} 12:00")
        await asyncio.gather(*(door.does("dqy", f"Today, {day}") for door in doors))
        await asyncio.gather(*(door.does("\r", "Who's on") for door in doors))
    assert site.sql("SELECT count(*), sum(is_closed) FROM contests WHERE kind = 'day'") == [(2, 1)]
    assert {row["games"] for row in (await site.scores("daily"))["season_scores"]} == {1}


async def test_a_clock_set_back_reopens_a_day_but_gives_nobody_a_second_go(site, clock):
    dora, eve = await door_player(site), await door_player(site, "Eve")
    await dora.does("dqy", "Today, 2041-01-10")
    clock.set("2041-01-11 00:30")
    assert len((await site.scores("daily"))["season_scores"]) == 1
    clock.set("2041-01-10 23:30")
    assert (await site.scores("daily"))["season_scores"] == []
    await eve.does("dqy", "Today, 2041-01-10")
    await dora.does("\r", "Who's on")
    await dora.does("d", "Today, 2041-01-10")
    clock.set("2041-01-11 00:30")
    assert [row["games"] for row in (await site.scores("daily"))["season_scores"]] == [1, 1]
    await site.passes_check()


async def test_a_game_that_is_in_play_at_midnight_scores_what_was_saved(site, clock):
    dora = await door_player(site)
    await dora.does("d", "Turns Left")
    site.sql("UPDATE matches SET state = '[2, 9, 40, 0]', opening = '[2, 9, 40, 0]'")
    clock.set("2041-01-11 00:00:01")
    await dora.does("s", "Final score 40")


async def test_the_end_screen_sets_a_game_beside_a_rivals_on_a_narrow_screen(site, clock):
    server = await site.serve()
    await (await server.player("Bob")).does(f"d{PLAY_IT_OUT}", "Final score")
    ann = await server.player("Ann", first=window_size(40, 22), size=(40, 22))
    await ann.does("dqy", "Streak 1 day")
    await ann.does("w", r"Parted on turn 1: You gave up; Bob\s")


async def test_a_sysop_can_turn_it_off(site):
    site.configure(daily=False)
    dora = await door_caller(site)
    await dora.sees("Who's on")
    await dora.does("dgqy", "Final score")
    assert b"Daily" not in dora.raw and site.sql("SELECT kind FROM contests") == [("season",)]
