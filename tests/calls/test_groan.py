import asyncio
import re

from tests.support.caller import terminal_type
from tests.support.people import scored


async def test_a_whole_game_through_each_row_of_the_rules(site):
    site.configure(groan_turns=7)
    ann = await (await site.serve()).player("Ann")
    await ann.does("gs", "Nothing to save")
    for key, roll, words, buckets, pot in [
        ("r", "44J", r"Rolled 4 4 JACKPOT: \+8", (8, 0, 7), 100),
        (" ", "666", r"Rolled 6 6 6: a triple! \+54", (62, 0, 7), 100),
        ("R", "3G5", "Rolled 3 GROAN 5: a turn lost", (62, 0, 6), 100),
        ("s", None, "Saved 62", (0, 62, 5), 100),
        ("r", "123", "Rolled 1 2 3", (6, 62, 5), 100),
        ("r", "GG1", "6 feeds the pot", (0, 62, 4), 106),
        ("r", "112", "Rolled 1 1 2", (4, 62, 4), 106),
        ("r", "GGG", "all 66, feeds the pot", (0, 0, 3), 172),
        ("r", "JJJ", r"the whole pot! \+172", (172, 0, 3), 100),
        ("S", None, "Saved 172", (0, 172, 2), 100),
        ("r", "G11", "a turn lost", (0, 172, 1), 100),
        ("r", "456", "Rolled 4 5 6", (15, 172, 1), 100),
    ]:
        site.load_dice(*[roll] if roll else [])
        await ann.does(key, words)
        await ann.has_groan(*buckets)
        await ann.sees(rf"Jackpot {pot}\b")
    site.load_dice("G66")
    await ann.does("r", r"Final score 172[^\0]*Rank 1 of 1")
    await ann.sees("Jackpot 115 +Ann fed the pot 15")
    scores = await site.scores()
    assert (scores["jackpot"], scores["scores"][0]["score"]) == (115, 172)
    await site.passes_check()


async def test_quitting_asks_first_and_names_the_next_to_beat(site, store, server):
    for name, score in (("Top", 90), ("Next", 30), ("Low", 2)):
        await scored(store, name, score)
    ann = await server.player("Ann")
    site.load_dice("123", "456")
    await ann.does("grsrq", r"Give up[^\0]*You finish on 6, and lose 15 unsaved points")
    ann.press("n")
    await ann.loses_sight_of("Y/N")
    await ann.does("qy", r"Rank 3 of 4[^\0]*Next to beat: 30 by Next")
    assert ann.number("Jackpot") == 100


async def test_a_held_roll_key_stops_at_game_over(site):
    site.configure(groan_turns=1)
    ann = await (await (await site.serve()).call()).sign_up("Ann", animation=True)
    site.load_dice("G12")
    await ann.does("g" + "r " * 40 + "?", "Press any key")
    await ann.does("x", "Final score 0")
    assert site.sql("SELECT count(*) FROM matches WHERE phase = 'playing'") == [(0,)]


async def test_animation_ends_on_the_same_screen(site, server):
    ann = await (await server.call()).sign_up("Ann", animation=True)
    site.load_dice("222")
    await ann.does("gr", "a triple")
    settled = ann.text
    await ann.until(lambda: ann.text != settled, "the splash")
    await ann.until(lambda: ann.text == settled, "the dice again")


async def test_the_jackpot_reaches_other_screens_without_disturbing_typing(site, server):
    ann = await server.player("Ann")
    typists = [await server.call(), await (await site.serve()).call()]
    for typist in typists:
        await typist.does("Bo", "Handle: Bo")
    site.load_dice("666", "GG2")
    ann.press("grr")
    for typist in typists:
        await typist.sees("Jackpot 154 +Ann fed the pot 54")
        x, y = typist.find("Handle: Bo")
        assert (typist.screen.cursor.x, typist.screen.cursor.y) == (x + 10, y)
        await typist.does("b", "Handle: Bob")
    site.load_dice("JJJ")
    ann.press("r")
    for typist in typists:
        await typist.sees("Jackpot 100 +Ann WON THE POT OF 154")


async def test_a_dropped_call_resumes_exactly(site, server):
    ann = await server.player("Ann")
    site.load_dice("666", "125", "3G5")
    await ann.does("grsrr", "Rolled 3 GROAN 5")
    await ann.has_groan(8, 54, 18)
    ann.hang_up()
    again = await (await server.call()).log_in("aNN", "Rolled 3 GROAN 5")
    await again.until(lambda: again.text == ann.text, "the same screen")


async def test_two_simultaneous_wins_in_two_processes_pay_the_pot_once(site, server):
    ann, bob = await server.player("Ann"), await (await site.serve()).player("Bob")
    site.load_dice("666", "GG1", "JJJ", "JJJ")
    await ann.does("grr", "Jackpot 154")
    await bob.does("g", "Turns Left")
    await asyncio.gather(*(caller.does("r", r"whole pot[^\0]*Points +1") for caller in (ann, bob)))
    assert {ann.number("Current Points"), bob.number("Current Points")} == {154, 100}
    await site.passes_check()


async def test_fifty_callers_leave_the_ledger_exact(site, server):
    servers = [server, await site.serve()]

    async def arrive(number):
        caller = await servers[number % 2].call(first=terminal_type("dumb"))
        return await caller.sign_up(f"P{number}", animation=True)

    async def play(caller):
        caller.press("g" + "rrrrs" * 40)
        await caller.until(lambda: re.search(rb"Final score \d+\s", caller.raw), "the end")

    callers = await asyncio.gather(*map(arrive, range(50)))
    await asyncio.gather(*map(play, callers))
    seen = b"".join(caller.raw for caller in callers).decode("cp437")
    fed = sum(map(int, re.findall(r"(\d+),?\s+feeds\s+the\s+pot", seen)))
    wins = list(map(int, re.findall(r"whole pot! \+(\d+)", seen)))
    scores = await site.scores()
    assert scores["jackpot"] == 100 * (1 + len(wins)) + fed - sum(wins)
    assert sorted(row["score"] for row in scores["scores"]) == sorted(
        int(re.search(rb"Final score (\d+)", caller.raw)[1]) for caller in callers
    )
    await site.passes_check()


async def test_every_result_seen_survives_kill_9(site, server):
    callers = [await server.player(f"P{number}") for number in range(4)]
    site.load_dice(*["112"] * 4000)
    for caller in callers:
        caller.press("g" + "r" * 900)
    await callers[0].sees(r"Current Points +\d{3}")
    await server.kill()
    server = await site.serve()
    for number, caller in enumerate(callers):
        await caller.is_let_go()
        again = await (await server.call()).log_in(f"P{number}", "Turns Left")
        assert again.number("Current Points") - caller.number("Current Points") in (0, 4)
    await site.passes_check()
