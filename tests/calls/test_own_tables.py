from tests.support import tables
from tests.support.clock import Clock
from tests.support.hosts import door_caller, door_player
from tests.support.site import eventually
from tests.support.tables import all_see, bank


async def players(server, *names):
    return [await server.player(name) for name in names]


async def a_finished_game(site, ann, bob):
    await tables.start(site, [ann, bob])
    site.load_dice("111111")
    await ann.does("ras", "final round")
    await bank(site, bob, "555234")
    await all_see([ann, bob], "Ann wins")


async def test_the_opener_chooses_the_terms_and_the_company(site, server):
    ann, bob, cy = await players(server, "Ann", "Bob", "Cy")
    await tables.seat([ann, bob])
    await ann.does("otttcq", "To 5000")
    await bob.sees(r"90 seconds[^\0]*To 5000")
    await ann.does("or1q", "Waiting for players")
    await bob.sees("Ann has removed you")
    await bob.does("j", "You were removed")

    await cy.does("g", "Turns Left")
    await ann.does("oiCy\rq", "invited")
    await cy.sees("Ann invites you to Zilch")
    await bob.sees("private, and you have no seat")
    await bob.does("tq", "private")
    await bob.sees("Open a table")
    await bob.does("1", "That table is private")
    await cy.does("m", "Who.s on")
    await cy.does("m", "invitation")
    await cy.does("\ry", "2 players seated")
    site.load_dice("1")
    await ann.does("s", "Your turn")


async def test_j_passes_over_a_private_table(site, server):
    ann, _, cy = await players(server, "Ann", "Bob", "Cy")
    await ann.does("ziBob\r", "invited")
    await cy.does("zj", "Waiting for players")
    assert site.sql("SELECT is_private FROM matches ORDER BY id") == [(1,), (0,)]


async def test_a_rematch_keeps_its_players_and_their_talk(site):
    site.configure(zilch_target=2000)
    ann, bob, stranger = await players(await site.serve(), "Ann", "Bob", "Cy")
    await a_finished_game(site, ann, bob)
    await ann.does("nns", "It takes two")
    await bob.sees("Ann wants a rematch")
    await stranger.does("zjs", "It takes two")
    assert "Ann" not in stranger.text
    await ann.does("tagain?\r", "Ann: again")
    await bob.sees("Ann: again")
    await bob.does("tone moment\r", "Bob: one moment")
    await ann.sees("Bob: one moment")
    await ann.does("q", "Open a table")
    await bob.loses_sight_of("wants a rematch")
    await bob.does("n", "Ann is invited")


async def test_a_watcher_takes_a_seat_that_a_click_has_freed(server):
    ann, bob = await players(server, "Ann", "Bob")
    await ann.does("zj" + "c" * 11, "12 players seated")
    await bob.does("z", "12 of 12")
    await bob.does("1", "That table is full")
    ann.click(*ann.find("#2"))
    await all_see([ann, bob], "11 players seated")
    await bob.does("j", "12 players seated")
    await bob.sees("S Start")


async def test_a_short_drop_keeps_a_waiting_seat_and_a_long_one_is_explained(site):
    clock = Clock(site)
    clock.set("2031-03-03 20:00")
    server = await site.serve()
    ann, bob = await players(server, "Ann", "Bob")
    await tables.seat([ann, bob])
    bob.hang_up()
    await ann.sees("Bob has dropped. The seat is kept")
    bob = await (await server.call()).log_in("Bob", "2 players seated")
    await ann.loses_sight_of("dropped")
    bob.hang_up()
    await ann.sees("dropped")
    clock.set("2031-03-03 20:02")
    await ann.sees("Waiting for players")
    await (await server.call()).log_in("Bob", "Your line dropped, so you lost")


async def test_opening_tables_is_limited_and_leaves_none_behind(site, server):
    idle, ann = await players(server, "Idle", "Ann")
    await ann.does("z", "Open a table")
    for _ in range(10):
        await ann.does("n", "Waiting for players")
        await ann.does("q", "Open a table")
    while "Not so fast" not in ann.text:  # One more is allowed for every six seconds taken.
        if (await ann.does("n", "Waiting for players|10 tables or"))[0] != "10 tables or":
            await ann.does("q", "Open a table")
    await eventually(lambda: site.sql("SELECT * FROM matches") == [])
    assert len(idle.raw) < 40_000


async def test_a_game_against_computers_is_put_aside_and_resumed(site):
    dora = await door_player(site)
    site.load_dice("1", "444236")
    await dora.does("zm", "Your turn")
    await dora.does("ra", "Selected 400")
    await dora.does("m", "Who's on")
    dora.hang_up()
    await dora.process.wait()
    dora = await door_caller(site)
    await dora.sees("A game of Zilch waits")
    await dora.does("zr", "Selected 400")


async def test_a_blocked_players_talk_is_not_heard(server):
    ann, bob, cy = await players(server, "Ann", "Bob", "Cy")
    await ann.does("zpBob\r", "Turn 1 of 5")
    await ann.does("qqmvb", "Bob is blocked")
    await ann.does("qq", "Who's on")
    await tables.seat([ann, bob, cy])
    await bob.does("tboo\r", "Bob: boo")
    await cy.does("thello\r", "Cy: hello")
    await ann.sees("Cy: hello")
    assert b"boo" not in ann.raw


async def test_the_table_says_before_the_start_whether_the_game_is_rated(site):
    site.configure(zilch_target=2000)
    ann, bob = await players(await site.serve(), "Ann", "Bob")
    for _ in range(3):
        await a_finished_game(site, ann, bob)
        await ann.sees("Your rating is")
        for caller in (ann, bob):
            await caller.does("qq", "Who's on")
    await tables.seat([ann, bob])
    await all_see([ann, bob], "Not rated: you have played three rated")


async def test_an_invitation_appears_in_my_games_and_a_block_ends_it(server):
    ann, bob = await players(server, "Ann", "Bobby")
    await bob.does("m", "Nothing yet")
    await ann.does("zibob\r", "Player: Bobby")
    await ann.does("\r", "Bobby is invited")
    await bob.sees("invitation +0 +Ann")
    await bob.does("vb", "Ann is blocked")
    await ann.sees("Bobby is not coming")


async def test_a_refusal_goes_when_its_cause_does(site, server):
    ann, bob = await players(server, "Ann", "Bob")
    await ann.does("zjs", "It takes two")
    await tables.seat([bob])
    await ann.loses_sight_of("It takes two")
    site.load_dice("1")
    await ann.does("s", "Your turn")
    await bob.sees("Ann's turn")
    await bob.does("r", "not your turn")
    await bank(site, ann, "111234")
    await bob.sees("Your turn")
    await bob.loses_sight_of("not your turn")


async def test_one_who_was_removed_and_watches_on_is_refused_the_rematch(site, server):
    ann, bob, cy = await players(server, "Ann", "Bob", "Cy")
    await tables.seat([ann, bob, cy])
    await ann.sees("3 players seated")
    await ann.does("or1q", "2 players seated")
    await cy.sees("Ann has removed you")
    await ann.does("s", "turn")
    await bob.sees("turn")
    await bob.does("qyq", "Open a table")
    await cy.sees("Ann wins")
    await cy.does("n", "You were removed from that table")
    assert site.sql("SELECT count(*) FROM matches") == [(1,)]
