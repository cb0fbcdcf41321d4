import json
import re
import sqlite3
from contextlib import closing

import pytest

from door.store import scrubbing
from door.sysop import forgetting
from tests.support import post
from tests.support.caller import PASSWORD
from tests.support.clock import Clock
from tests.support.hosts import door_caller, door_player
from tests.support.locks import stopped
from tests.support.people import enrol, scored
from tests.support.releases import RELEASE_1_0
from tests.support.site import eventually, posix_only
from tests.support.tables import bank, start
from tests.support.ways_in import web_page

HOME = "127.0.9.77"


async def test_nothing_of_them_is_left_and_the_rest_is_whole(site):
    server = await site.serve("--web-port", 0)
    ann, gone = await server.player("Ann"), await server.player("Quentin", source=HOME)
    site.load_dice("456", "G12", "666", "JJJ")
    await gone.does("grrrrqy", "Final score")
    await gone.does("\r", "Who's on")
    await start(site, [ann, gone])
    gone.press("tmy secret words\r")
    for _ in range(3):
        await bank(site, ann, "111234")
        await bank(site, gone, "555234")
    await ann.does("qyq", "Open a table")
    await eventually(lambda: "Quentin" in web_page(server, "/scores"))
    pot = await site.output("jackpot")

    said = await site.output("forget", "quentin", "--yes")

    await gone.sees("removed your record")
    assert "dicedoor.log" in said and "1 backup in" in said
    files = [*site.data_dir.glob("dicedoor.db*"), *site.data_dir.glob("bulletins/*")]
    for trace in ("quentin", "my secret words", HOME):
        assert [path.name for path in files if trace.encode() in path.read_bytes().lower()] == []
    await eventually(lambda: "Quentin" not in web_page(server, "/scores"))
    assert await site.output("jackpot") == pot
    assert "Somebody" in (site.data_dir / "bulletins/fame.asc").read_text("cp437")
    await site.passes_check()
    [game] = json.loads(await site.output("games", "Ann", "--json"))
    assert {player["name"] for player in game["players"]} == {"Ann", "Somebody"}
    assert "Somebody" in await site.output("games", "--id", game["id"])
    await ann.does("qm\r", "Somebody wins")
    await ann.does("rnn", "move 3 of")


async def test_the_name_is_free_again_and_the_old_password_is_no_use(site, store, server):
    await server.player("Ann")
    await scored(store, "Dora", 50)
    await site.output("merge", "Dora", "Ann", "-y")
    await site.output("forget", "Ann", "-y")
    assert "0 players" in await site.output("players")
    caller = await server.call()
    await caller.sees("Handle:")
    await caller.does("Ann\r", "You are new here")
    await caller.does(f"{PASSWORD}\r" * 2, "Who's on")
    await (await door_caller(site, "Dora", ansi=0)).sees(r"Welcome, Dora\.")
    assert (await site.scores("--all-time"))["scores"] == []
    await site.passes_check()


async def test_nobody_is_left_waiting_for_them(site, store, server):
    ann, bob, gone = [await server.player(name) for name in ("Ann", "Bob", "Quentin")]
    await post.challenge(ann, "Quentin")
    await post.play_turns(site, ann, "111234")
    await start(site, [gone, bob])
    await site.output("forget", "Quentin", "-y")
    await bob.sees("Bob wins")
    await bob.loses_sight_of("Quentin")
    await (await server.call()).log_in("Ann", "challenge was not")
    await site.passes_check()


async def test_it_asks_first_and_does_not_log_the_name(site, store):
    await enrol(store, "Quentin")
    assert "Nothing was changed" in await site.error("forget", "Quentin", typed="n\n")
    await site.output("forget", "Quentin", typed="y\n")
    assert "Forget #1" in site.log and "Quentin" not in site.log


def holding(site, name):
    files = [*site.data_dir.glob("dicedoor.db*"), *site.data_dir.glob("bulletins/*")]
    return [path.name for path in files if name.encode() in path.read_bytes().lower()]


async def test_a_new_name_goes_too(site, server):
    await server.player("Ann")
    await site.output("rename", "Ann", "Quentin", "-y")
    await site.output("forget", "Quentin", "-y")
    assert holding(site, "quentin") == []


@pytest.mark.parametrize("name", ["Ann", "Sol", "Wes", "Zoë"])
async def test_nothing_is_left_in_a_file_from_release_1_0(site, name):
    RELEASE_1_0.install(site)
    await site.output("forget", name, "-y")
    with closing(sqlite3.connect(site.database)) as db:
        assert [row for row in db.iterdump() if re.search(rf"(?i)\b{name}\b", row)] == []
    await site.passes_check()


@pytest.mark.parametrize("is_a_door", [True, False])
async def test_a_forget_that_is_stopped_after_its_commit_is_finished_by_the_next_process(
    site, store, is_a_door
):
    await scored(store, "Quentin", 50)
    await site.output("config")
    await store.write(forgetting.forget, 1)
    assert len(holding(site, "quentin")) > 1
    await (door_player(site) if is_a_door else site.output("who"))
    assert holding(site, "quentin") == [] and not await store.read(scrubbing.owed_since)


@posix_only
async def test_a_door_that_had_yet_to_hear_of_a_games_end_still_does(site, server):
    ann, bob = await door_player(site, "Ann"), await server.player("Bob")
    await server.player("Quentin")
    await start(site, [ann, bob])
    with stopped(site, ann.process):
        await bob.does("qyq", "Open a table")
        await site.output("notice", "Back soon")
        await site.output("forget", "Quentin", "-y")
    await ann.sees(r"Ann wins[^\0]*Back soon")


async def test_there_is_no_second_daily(site):
    clock = Clock(site)
    clock.set("2031-03-03 20:00")
    await (await door_player(site)).does("dqy", "Final score")
    await site.output("forget", "Dora", "-y")
    dora = await door_player(site)
    await dora.does("d", "no second try")
    await (await door_player(site, "Eve", number=8)).does("d", "Turns Left")
    clock.set("2031-03-04 20:00")
    await dora.does("d", "Turns Left")
