import json

from tests.support import post
from tests.support.caller import PASSWORD
from tests.support.hosts import door_caller
from tests.support.people import enrol, scored
from tests.support.site import eventually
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
    await ann.does("qy", "Join a game")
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
