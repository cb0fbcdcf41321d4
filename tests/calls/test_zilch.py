import asyncio
import json
import re

from tests.support.hosts import door_caller, door_player
from tests.support.site import eventually
from tests.support.tables import all_see, bank, seat, start


async def pair(site, server):
    return await start(site, [await server.player("Ann"), await server.player("Bob")])


def dice_of_colour(caller, colour):
    """The left edge and top row of each die drawn in a bright colour."""
    tops = {}
    for y in range(8, 15):
        for x, cell in caller.screen.buffer[y].items():
            if cell.fg == colour and cell.bold and cell.data in "█▀▄":
                tops.setdefault(x, y)
    return [(x, y) for x, y in sorted(tops.items()) if x - 1 not in tops]


async def test_a_whole_game_between_two_telnet_callers_and_a_door(site):
    site.configure(zilch_target=2000)
    server = await site.serve()
    callers = [await server.player("Ann"), await server.player("Bob"), await door_player(site)]
    ann, dora, bob = await start(site, callers)
    for caller, keys, roll, shown in [
        (ann, "r", "114445", "Ann rolled 1 1 4 4 4 5"),
        (ann, "a", None, "Selected 650 for [^-]+ +- +Turn total 650 +- +Hot dice"),
        (ann, "r", "223446", "Hot dice! Ann kept 650 and rolled 2 2 3 4 4 6"),
        (ann, "123456s", None, r"\*1150[^\0]*Ann banked 1150"),
        (dora, "r", "153446", "Dora rolled 1 5 3 4 4 6"),
        (dora, "12", None, "Turn total 150 +- +350 more to bank"),
        (dora, "r", "2346", r"0 Z[^\0]*ZILCH! 150 lost"),
        (bob, "ras", "123456", r"starts the final round[^\0]*3000 to beat"),
        (ann, "ras", "111123", r"Ann banked 2000[^\0]*3150 to beat"),
        (dora, "rasy", "112233", "Ann wins with 3150!"),
    ]:
        site.load_dice(*[roll] if roll else [])
        caller.press(keys)
        await all_see(callers, shown)
    assert b"\a" in bob.raw
    await ann.sees(r"Your rating is 1\d\d\d, rank 1")
    rows = (await site.scores("zilch"))["scores"]
    assert [(row["name"], row["wins"], row["games"], row["best_turn"]) for row in rows] == [
        ("Ann", 1, 1, 2000),
        ("Bob", 0, 1, 3000),
        ("Dora", 0, 1, 1000),
    ]
    await site.passes_check()

    await bob.does("n", "Waiting for players")
    await ann.sees("Bob wants a rematch")
    await ann.does("n", "2 players seated")


async def test_twelve_play_and_a_thirteenth_and_a_latecomer_are_refused(site):
    site.configure(zilch_target=1000)
    server = await site.serve()
    callers = [await server.player(f"Player {number}") for number in range(12)]
    late = await server.player("Late")
    await seat(callers)
    await late.does("z", "Table 1, 12 of 12, waiting")
    await late.does("1", "table is full")
    await late.does("s", "only watching")
    site.load_dice("1")
    await callers[0].does("s", "drawn to go first")
    await late.does("q", "12 of 12, playing")
    await late.does("1", "has begun. You can watch it")
    assert all(re.search(rf"Player {number}\b", late.text) for number in range(12))
    for turn in range(12):
        name = (await late.sees(r"Player (\d+)'s turn"))[1]
        await bank(site, callers[int(name)], "111234" if turn == 0 else "555234")
        await late.loses_sight_of(f"Player {name}'s turn")
    await all_see([*callers, late], "wins with 1000")
    assert len((await site.scores("zilch"))["scores"]) == 12


async def test_dice_colours_lifting_and_the_warning(site, server):
    ann, bob = await pair(site, server)
    await bob.does("r", "not your turn: Ann has the dice")
    site.load_dice("433343", "15")
    await ann.does("r123456r", "The 4s do not score, so they are deselected")
    await bob.sees("Selected 600")
    green, white = dice_of_colour(bob, "green"), dice_of_colour(bob, "white")
    assert (len(green), len(white)) == (4, 2)
    assert {y for _, y in green} == {10} and {y for _, y in white} == {11}
    await ann.does("r3", "cannot be touched")
    await bob.sees("kept 600 and rolled 1 5")
    assert len(dice_of_colour(bob, "blue")) == 4 and not dice_of_colour(bob, "green")


async def test_six_toggles_and_a_roll_in_one_packet(site, server):
    ann, _ = await pair(site, server)
    site.load_dice("112233", "155346")
    await ann.does("r", "rolled 1 1 2 2 3 3")
    await ann.does("123456r", "kept 1000 and rolled 1 5 5 3 4 6")
    await ann.does("1s", "banked 1100")


