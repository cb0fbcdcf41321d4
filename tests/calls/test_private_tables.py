"""Nothing of a private table reaches anybody without a seat, by any way in or back."""

import pytest

from door.matches import post
from tests.support import tables
from tests.support.site import eventually
from tests.support.tables import all_see, bank
from tests.support.ways_in import by_page, signed_in_page


@pytest.fixture
async def server(site):
    site.configure(zilch_target=2000)
    return await site.serve("--web-port", 0)


async def cut(site, caller, name):
    caller.hang_up()
    query = "SELECT 1 FROM calls JOIN players ON players.id = player_id WHERE name = ?"
    await eventually(lambda: not site.sql(query, name))


async def play_out(site, ann, bob):
    site.load_dice("111111")
    await ann.does("ras", "final round")
    await bank(site, bob, "555234")
    await all_see([ann, bob], "Ann wins")


@pytest.fixture
async def watched_result(site, server):
    """Ann has beaten Bob, and Wes has watched."""
    ann, bob, wes = [await server.player(name) for name in ("Ann", "Bob", "Wes")]
    await tables.start(site, [ann, bob])
    await wes.does("z", "playing")
    await wes.does("1", "Ann's turn")
    await play_out(site, ann, bob)
    await wes.sees("Ann wins")
    return ann, bob, wes


@pytest.mark.parametrize("has_begun", [False, True])
@pytest.mark.parametrize("was_seated", [True, False])
async def test_a_page_that_comes_back_is_not_let_into_a_table_gone_private(
    site, server, was_seated, has_begun
):
    ann, bob = await server.player("Ann"), await server.player("Bob")
    mal = await signed_in_page(server, "Mal")
    await tables.seat([ann, mal, bob])
    await ann.sees("3 players seated")
    if not was_seated:
        await ann.does("or2q", "2 players seated")
        await mal.does("x", "2 players seated")
    await cut(site, mal, "Mal")
    await ann.does("op" + "r2" * was_seated + "q", "2 players seated")
    await ann.does("tour secret\r", "Ann: our secret")
    if has_begun:
        await ann.does("s", "turn")

    mal = await by_page(server, mal.cookie, mal.told["address"])
    await mal.sees(r"Who's on[^\0]*That table is private")
    await mal.does("z", "Table 1, private")
    await mal.does("1", "That table is private")
    assert b"secret" not in mal.raw and b"Bob" not in mal.raw


async def test_a_watcher_neither_hears_nor_joins_the_private_rematch(site, watched_result):
    ann, bob, wes = watched_result
    await ann.does("n", "Bob is invited")
    await ann.does("tour secret\r", "Ann: our secret")
    await bob.does("tmine too\r", "Bob: mine too")
    await wes.does("tlet me in\r", "gone on to a private table")
    await wes.does("n", "That table is private")
    await bob.does("n", "2 players seated")

    await ann.does("opq", "2 players seated")  # Open to all again.
    await ann.does("tcome in\r", "Ann: come in")
    await wes.sees("Ann: come in")
    assert b"secret" not in wes.raw and b"mine too" not in wes.raw and b"let me" not in ann.raw
    await wes.does("n", "3 players seated")


async def test_a_watcher_cannot_open_the_rematch(site, watched_result):
    ann, _, wes = watched_result
    await wes.does("n", "A rematch is for those who played")
    assert "Rematch" not in wes.text
    await ann.does("n", "O Options")


async def test_a_rematch_holds_a_seat_for_one_who_resigned(site, server):
    ann, bob, cy = [await server.player(name) for name in ("Ann", "Bob", "Cy")]
    await tables.start(site, [ann, bob, cy])
    await cy.does("qyq", "Open a table")
    await play_out(site, ann, bob)
    await ann.does("n", "Cy is invited")
    await bob.does("n", "2 players seated")
    await cy.does("j", "3 players seated")


async def test_a_rematch_does_not_start_unasked_without_one_whose_line_is_down(site, server):
    ann, bob, cy = [await server.player(name) for name in ("Ann", "Bob", "Cy")]
    await tables.start(site, [ann, bob, cy])
    await cy.does("u", "stands up")
    await play_out(site, ann, bob)
    await cut(site, cy, "Cy")
    await ann.does("n", "is invited")
    await bob.does("n", "2 players seated")
    await bob.does("s", "Start without Cy")
    cy = await (await server.call()).log_in("Cy", "Ann invites you")
    await cy.does("m\ry", "3 players seated")


async def test_a_block_keeps_a_player_out_of_the_rematch(site, store, watched_result):
    ann, bob, _ = watched_result
    await store.write(post.block, 1, 2, True)
    await ann.does("n", "Waiting for players")
    await bob.does("n", "removed from that table")
