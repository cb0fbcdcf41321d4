import asyncio

import pytest

from door.errors import Refusal
from door.matches import post as challenges
from door.matches import summaries
from tests.support.clock import Clock
from tests.support.hosts import door_caller, door_player
from tests.support.people import enrol
from tests.support.post import accept, challenge, play_turns
from tests.support.site import eventually
from tests.support.ways_in import add_board, by_rlogin

THOUSAND, FIVE_HUNDRED = "111234", "555234"


async def hang_up(caller):
    caller.hang_up()
    await caller.process.wait()


async def calls_back(site, name, pattern):
    caller = await door_caller(site, name)
    await caller.sees(pattern)
    return caller


async def others_call(site, clock, *days):
    """A day on which nobody calls does not count."""
    for day in days:
        clock.set(f"2031-03-{day:02} 12:00")
        await hang_up(await calls_back(site, "Zed", "Who's on"))


async def a_game_that_waits_for_ann(site):
    """Ann has 5000 from one visit and Bob 5000 from two, and neither door is running."""
    await hang_up(await door_player(site, "Bob"))
    ann = await door_player(site, "Ann")
    await challenge(ann, "bob")
    await play_turns(site, ann, THOUSAND)
    await ann.sees("Your challenge is sent")
    await hang_up(ann)
    bob = await calls_back(site, "Bob", "Ann challenges you to Zilch")
    await bob.does("m", "challenge")
    assert "5000" not in bob.text
    await bob.does("\ry", "Ann rolled 1 1 1 2 3 4")
    bob.press(" ")
    await play_turns(site, bob, FIVE_HUNDRED)
    await bob.sees("You begin the next round too")
    await play_turns(site, bob, FIVE_HUNDRED)
    await bob.does("tback at 9\r", "Bob: back at 9")
    await bob.sees("Your visit is over")
    await hang_up(bob)


async def test_a_whole_game_between_doors_that_never_run_together(site):
    clock = Clock(site)
    clock.set("2031-03-03 20:00")
    await a_game_that_waits_for_ann(site)

    await others_call(site, clock, 4)
    clock.set("2031-03-05 19:00")
    clock.restart_the_machine()
    ann = await calls_back(site, "Ann", "Your move against Bob, 25")
    await ann.does("m\r", "Bob rolled 5 5 5 2 3 4")
    await ann.does(" ", "Bob: back at 9")
    await play_turns(site, ann, THOUSAND)
    await ann.sees("Ann wins with 10000")
    await hang_up(ann)

    clock.set("2031-03-07 19:00")
    clock.restart_the_machine()
    bob = await calls_back(site, "Bob", "you lost to Ann, 5000 to 10000")
    await bob.does("m", r"Zilch +lost +5000 +Ann")
    assert [row["name"] for row in (await site.scores("zilch"))["scores"]] == ["Ann", "Bob"]
    await site.passes_check()


async def test_a_hang_up_in_mid_visit_resumes_exactly(site):
    ann = await door_player(site, "Ann")
    await challenge(ann)
    await play_turns(site, ann, THOUSAND, range(1, 3))
    site.load_dice("444236", "153")
    await ann.does("rar1", "Turn total 500")
    before = site.sql("SELECT state, log, due_at FROM matches")
    await hang_up(ann)
    ann = await calls_back(site, "Ann", "Your move")
    await ann.does("m\r", "Selected 100 for [^-]+ - Turn total 500")
    await ann.sees("Turn 3 of 5")
    assert site.sql("SELECT state, log, due_at FROM matches") == before
    await ann.does("s", "banked 500")


async def test_a_lapse_is_applied_once_by_whichever_process_next_runs(site):
    clock = Clock(site)
    clock.set("2031-03-03 20:00")
    await a_game_that_waits_for_ann(site)
    await others_call(site, clock, 4, 5)
    clock.set("2031-03-06 19:50")
    await hang_up(await calls_back(site, "Cy", "Who's on"))
    assert site.sql("SELECT phase FROM matches") == [("playing",)]

    clock.set("2031-03-06 20:10")
    # Enough for all three: one that has to load the ratings lets go of the lock, dice in hand.
    site.load_dice(*[THOUSAND] * 15)
    await asyncio.gather(*(calls_back(site, name, "Who's on") for name in ("Cy", "Di", "Ed")))
    await eventually(lambda: site.sql("SELECT phase FROM matches") == [("over",)])
    bob = await calls_back(site, "Bob", "Who's on")
    await bob.does("m", r"Zilch +lost +5000 +Ann")
    await calls_back(site, "Ann", r"the door played for you[^\0]*you beat Bob, 10000 to 5000")
    assert site.sql("SELECT has_won FROM results ORDER BY 1") == [(0,), (1,)]
    await site.passes_check()


async def test_a_challenge_that_nobody_answers_is_void_after_seven_days(site):
    clock = Clock(site)
    clock.set("2031-03-03 20:00")
    ann = await door_player(site, "Ann")
    await challenge(ann)
    await play_turns(site, ann, THOUSAND)
    await hang_up(ann)
    await others_call(site, clock, *range(4, 10))
    clock.set("2031-03-10 20:10")
    await calls_back(site, "Ann", "Zilch challenge was not")
    assert site.sql("SELECT phase FROM matches") == [("lapsed",)]
    assert site.sql("SELECT * FROM results") == []