async def test_one_seat_and_one_start_between_two_processes(site, server):
    callers = [await server.player("Ann"), await door_player(site)]
    await seat(callers)
    for caller in callers:
        caller.press("1")
    refused = await eventually(lambda: [c for c in callers if "has that seat" in c.text])
    assert len(refused) == 1 and len(site.sql("SELECT 1 FROM seats")) == 2
    for caller in callers:
        caller.press("s")
    await eventually(lambda: any(re.search("already|Roll first|not your", c.text) for c in callers))
    assert site.sql("SELECT recent FROM matches")[0][0].count("started") == 1


async def test_others_hear_that_a_table_wants_players_and_the_jackpot_stays_live(site, server):
    ann, dora = await server.player("Ann"), await door_player(site)
    await dora.does("g", "Turns Left")
    await seat([ann])
    await dora.sees("Ann wants players for Zilch")
    await (await server.call()).sees("Ann wants players")
    await (await door_caller(site, "Late")).sees("Ann wants players")
    site.load_dice("666", "GG1")
    dora.press("rr")
    await ann.sees("Jackpot 154")


async def test_resigning_keeps_the_turn_and_counts_as_a_loss(site, server):
    names = ("Ann", "Bob", "Cy")
    ann, cy, bob = await start(site, [await server.player(name) for name in names])
    await bank(site, ann, "123456")
    await ann.does("pl", "Resign")
    await ann.does("y", r"Cy's turn[^\0]*Ann resigns")
    await bob.sees(r"Cy's turn[^\0]*Ann resigns")
    cy.press("qy")
    await all_see([ann, bob, cy], "Bob wins")
    rows = (await site.scores("zilch"))["scores"]
    assert [(row["name"], row["games"], row["wins"]) for row in rows] == [
        ("Ann", 1, 0),
        ("Cy", 1, 0),
    ]
    await bob.sees("Not rated for you: it ended too soon")


async def test_a_drop_just_after_the_winning_bank_records_one_win(site):
    site.configure(zilch_target=1000)
    ann, bob = await pair(site, await site.serve())
    await bank(site, ann, "111234")
    site.load_dice("123456")
    await bob.sees("Your turn")
    bob.press("ras")
    bob.writer.write_eof()
    await ann.sees("Bob wins")
    await bob.is_let_go()
    assert site.sql("SELECT sum(has_won), count(*) FROM results") == [(1, 2)]


async def test_the_clock_passes_a_turn_and_then_stands_the_player(site):
    site.configure(zilch_clock_seconds=1)
    ann, bob = await pair(site, await site.serve())
    await bob.sees("Ann ran out of time")
    await ann.sees("Sit down|nobody wins")
    await bob.sees("ends with no winner")


async def test_standing_and_sitting(site, server):
    ann, bob = await pair(site, server)
    await ann.does("ru", "give up this turn's points")
    await ann.does("yr", "You are standing")
    await bank(site, bob, "555234")
    await bob.sees("six dice")
    await ann.does("pu", "Ann sits down")
    await bank(site, bob, "111234")
    await ann.sees("Your turn")


async def test_seats_survive_a_killed_server(site, server):
    ann, bob = await pair(site, server)
    site.load_dice("111234")
    await ann.does("r12", "Selected 200")
    await server.kill()
    server = await site.serve()
    ann = await (await server.call()).log_in("Ann", "Selected 200")
    bob = await (await server.call()).log_in("Bob", "Ann's turn")
    ann.press("3s")
    await bob.sees(r"Your turn[^\0]*Ann banked 1000")


async def test_a_dropped_caller_is_missed_at_once_and_comes_back(site, server):
    ann, bob = await pair(site, server)
    bob.hang_up()
    await ann.sees("Bob has dropped")
    await (await server.call()).log_in("Bob", "Ann's turn")
    await ann.sees("Bob is back")


async def test_a_game_that_ended_without_its_caller_is_reported_once(site, server):
    ann, bob = await pair(site, server)
    await bank(site, ann, "111234")
    for caller in (ann, bob):
        caller.hang_up()
    await eventually(lambda: site.sql("SELECT sum(is_dropped) FROM seats") == [(2,)])
    site.sql("UPDATE matches SET due_at = due_at - 300")
    await eventually(lambda: site.sql("SELECT 1 FROM results"))
    ann = await (await server.call()).log_in(
        "Ann", "nobody played on against Bob, so there was no winner"
    )
    await ann.does("q", "Thanks for playing")
    ann = await (await server.call()).log_in("Ann")
    assert "no winner" not in ann.text


