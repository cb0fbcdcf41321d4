"""The public high-score page."""

import asyncio
import threading

from door.rules.game import Score
from door.scores import contests, league, results
from door.scores.results import Finish, Finisher
from door.sysop import score_page
from tests.support.people import scored
from tests.support.ways_in import ALL_WAYS, Tab, add_board, by_rlogin, phone

TAGS = ("AA", "BB", "CC", "DD", "EE")


def crowd(tx, first, last):
    """Players of five league boards and this one, each with a score."""
    for tag in TAGS * (first == 0):
        league.add(tx, tag)
    season = contests.stored_season_at(tx, tx.now)
    for number in range(first, last):
        board = (*TAGS, "")[number % 6]
        name = f"[{board}]" * bool(board) + f"player {number}"
        names = dict.fromkeys(("login", "folded_name"), name.lower()) | {
            "name": name,
            "label": name,
        }
        kind = "league" if board else "account"
        player_id = tx.insert(
            "players", kind=kind, board=board, user_number="", joined_at=0, **names
        )
        finisher = Finisher(player_id, Score(number * 7919 % 1000))
        match_id = tx.insert("matches", game="groan", phase="over", season_id=season.id)
        results.add(tx, Finish(match_id, tx.games["groan"], [finisher], tx.now))


def steps_for(tx, render, query):
    """Of SQLite's virtual machine, which unlike time are the same on a busy computer."""
    steps = []
    tx.db.set_progress_handler(lambda: steps.append(None), 10)
    try:
        assert render(tx, query)
    finally:
        tx.db.set_progress_handler(None, 0)
    return len(steps)


async def test_pages_search_and_the_way_in(site, store, browser):
    server = await site.serve(*ALL_WAYS)
    for number in range(1, 31):
        await scored(store, f"Rival {number}", number)
    await (await by_rlogin(server, await add_board(site, "FAR"), "[FAR]Zoë")).does("gqy", "Final")
    tab = await Tab.open(browser, server, **phone(320, 568))
    page = tab.page
    await page.goto(f"{tab.address}scores/")
    headings = " ".join(await page.locator("h2").all_inner_texts())
    for table in ("Groan", "Zilch", "The Daily", "Boards", "champions", "biggest wins"):
        assert table in headings
    assert await page.evaluate("document.documentElement.scrollWidth") <= 320
    tabs = page.get_by_role("navigation", name="Tables").get_by_role("link")
    assert all(
        box["x"] + box["width"] <= 320
        for box in [await one.bounding_box() for one in await tabs.all()]
    )
    await page.get_by_role("link", name="Next").tap()
    await page.get_by_role("row", name="26 Rival 5 5").wait_for()
    for typed, row in (("rival 7", "24 Rival 7 7"), ("ZOË", "31 [FAR]Zoë 0")):
        await page.get_by_label("Find a player").fill(typed)
        await tab.presses("Find")
        await page.get_by_role("row", name=row).wait_for()
    await page.get_by_label("Find a player").fill('"><b>')
    await tab.presses("Find")
    await page.get_by_text('begins with “"><b>”').wait_for()
    await page.get_by_role("link", name="Play now").tap()
    await page.get_by_label("Handle").wait_for()


async def test_ten_times_the_players_cost_about_the_same(store):
    pages = [
        (score_page.contents, {}),
        (score_page.contents, {"season": "all", "table": "groan", "page": "40"}),
        (score_page.contents, {"name": "player 1"}),
        (score_page.as_json, {}),
    ]
    await store.write(crowd, 0, 2000)
    few = [await store.read(steps_for, *page) for page in pages]
    await store.write(crowd, 2000, 20_000)
    for page, steps in zip(pages, few, strict=True):
        assert await store.read(steps_for, *page) < 1.25 * steps, page


async def test_a_slow_page_holds_up_no_caller(store):
    has_begun, may_end = threading.Event(), threading.Event()
    page = asyncio.create_task(store.read_apart(lambda tx: (has_begun.set(), may_end.wait(20))))
    await asyncio.to_thread(has_begun.wait)
    await store.read(contests.this_season)
    assert not page.done()
    may_end.set()
    await page


async def test_it_is_read_with_no_script_is_live_with_one_and_a_name_stays_text(
    site, store, server, browser
):
    name = "<img src=x onerror=alert(1)>"
    await scored(store, name, 80)
    for has_script in (False, True):
        tab = await Tab.open(browser, server, java_script_enabled=has_script)
        await tab.page.goto(f"{tab.address}scores")
        assert await tab.page.locator("td.name").inner_text() == name
        assert await tab.page.locator("img").count() == 0
    await site.output("jackpot", "23", "--yes")
    await tab.page.locator("#jackpot", has_text="123").wait_for()
