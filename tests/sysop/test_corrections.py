"""`void`, `strike`, `merge` and `recount` leave the tables as if the record had always been so."""

import json

import pytest

from door.matches import entering, lobby
from door.scores import contests, counting, honours, news, results
from door.scores.news import NewsKind
from door.sysop import bans, forgetting, merging
from tests.support.people import finish_groan
from tests.support.site import eventually, posix_only


async def a_month(board):
    """Returns a game of each kind."""
    store, now = board.store, await board.store.read(lambda tx: tx.now)
    event = await store.write(contests.add_event, "Cup", "groan", now, now + 3600, 1)
    games = [
        await board.daily("Ann", 90),
        await board.event_game("Ann", event.id, 70),
        await store.write(finish_groan, board.ids["Ann"], 450),
        await board.beat("Ann", "Bob"),
    ]
    await board.daily("Bob", 40)
    await board.event_game("Bob", event.id, 30)
    await store.write(finish_groan, board.ids["Bob"], 200)
    await board.beat("Bob", "Cy")
    await board.set_clock("2041-02-02 12:00")
    return [game.id for game in games]


async def champions(board):
    return {(one.contest, one.of, one.name) for one in await board.store.read(honours.titles)}


async def test_a_void_takes_games_of_every_kind_out_and_its_undo_gives_the_same_tables(site, board):
    ids, before = await a_month(board), board.readings()
    assert {name for *_, name in await champions(board)} == {"Ann"}
    assert "Nothing was changed" in (await site.run("void", *ids, typed="n\n")).stderr
    assert "Game 3, Groan: Ann 450" in await site.output("void", *ids, "--yes")

    assert {name for *_, name in await champions(board)} == {"Bob"}
    assert "Ann" not in board.bulletin("fame") and "Ann set" not in board.bulletin("news")
    assert [row["games"] for row in (await site.scores("zilch", "--all-time"))["scores"]] == [1, 1]
    card = await board.store.read(honours.card, board.ids["Ann"], board.ids["Bob"])
    assert (card.feats, card.titles, card.against, card.streak) == (set(), [], [], 0)
    listed = json.loads(await site.output("games", "--json"))
    assert sorted(game["id"] for game in listed if game["void"]) == ids
    await site.passes_check()

    await site.output("void", *ids, "--undo", "--yes")
    assert board.readings() == before


async def test_a_void_that_is_partly_wrong_changes_nothing(site, board):
    ids, before = await a_month(board), board.readings()
    unfinished = await board.store.write(lobby.play_alone, "groan", board.ids["Cy"])
    for other in (999, unfinished.id):
        assert f"No finished game has the ID {other}" in await site.error(
            "void", ids[0], other, "-y"
        )
    assert "is not void" in await site.error("void", ids[0], "--undo", "-y")
    assert "not a number" in await site.error("void", "Ann", "-y")
    assert board.readings() == before and not list(site.data_dir.glob("backups/*void*"))


async def test_a_voided_daily_gives_no_second_go(site, board):
    game = await board.daily("Ann", 5)
    await site.output("void", game.id, "-y")
    assert (await entering.play_daily(board.store, board.ids["Ann"]))[1] is None


@pytest.mark.parametrize(
    ("words", "title"),
    [
        (["daily", "--season", "last"], ("2041-01", "Daily")),
        (["--day", "2041-01-10"], ("2041-01", "Daily")),
        (["--event", "Cup"], ("Cup", "Groan")),
        (["--season", "last"], ("2041-01", "Groan")),
    ],
)
async def test_a_strike_reaches_every_table_and_its_title(site, board, words, title):
    await a_month(board)
    before = await champions(board)
    await site.output("strike", "Ann", *words, "-y")
    assert await champions(board) == before - {(*title, "Ann")} | {(*title, "Bob")}
    assert "has no" in await site.error("strike", "Ann", *words, "-y")
    await site.passes_check()