async def test_killing_a_process_during_a_computers_turn_neither_stalls_nor_doubles(site):
    dora, eve = await door_player(site), await door_player(site, "Eve")
    await seat([dora, eve])
    site.load_dice("2", "111234", "555234")
    await dora.does("cs", "Timid Tess rolled 1 1 1 2 3 4")
    dora.process.kill()
    await eve.sees(r"Your turn[^\0]*Timid Tess banked 1000")
    await bank(site, eve, "555234")
    [(state,)] = site.sql("SELECT state FROM matches")
    assert [tally[1] for tally in json.loads(state)[0]] == [0, 1000, 500]


async def test_a_lone_caller_is_rolling_in_three_keys_and_climbs_a_board_of_their_own(site):
    site.configure(zilch_target=3000)
    dora = await door_caller(site)
    await dora.sees("Who's on")
    site.load_dice("1", "123456", *["123446", "23446"] * 2)
    await dora.does("zcr", "Dora rolled 1 2 3 4 5 6")
    await dora.does("as ", "Dora wins")
    scores = await site.scores("zilch")
    assert scores["scores"] == [] and scores["against_computers"][0]["wins"] == 1
    await dora.does("n", "drawn to go first|rolled")


async def test_pose_camera_and_bell_work_and_are_remembered(site, server):
    ann, bob = await pair(site, server)
    figure = bob.rows[1:4]
    await ann.does("ppcbbb", r"waving[^\0]*close-up[^\0]*Bell +none")
    await bob.until(lambda: bob.rows[1:4] != figure, "the new pose")
    await ann.does("c\x1b", "Best turn")
    ann.hang_up()
    ann = await (await server.call()).log_in("Ann", "Best turn")
    await ann.does("i", "Three different pairs")
    await ann.does("xp", r"waving[^\0]*score sheet[^\0]*none")
    ann.press("q\x1b")
    await ann.loses_sight_of("Best turn")
    assert b"\a" not in ann.raw


async def test_talk_is_text_limited_in_rate_and_can_be_muted(site, server):
    ann, bob = await pair(site, server)
    ann.press("thello \x1b[2J|07 there\r")
    await bob.sees(r"Ann: hello \|07 there")
    await bob.does("pm1", "Ann +muted")
    bob.press("qq")
    await ann.does("ttwo\rtthree\rtfour\r", "Not so fast")
    await bank(site, ann, "111234")
    await bob.sees("Your turn")
    assert "Ann:" not in bob.text


async def test_waiting_for_ones_turn_is_not_being_idle(site):
    site.configure(idle_seconds=3)
    server = await site.serve()
    _, bob = await pair(site, server)
    await (await server.player("Idler")).is_let_go("idle too long")
    await bob.does("r", "not your turn")


async def test_a_game_in_plain_mode(site):
    site.configure(zilch_target=1000)
    dora, eve = [await door_caller(site, name, ansi=0) for name in ("Dora", "Eve")]
    await asyncio.gather(dora.sees("Who's on"), eve.sees("Who's on"))
    await start(site, [dora, eve])
    site.load_dice("111234")
    await dora.does("r1", r"Dice: \[1\] 1 selected, \[2\] 1, ")
    await eve.does("p", "Leave Game")
    await dora.does("23s", r"Scores: Dora 1000; Eve 0 \(not on the board\)")
    await eve.sees("Your turn")
    await eve.does("q", "Your turn. Final round: 1000 to beat")
    assert eve.raw.count(b"Dora banked 1000") == 1
    site.load_dice("555234")
    eve.press("rasy")
    await all_see([dora, eve], "Dora wins with 1000")
    assert b"\x1b" not in dora.raw + eve.raw


async def test_a_question_goes_when_its_game_ends(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    await ann.does("pl", r"\(Y/N\)")
    bob.press("qy")
    await ann.sees("Ann wins")
    await ann.loses_sight_of(r"\(Y/N\)")
    await ann.does("q", "Open a table")


async def test_on_a_slow_line_the_dice_are_one_row_and_the_footer_stays_still(site):
    dora = await door_caller(site, baud=2400)
    site.load_dice("1", "113446", "5123")
    await dora.does("zmr", r"\[ 1 \] \[ 1 \] \[ 3 \][^\0]*key 1 key 2")
    await dora.does("12", r"> 1 < > 1 < \[ 3 \][^\0]*R Roll")
    before = len(dora.raw)
    await dora.does("r", r"\[ 3 \] \( 1 \) \( 1 \)[^\0]*key 4 kept +kept[^\0]*Turn total 200")
    assert "R Roll" in dora.text and b"Leave" not in dora.raw[before:]
