"""A data directory from release 1.1.0 opens whole, and its unfinished games play on."""

import json
import re
import time
from datetime import datetime
from itertools import pairwise

import pytest

from door.games import GAMES
from door.scores import contests, honours, news
from door.scores.news import NewsKind
from door.scores.opening import open_store
from door.screens import margins, stories
from door.screens.stories import callers, headline
from door.settings import Settings
from door.view.text import words
from tests.support.hosts import door_caller
from tests.support.people import enrol
from tests.support.post import play_turns
from tests.support.releases import (
    LAST_EVENING,
    RELEASE_1_1,
    as_far_as,
    gives_the_same_answers,
    on_the_last_evening,
)
from tests.support.ways_in import by_page, by_rlogin, web_page

LEAGUE_SECRET = "ff11de0d8e666204f2e9c91a"
COOKIES = {
    "Ann": "GYOKTAehZOoXypQMyoNqGEgbvbLbpKbnnCEuf5kx1qc",
    "Dot": "ikGd1Gp2dMW9wK8qdB8_ROk0obWEWZ-WiismFKAya-A",
}
NEW_KINDS_OF_NEWS = (NewsKind.GAME, NewsKind.STREAK, NewsKind.STREAK_BROKEN)
IDS = {"Ann": 1, "Bob": 2, "Cy": 3, "Dot": 4, "Eve": 7, "Dora": 11, "[FAR]Rae": 15}


@pytest.fixture(autouse=True)
def clock(site):
    return on_the_last_evening(site)


def share_places(rows):
    for above, row in pairwise(rows):
        if row["score"] == above["score"]:
            row["rank"] = above["rank"]


async def test_every_answer_is_as_it_was(site):
    """But that equal totals now share a place, in the contests that are still running."""
    answers, served = RELEASE_1_1.recorded("answers.json"), RELEASE_1_1.recorded("scores.json")
    for answer in (one for one in answers.values() if isinstance(one, dict)):
        if answer.get("season") != "2026-11":
            share_places(answer.get("season_scores", []))
    for event in [*answers["event list --json"], *served["events"]]:
        if event["ends"] > LAST_EVENING:
            share_places(event["scores"])
    share_places(served["daily"]["season_scores"])
    said = (await site.output("talk")).splitlines()[2:]  # Each line now begins with an ID.
    assert [[word for word in line.split()[1:] if word != "game"] for line in said] == [
        line.split() for line in answers.pop("talk").splitlines()[2:]
    ]
    await gives_the_same_answers(site, answers)
    page = web_page(await site.serve("--web-port", 0), "/scores.json")
    assert as_far_as(json.loads(page), served) == served


def titles_cards_and_news(tx):
    def card(player_id):
        found = honours.card(tx, player_id, IDS["Ann"])
        return {
            "streak": found.streak,
            "feats": sorted(found.feats),
            "against_ann": found.against,
        } | {
            game.name: [one.games, one.best, one.jackpots, one.fed, one.recent]
            for game, one in found.records.items()
        }

    def told(log):
        items = [item for item in log.items if item.kind not in NEW_KINDS_OF_NEWS]
        lines = [headline(item, GAMES, tx.settings) for item in items]
        return sorted(map(words, [*lines, callers(log)]))

    return {
        "titles": [
            [one.contest, one.of, one.name, one.score, one.unit] for one in honours.titles(tx)
        ],
        "cards": {name: card(player_id) for name, player_id in IDS.items()},
        "news": {log.day: told(log) for log in news.latest_days(tx, 99)},
    }


def by_margin(line):
    """A day's winner is now given with their margin, in place of their score and par."""
    return re.sub(
        r" with (\d+); par was (\d+)",
        lambda found: f", {margins.in_full(int(found[1]) - int(found[2]))}",
        line,
    )


async def test_titles_cards_and_news_read_as_they_did(site, monkeypatch):
    monkeypatch.setattr(time, "time", datetime.fromisoformat(f"{LAST_EVENING}-05:00").timestamp)
    monkeypatch.setattr(
        stories, "_sentences_for", lambda item, _: stories._SENTENCES[item.kind][:1]
    )
    settings = Settings(time_zone="America/New_York", board_name="Test BBS")
    async with open_store(site.data_dir, settings, GAMES) as store:
        found = await store.read(titles_cards_and_news)
    recorded = RELEASE_1_1.recorded("honours.json")
    told = recorded["news"]  # It had kept a struck record, which hid those that followed.
    told["2026-11-22"].remove("Cy set a Groan record of 463")
    told["2026-11-24"].append("Eve set a Groan record of 84")
    told["2026-11-28"].append("Ann set a Groan record of 171")
    recorded["news"] = {day: sorted(map(by_margin, lines)) for day, lines in told.items()}
    assert json.loads(json.dumps(found)) == recorded


async def test_browsers_stay_signed_in_and_the_private_table_plays_on(site):
    server = await site.serve("--web-port", 0)
    await (await by_page(server, COOKIES["Dot"])).sees("Who's on")
    ann = await by_page(server, COOKIES["Ann"])
    await ann.sees(r"Turn total 500")
    await ann.sees("your secret is safe")
    bob = await (await server.call()).log_in("Bob", "Ann's turn")
    site.load_dice("123456", "123446", "23446")
    await ann.does("2s", "Ann banked 550")
    await bob.does("ras", "final round")
    await ann.does("rar", "Bob wins with 3000")
    await site.passes_check()