async def test_a_struck_record_leaves_the_news(site, board):
    await board.store.write(finish_groan, await board.call("Ann"), 999)
    await board.store.write(finish_groan, await board.call("Bob"), 200)
    await site.output("strike", "Ann", "-y")
    assert "999" not in board.bulletin("news") and "record of 200" in board.bulletin("news")


async def test_striking_one_of_two_who_traded_wins_crowns_neither(site, board):
    for day in (10, 11):
        await board.set_clock(f"2041-01-{day} 12:00")
        for pair in (("Ann", "Bob"), ("Bob", "Ann"), ("Ann", "Bob")):
            await board.beat(*pair)
    await board.set_clock("2041-02-02 12:00")
    assert await champions(board) == {("2041-01", "Zilch", "Ann")}
    await site.output("strike", "Ann", "zilch", "--season", "last", "-y")
    assert await champions(board) == set()


async def test_after_a_merge_a_day_has_a_winner_and_everybody_their_true_place(site, board):
    for name, score in (("Ann", 10), ("Bob", 50), ("Cy", 30), ("Annie", 99)):
        await board.daily(name, score)
    await board.set_clock("2041-01-11 12:00")
    await site.output("merge", "Annie", "Ann", "-y")
    assert "Bob topped a Daily of three, 50 ahead of the coach" in board.bulletin("news")
    told = await board.store.read(news.concerning, board.ids["Ann"], 0, 0)
    assert [(one.kind, one.place, one.out_of) for one in told] == [(NewsKind.DAY_PLACED, 3, 3)]
    await site.passes_check()


async def test_a_second_go_does_not_count_though_the_first_is_unfinished(site, board):
    await board.begin_daily("Ann")
    await board.daily("Annie", 99)
    await site.output("merge", "Ann", "Annie", "-y")
    assert (await site.scores("daily"))["scores"] == []


async def test_a_ban_passes_a_title_on_and_its_lifting_gives_it_back(site, board):
    await a_month(board)
    before = board.readings()
    await board.store.write(bans.ban_player, board.ids["Ann"])
    await counting.catch_up(board.store)
    assert {name for *_, name in await champions(board)} == {"Bob"}
    await site.output("unban", "Ann")
    assert board.readings() == before


async def test_check_reports_a_table_that_differs_and_recount_mends_it(site, board):
    await a_month(board)
    before = board.readings()
    site.sql("UPDATE standings SET score = score + 1, ranking = ranking + 1")
    found = await site.run("check")
    assert found.returncode == 1 and "Groan, 2041-01" in found.stdout and "recount" in found.stdout
    await site.output("recount")
    assert board.readings() == before
    await site.passes_check()


@pytest.mark.parametrize("change", ["void", "merge", "forget"])
async def test_a_count_that_stops_after_any_slice_is_finished_by_the_next_process(
    site, board, monkeypatch, change
):
    ids, store = await a_month(board), board.store
    monkeypatch.setattr(counting.work, "__defaults__", (1,))
    monkeypatch.setattr("door.scores.moving.GAMES_AT_A_TIME", 1)
    command = {
        "void": (results.set_void, ids, True),
        "merge": (merging.merge, board.ids["Bob"], board.ids["Ann"]),
        "forget": (forgetting.forget, board.ids["Ann"]),
    }
    await store.write(*command[change])
    for score in range(12):  # Play goes on meanwhile.
        assert await store.write(counting.work)
        await store.write(finish_groan, board.ids["Cy"], score)
    await site.passes_check()
    assert not await store.read(counting.is_behind)


@posix_only
async def test_a_recount_that_is_killed_leaves_the_tables_as_they_were(site, board):
    ann = await board.call("Ann")
    for score in range(1500):
        board.store.post(finish_groan, ann, score)
    await board.store.settle()
    before, sysop = board.readings(), await site.spawn(site.command("recount"))
    await eventually(lambda: site.sql("SELECT 1 FROM score_tables WHERE state = 'building'"))
    sysop.kill()
    await sysop.wait()
    assert board.readings() == before
    await site.passes_check()
    assert board.readings() == before
