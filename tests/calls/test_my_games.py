import json

from tests.support.hosts import door_caller, door_player
from tests.support.tables import bank, start


async def test_a_finished_game_has_its_result_review_and_replay_on_a_later_call(site):
    dora = await door_player(site)
    site.load_dice("666", "3G5", "123")
    await dora.does("grsrrqy", "Final score 54")
    await dora.does("\rgm", "resume your game")
    await dora.does("m", r"Groan +your move +0[^\0]*Groan +finished +54")
    await dora.does("\x1b[B\r", "Final score 54")
    await dora.does("v", "Turn 3: give up")
    await dora.does("qr", r"move 1 of 5[^\0]*Rolled 6 6 6")
    await dora.does("nn", "Rolled 3 GROAN 5")
    await dora.has_groan(0, 54, 18)
    await dora.does("l", "You gave up, leaving 6 unsaved")
    await dora.does("qq\x1b[A\r", "to begin")


async def test_one_who_resigns_can_still_see_the_game_and_its_end(site, server):
    ann, cy, bob = await start(site, [await server.player(name) for name in ("Ann", "Bob", "Cy")])
    await bank(site, ann, "111234")
    await ann.does("qyqqm", r"Zilch +resigned +1000 +Cy, Bob")
    await ann.does("\r", "still going on")
    await bank(site, cy, "555234")
    await bob.does("qyq", "Open a table")
    await ann.does("qqm\r", "Cy wins with 500")
    await ann.does("rt", "Ann banked 1000")
    await ann.does("qv", "an estimate")


async def test_a_player_is_in_several_matches_at_once(site):
    dora = await door_player(site)
    site.load_dice("123", "1", "111234", "1", "555234")
    await dora.does("grmzmr", "Dora rolled 1 1 1 2 3 4")
    await dora.does("mzcr", "Dora rolled 5 5 5 2 3 4")
    await dora.does("mzr", "Dora rolled 5 5 5 2 3 4")
    await dora.does("mm", r"3 games")
    await dora.does("\x1b[B\r", r"The Master[^\0]*Dora rolled 1 1 1 2 3 4")
    await dora.does("as", "banked 1000")


async def test_it_all_works_in_plain_mode(site):
    dora = await door_caller(site, ansi=0)
    site.load_dice("666")
    await dora.does("grsqy\rm", r"Groan +finished +54")
    await dora.does("\rrn", r"move 2 of 3\nSaved 54.\nCurrent Points 0, Hi-Score Points 54")


async def test_the_sysop_lists_games_and_reads_one(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    await bank(site, ann, "111234")
    site.load_dice("456")
    await bob.does("qyqqgrsqy", "Final score 15")
    groan, zilch = json.loads(await site.output("games", "--json"))
    assert [(one["name"], one["score"]) for one in zilch["players"]] == [("Ann", 1000), ("Bob", 0)]
    assert (groan["game"], zilch["game"], groan["ended"][-1]) == ("groan", "zilch", "Z")
    assert json.loads(await site.output("games", "ann", "--json")) == [zilch]
    moves = json.loads(await site.output("games", "--id", zilch["id"], "--json"))["moves"]
    assert [move["action"] for move in moves] == ["roll", "select", "stop", "resign"]
    assert moves[0]["dice"] == [1, 1, 1, 2, 3, 4]
    story = await site.output("games", "--id", zilch["id"])
    assert all(part in story for part in ("Ann wins", "Ann banked 1000", "Review of Ann"))
    assert "Ann 1000, Bob 0" in await site.output("games")
    assert "No finished game has the ID 99" in await site.error("games", "--id", 99)
