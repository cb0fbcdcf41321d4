"""A host's guest account is many people, who play and are not ranked."""

import json

from tests.support import tables
from tests.support.hosts import door_caller, door_player
from tests.support.ways_in import add_board, by_rlogin


def guest(site):
    return door_player(site, "Guest", board="Synchronet BBS", number=2, real_name="Guest")


async def test_two_guests_play_side_by_side_and_stay_out_of_the_tables(site):
    first = await guest(site)
    site.load_dice("JJJ", "123")
    await first.does("dr", "Current Points +100")
    second = await guest(site)
    await second.does("dr", "Current Points +6")
    await first.does("sqy", "Final score 100")
    await second.does("sqy", "Final score 6")

    for table in (("groan",), ("groan", "--all-time"), ("daily",)):
        assert (await site.scores(*table))["scores"] == []
    assert "Guest" not in (site.data_dir / "bulletins/fame.asc").read_text("cp437")
    assert [one["name"] for one in json.loads(await site.output("players", "--json"))] == ["Guest"]
    await site.passes_check()


async def test_a_game_with_a_guest_is_not_rated_and_none_is_by_post(site, server):
    site.configure(zilch_target=2000)
    visitor, ann = await guest(site), await server.player("Ann")
    await ann.does("zpGuest 1\r", "here for one call")
    await ann.does("q", "Who's on")
    await visitor.does("zpAnn\r", "Guests cannot take part")
    await visitor.does("q", "Who's on")
    await tables.seat([visitor, ann])
    await ann.sees("Not rated: a guest is playing")
    await ann.does("s", "turn")
    await visitor.sees("turn")
    await visitor.does("qyq", "Open a table")
    await ann.sees("a guest played")
    assert (await site.scores("zilch"))["scores"] == []


async def test_banning_a_guest_bans_the_account_that_they_share(site):
    first, second = await guest(site), await guest(site)
    assert "Done: Ban Guest." in await site.output("ban", "Guest 2", "-y")
    for caller in (first, second):
        await caller.sees("barred you")
    third = await door_caller(site, "Guest", board="Synchronet BBS", number=2, real_name="Guest")
    await third.sees("barred you")


async def test_a_league_boards_guests_are_guests_too(site):
    secret = await add_board(site, "FAR")
    server = await site.serve("--rlogin-port", 0)
    first, second = [await by_rlogin(server, secret, "[FAR]Guest") for _ in range(2)]
    await second.sees("You are a guest")
    await first.does("w", "2 players on now")
