"""The desk shows the sysop what looks wrong, and nobody else."""

import json

from door.matches import talk
from door.players import addresses
from tests.support.hosts import door_caller, door_player
from tests.support.people import finish_groan


async def desk(site):
    return json.loads(await site.output("desk", "--json"))


async def a_cheat(board):
    await board.daily("Ann", 10)
    await board.daily("Annie", 99)
    games = [await board.beat("Ann", "Annie") for _ in range(3)]
    for name in ("Ann", "Annie"):
        await board.store.write(addresses.note, board.ids[name], "192.0.2.7")
    return [game.id for game in games]


async def test_an_honest_board_has_an_empty_desk(site, board):
    for pair in (("Ann", "Bob"), ("Ann", "Bob"), ("Bob", "Ann")):
        await board.beat(*pair)
    await board.begin_daily("Ann")
    await board.set_clock("2041-01-14 12:00")
    for name in ("Ann", "Bob"):
        await board.store.write(addresses.note, await board.call(name), "127.0.0.1")
    assert await site.output("desk") == "Nothing wants a decision.\n"


async def test_each_item_has_its_evidence_and_a_remedy_that_clears_it(site, board):
    thrown = await a_cheat(board)
    await board.store.write(talk.say, thrown[0], board.ids["Annie"], "\x1b[2Jrude")
    await board.store.write(talk.complain, thrown[0], board.ids["Ann"], board.ids["Annie"])
    await board.set_clock("2043-01-01 12:00")
    early = await board.store.write(finish_groan, board.ids["Ann"], 5)
    await board.set_clock("2041-01-10 13:00")

    report, same, games, dates = await desk(site)
    assert "rude" in report["evidence"][0] and "\x1b" not in await site.output("desk")
    assert same["evidence"] == [
        "They have signed in from 192.0.2.7.",
        "More than one of them entered 1 contest, such as a Daily.",
        "They have played 3 games against each other.",
    ]
    assert (games["games"], dates["games"]) == (thrown, [early.id])
    for item in (dates, games, same):
        await site.output(*item["remedy"].replace("'", "").split()[1:], "--yes")
    await site.output("desk", "--dismiss", report["id"])
    assert await desk(site) == []
    assert not any(word in board.bulletin("news") for word in ("thrown", "one person", "void"))


async def test_a_game_is_noticed_when_its_wrong_date_has_passed(site, board):
    ann, games = await board.call("Ann"), []
    for day in (10, 11, 20, 12, 13, 2, 14):
        await board.set_clock(f"2041-01-{day:02} 12:00")
        games.append((await board.store.write(finish_groan, ann, 5)).id)
    await board.set_clock("2041-01-25 12:00")
    assert [item["games"] for item in await desk(site)] == [[games[2]], [games[5]]]


async def test_what_is_dismissed_comes_back_with_new_evidence(site, board):
    await a_cheat(board)
    for item in await desk(site):
        await site.output("desk", "--dismiss", item["id"])
    assert await desk(site) == []
    assert "no item" in await site.error("desk", "--dismiss", item["id"])
    await board.beat("Ann", "Annie")
    assert [len(item["games"]) for item in await desk(site)] == [4]


async def test_two_bbs_handles_with_one_real_name(site):
    for number, alias in enumerate(("Ann", "Zed"), 1):
        await door_player(site, alias, number=number, real_name="Ann Archer", board=f"BBS {alias}")
    [item] = await desk(site)
    assert item["evidence"] == ["Their BBS gives the same real name."]


async def test_the_sysop_menu_voids_and_merges(site, board):
    thrown = await a_cheat(board)
    sysop = await door_caller(site, "Sam", level=255)
    await sysop.does("sd", "may be one person")
    await sysop.does("nv", "Void games 3, 4, 5")
    await sysop.does("y", "Done: Void")
    assert site.sql("SELECT id FROM matches WHERE voided_at") == [(one,) for one in thrown]
    await sysop.does("qv3\r", "Put back game 3")
    await sysop.does("yv3 x\r", "Give the games' IDs")
    await sysop.does("gAnnie\rAnn\r", r"Merge Annie \(#2\) into Ann")
    await sysop.does("y", "Done: Merge")
    await sysop.does("d", "Nothing wants a decision")
    assert list(site.data_dir.glob("backups/*before-merge*"))
    assert [row["score"] for row in (await site.scores("daily"))["scores"]] == [10]
    await site.passes_check()


async def test_handles_that_were_dismissed_come_back_once_both_enter_a_daily(site, board):
    for name in ("Ann", "Annie"):
        await board.store.write(addresses.note, await board.call(name), "192.0.2.7")
    await site.output("desk", "--dismiss", (await desk(site))[0]["id"])
    assert await desk(site) == []
    for name in ("Ann", "Annie"):
        await board.daily(name, 10)
    assert [item["kind"] for item in await desk(site)] == ["same person"]


async def test_games_out_of_order_are_shown_with_the_dates_beside_them(site, board):
    for moment in ("10 12:00", "10 13:00", "05 12:00", "10 14:00"):
        await board.set_clock(f"2041-01-{moment}")
        await board.store.write(finish_groan, await board.call("Ann"), 5)
    (item,) = await desk(site)
    assert item["games"] == [3]
    assert "Game 2, the one before, ended at 2041-01-10 13:00." in item["evidence"]
