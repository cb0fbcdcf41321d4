"""A data directory from release 1.0.0 opens whole, and its unfinished games play on."""

import json

import pytest

from tests.support.caller import terminal_type
from tests.support.clock import Clock
from tests.support.hosts import door_caller
from tests.support.releases import RELEASE_1_0, gives_the_same_answers
from tests.support.ways_in import by_rlogin

LEAGUE_SECRET = "ced4cdc1a7513aded796660a"


@pytest.fixture(autouse=True)
def old_data(site):
    RELEASE_1_0.install(site)


async def test_every_answer_is_as_it_was_and_the_old_file_is_backed_up(site):
    answers = RELEASE_1_0.recorded("answers.json")
    assert (await site.output("players")).splitlines() == answers.pop("players").splitlines()
    # Release 1.0 showed the banned in its tables.
    assert "Mal" not in await site.output("scores", "--all-time")
    await site.output("unban", "Mal")
    await gives_the_same_answers(site, answers)
    [backup] = (site.data_dir / "backups").glob("*format-4.db")
    await site.output("restore", backup, "--yes")
    await site.passes_check()


async def test_its_finished_games_are_listed_without_moves(site):
    games = json.loads(await site.output("games", "--json"))
    assert len(games) == 25
    assert [game["ended"] for game in games] == sorted((g["ended"] for g in games), reverse=True)
    assert json.loads(await site.output("games", "--id", games[0]["id"], "--json"))["moves"] == []
    dora = await door_caller(site)
    await dora.does("m", "5 games")
    await dora.does("\r", "before moves were kept")


async def test_cards_and_the_untold_ending_are_kept(site):
    Clock(site).set("2027-01-05 12:00")
    server = await site.serve("--rlogin-port", 0)
    rae = await by_rlogin(server, LEAGUE_SECRET, "[FAR]Rae")
    await rae.sees("Season 2026-12 is over")
    await rae.does("\r", "you beat Dora, 3000 to 500")
    cy = await (await server.call(first=terminal_type("dumb"))).log_in("Cy", "Turns Left")
    await cy.does("mc", "Recent Groan scores")
    for line in RELEASE_1_0.recorded("cards.json")["cards"]["Cy"]:
        assert line in " ".join(cy.text.split())


async def test_groan_plays_on_with_its_earlier_moves(site, server):
    cy = await (await server.call()).log_in("Cy", "Rolled 1 2 3")
    await cy.has_groan(51, 62, 2)
    site.load_dice("G12")
    await cy.does("sr", r"Final score 113[^\0]*Rank 1 of")
    await cy.does("\rm\rr", r"move 1 of 10[^\0]*Rolled 6 6 6")
    parker = await (await server.call()).log_in("Parker", "Saved 108")
    await parker.does("qy", r"Final score 432[^\0]*counts for all time")
    assert (await site.scores())["scores"][0]["name"] == "Cy"
    await site.passes_check()


async def test_zilch_plays_on(site, server):
    ann = await (await server.call()).log_in("Ann", "Turn total 500")
    bob = await (await server.call()).log_in("Bob", "Ann's turn")
    site.load_dice("123456", "123446", "23446", "111111")
    await ann.does("2s", "Ann banked 550")
    await bob.does("ras", "final round")
    await ann.does("rar", "Bob wins with 3600")
    await ann.does("v", "Accuracy")
    sol = await (await server.call()).log_in("Sol", "Your turn")
    await sol.does("ras ", "Sol wins with 8500")
    await (await server.call()).log_in("Wes", "Who's on|players seated")
    await site.passes_check()