async def test_games_alone_play_on(site, server):
    dora = await door_caller(site)
    await dora.has_groan(21, 0, 5)
    await dora.does("sqy", r"Final score 21[^\0]*counts for all time")
    await dora.does("\rs", "Notice to all nodes")
    cy = await (await server.call()).log_in("Cy", "Turns Left")
    await cy.has_groan(5, 0, 3)
    await cy.does("sqy", "Final score 5")
    await (await server.call()).log_in("Sam", "Your turn")
    assert "Cy" in [row["name"] for row in (await site.scores("daily"))["scores"]]
    await site.passes_check()


async def test_games_by_post_play_on(site):
    server = await site.serve("--rlogin-port", 0)
    eve = await (await server.call()).log_in("Eve", "Turns Left")
    await eve.does("m", "Your move against Dot")
    await eve.does("m\r ", "back tomorrow")
    await play_turns(site, eve, "111234", (3, 4))
    site.load_dice("123456")
    await eve.does("ras", "Eve wins with 5700")
    gus = await door_caller(site, "Gus Gray", number=12)
    await gus.sees("Season 2026-11 is over")  # He has not called since.
    await gus.does("\r", "challenges you to Zilch")
    await gus.sees(r"Rae challenges anybody")
    await (await by_rlogin(server, LEAGUE_SECRET, "[FAR]Rae")).does("m", "unanswered +5000")
    await site.passes_check()


async def test_contests_under_way_finish_by_one_measure(site, server):
    """The day's games so far have the par that they were played to, and the event goes by score."""
    cy = await (await server.call()).log_in("Cy", "Turns Left")
    await cy.does("sqy", "the coach made")
    rows = (await site.scores("daily"))["scores"]
    assert len({row["par"] for row in rows if row["name"] != "Cy"}) == 1
    assert [row["margin"] for row in rows] == sorted(row["score"] - row["par"] for row in rows)[
        ::-1
    ]
    [(advent,)] = site.sql("SELECT id FROM contests WHERE name = 'Advent'")
    async with open_store(site.data_dir, Settings(), GAMES) as store:
        assert not (await store.read(contests.get, advent)).has_par
    assert not site.sql("SELECT 1 FROM pragma_table_info('contests') WHERE name = 'secret'")
    await site.passes_check()


async def test_bans_and_old_ways_in_hold(site, server):
    await (await server.call()).log_in("Mal", "barred you")
    for handle, password, sight in (
        ("Bobby", "second handle", "Ann's turn"),
        ("Kim🎲", "5µm-wide", "Who's on"),
    ):
        caller = await server.call(charset="utf-8")
        await caller.sees("█")
        await caller.does(f"{handle}\r{password}\r", sight)


async def test_what_was_running_ends_with_its_titles(site, clock):
    clock.set("2027-01-01 00:05")
    await (await door_caller(site, "Newt", number=30)).sees("Who's on")
    await site.output("config")
    hall = (site.data_dir / "bulletins/fame.asc").read_text("cp437")
    assert "2026-12" in hall and "Advent" in hall
    assert (await site.scores())["season"] == "2027-01"
    await site.passes_check()


async def season_table(site, name):
    printed = await site.output("scores", name, "--season", "last", "--format", "json")
    return json.loads(printed)["season_scores" if name == "daily" else "scores"]


async def test_merging_an_old_player_into_a_new_record_changes_only_the_name(site):
    before = [await season_table(site, name) for name in ("daily", "zilch")]
    async with open_store(site.data_dir, Settings(), GAMES) as store:
        await enrol(store, "Ann2")
        titles = await store.read(honours.titles)
        await site.output("merge", "Ann", "Ann2", "--yes")
        assert [
            (one.name.removesuffix("2"), one.score) for one in await store.read(honours.titles)
        ] == [(one.name, one.score) for one in titles]
    for name, rows in zip(("daily", "zilch"), before, strict=True):
        assert [row["score"] for row in await season_table(site, name)] == [
            row["score"] for row in rows
        ]


async def test_what_was_won_from_a_player_who_was_struck_can_be_voided(site):
    before = await season_table(site, "zilch")
    await site.output("void", 38, 39, 40, 74, "--yes")
    ann, was = (
        next(row for row in rows if row["name"] == "Ann")
        for rows in (await season_table(site, "zilch"), before)
    )
    assert ann["games"] == was["games"] - 3
    await site.output("void", 38, 39, 40, 74, "--undo", "--yes")
    assert await season_table(site, "zilch") == before


async def test_the_tables_still_equal_a_recount_after_a_clock_that_was_behind(site, clock):
    for moment in ("2026-11-24 12:00", LAST_EVENING):
        clock.set(moment)
        await site.output("scores")
    await site.output("check")


async def test_the_account_that_guests_share_cannot_be_merged(site):
    refused = await site.run("merge", "Guest", "Eve", "--yes")
    assert "A guest has no record" in refused.stderr