async def test_of_two_who_accept_one_challenge_one_gets_it(site, server):
    ann, takers = await server.player("Ann"), [await server.player("Bob"), await door_player(site)]
    await challenge(ann)
    await play_turns(site, ann, THOUSAND)
    for taker in takers:
        await taker.sees("Ann challenges anybody")
        await taker.does("m\r", "Play Ann at Zilch by post")
    for taker in takers:
        taker.press("y")
    seen = [(await taker.sees("Your turn|Somebody else has just"))[0] for taker in takers]
    assert sorted(seen) == ["Somebody else has just", "Your turn"]
    assert site.sql("SELECT count(*), sum(is_pending) FROM seats") == [(2, 0)]


async def test_a_ban_leaves_nobody_waiting(site, server):
    ann, bob, cy = [await server.player(name) for name in ("Ann", "Bob", "Cy")]
    for caller in (bob, cy):
        await challenge(caller, "Ann")
        await play_turns(site, caller, THOUSAND)
    await accept(ann)
    await ann.does(" ", "Your turn")
    await site.output("ban", "Ann", "--yes")
    await bob.sees("Bob wins with 5000")
    await cy.sees("That challenge is void")
    assert site.sql("SELECT phase FROM matches") == [("over",)]
    await cy.does("qq", "Zilch challenge was not")
    await cy.does("zpAnn\r", "Nobody here is called Ann")


@pytest.mark.parametrize("other", ["Dora", "[FAR]Rae"])
async def test_two_who_are_on_by_different_ways_see_the_dice_live(site, other):
    server = await site.serve("--rlogin-port", 0)
    ann = await server.player("Ann")
    if other == "Dora":
        rival = await door_player(site)
    else:
        rival = await by_rlogin(server, await add_board(site, "FAR"), other)
        await rival.sees("Who's on")
        await rival.stop_animation()
    await rival.does("o", "Character set")
    await ann.does("zp\t\r", "Turn 1 of 5")  # The latest caller is the first to pick.
    await rival.sees("Ann challenges you to Zilch")
    await play_turns(site, ann, THOUSAND)
    rival.press("q")
    await accept(rival)
    await rival.does(" ", "Your turn")
    site.load_dice("555236")
    rival.press("r")
    await ann.sees("rolled 5 5 5 2 3 6")
    await rival.does("as", "banked")
    await play_turns(site, rival, FIVE_HUNDRED, range(2, 6))
    await play_turns(site, rival, FIVE_HUNDRED)
    await ann.sees("Your turn")


async def test_finishing_one_visit_offers_the_next(site, server):
    ann, bob, cy = [await server.player(name) for name in ("Ann", "Bob", "Cy")]
    for caller in (bob, cy):
        await challenge(caller, "Ann")
        await play_turns(site, caller, THOUSAND)
    await accept(ann)
    await ann.does(" q", "My games")
    await ann.does("\x1b[B\ry ", "Your turn")
    for _ in range(2):
        await play_turns(site, ann, FIVE_HUNDRED)
    await ann.sees("G Next game")
    await ann.does("g ", "Your turn")


async def test_declining_and_blocking(site, server):
    ann, bob = await server.player("Ann"), await server.player("Bob")
    await challenge(ann, "Bob")
    await play_turns(site, ann, THOUSAND)
    await bob.does("m\rn", "Nothing yet")
    await ann.does("qq", "Bob declined your challenge")

    await challenge(ann, "Bob")
    await bob.does("qmvb", "Ann is blocked")
    await eventually(lambda: not site.sql("SELECT * FROM matches"))
    await ann.does("qpBob\r", "Bob is not taking challenges or invitations from you")
    await ann.does("iBob\r", "Bob is not taking")
    await bob.does("b", "Ann is unblocked")
    await bob.does("z", "Turn 1 of 5")


async def test_ten_games_by_post_is_the_limit(site, server):
    ann = await server.player("Ann")
    await ann.does("z", "By post")
    for _ in range(10):
        await ann.does("p\r", "Turn 1 of 5")
        await ann.does("q", "Open a table")
    await ann.does("p\r", "You have 10 games by post, which is the limit")


async def test_a_challenge_can_be_accepted_while_its_first_visit_goes_on(site, server):
    ann, bob = await server.player("Ann"), await server.player("Bob")
    await challenge(ann, "Bob")
    await accept(bob)
    await bob.sees("You play next")
    await play_turns(site, ann, THOUSAND)
    await bob.sees("Your turn +(3 days|71 hours) left")


async def test_the_scoring_card_tells_how_a_game_by_post_ends(server):
    ann = await server.player("Ann")
    await challenge(ann)
    await ann.does("i", "Reaching 10000 ends the game, once you have had equal visits")


async def test_the_lobby_is_up_to_date_on_coming_back_to_it(server):
    ann, bob = await server.player("Ann"), await server.player("Bob")
    await ann.does("zn", "Waiting for players")
    await bob.does("z", "Table 1")
    await bob.does("p\r", "Turn 1 of 5")
    for caller in (ann, bob):
        await caller.does("q", "Open a table")
        await caller.loses_sight_of("Table 1")


@pytest.mark.parametrize("is_named", [True, False])
async def test_a_block_cannot_withdraw_a_challenge(store, is_named):
    ann, bob, mal = [await enrol(store, name) for name in ("Ann", "Bob", "Mal")]
    await store.write(challenges.block, ann, mal, True)
    match = await store.write(challenges.challenge, "zilch", ann, bob if is_named else None)
    await store.write(challenges.block, ann, bob, True)
    await store.write(challenges.block, ann, mal, False)  # Nor can it pick the opponent.
    assert not await store.read(summaries.open_challenges, mal)
    with pytest.raises(Refusal, match=r"(?i)somebody else"):
        await store.write(challenges.accept, match.id, mal)
    assert len(await store.read(summaries.open_challenges, bob)) == (not is_named)
    assert not (await store.write(challenges.accept, match.id, bob)).is_unanswered
