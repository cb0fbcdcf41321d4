"""Reviews, the way from a mistake to the replay, and who sees the chance move."""

import re
import traceback

from door.rules.zilch import winning
from tests.support.caller import window_size
from tests.support.hosts import door_caller, door_player
from tests.support.snapshots import serving
from tests.support.tables import bank, start

DOWN = "\x1b[B"


async def a_poor_turn(site, caller):
    """Keep 50 and roll, keep 250 and roll, Zilch; then resign."""
    site.load_dice("1", "511346", "11523", "23")
    await caller.does("zmr1rar", "ZILCH! 300 lost")
    await caller.does("qyq", "Open a table")


async def test_the_figures_add_up_and_a_replay_shows_the_chance(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    await bank(site, ann, "111234")
    await bank(site, bob, "666234")
    site.load_dice("133336")
    await ann.does("ras", "banked 700")
    await bob.does("qyq", "Open a table")
    await ann.does("v", r"Chance at the start +53.1%[^\0]*Opponent's mistakes +\+\d")
    figures = re.findall(r"(?:start|luck|mistakes|Result) +([-+]?[\d.]+)%", ann.text)
    *parts, result = map(float, figures)
    assert (len(parts), round(sum(parts), 1), result) == (5, 100, 100)

    await bob.does("qm\rv", "1 Turn 2: give up. +Better: Play on")
    await bob.does("\r", r"You had \d+.\d%, and that cost")
    await ann.does("qqqm\rr", r"move 1 of[^\0]*To win: +Ann 57% .* Bob 43%")


async def test_a_review_is_the_same_long_after_the_game_and_knows_its_peak(site):
    dora = await door_player(site)
    await a_poor_turn(site, dora)
    await dora.does("qm\rv", r"Chance at the start +53.1%[^\0]*peak +300")
    await dora.sees(r"Turn 1: keep 5 and roll. +Better: Keep 1 and roll[^\0]*Result +0.0%")
    before = [row for row in dora.rows if "%" in row]
    await dora.does("2", r"Replay: move \d[^\0]*Turn total 300[^\0]*You had \d\d.\d%")
    assert re.search(r"Dora[^\0]*The Master[^\0]* 0 +0", dora.text)
    await dora.does("qqqqq", "Thanks for playing")

    site.sql("UPDATE matches SET began_at = began_at - 900, ended_at = ended_at - 900")
    site.sql("DELETE FROM broadcasts")
    dora = await door_caller(site)
    await dora.sees("Who's on")
    await dora.does("m\rv", "What mattered most")
    await dora.until(lambda: [row for row in dora.rows if "%" in row] == before)


async def test_every_mistake_can_be_reached_by_key_by_click_and_in_the_replay(site, server):
    ann = await server.player("Ann")
    site.load_dice(*["112"] * 15)
    await ann.does("g" + "rs" * 15 + "qyv", "What mattered most")
    assert len(re.findall(r"Turn \d+:", ann.text)) == 3
    await ann.does("a", "Costliest choices: 16")
    seen = set()
    for _ in range(16):
        row = (await ann.sees(r"> (Turn \d+: \w+ \w+)"))[1]
        await ann.does("\r", rf"Replay[^\0]*{row}. +Better")
        seen.add(row)
        await ann.does("q", f"> {row}")
        ann.press(DOWN)
        await ann.loses_sight_of(f"> {row}")
    assert len(seen) == 16
    await ann.does("n", r"Page 2[^\0]*Help")
    await ann.does("p", r"Turn 9: save[^\0]*Page 1")
    ann.click(*ann.find("Turn 9: save"))
    await ann.sees("Turn 9: save 4. +Better: Roll")
    await ann.has_groan(4, 32, 12)
    await ann.does("m", "Turn 10: save")


async def test_the_smallest_screen_leads_with_what_mattered_and_keeps_the_figures_together(
    site, server
):
    ann = await server.player("Ann", first=window_size(40, 22), size=(40, 22))
    await a_poor_turn(site, ann)
    await ann.does("qm\rv", r"What mattered most[^\0]*3 Turn 1[^\0]*Page 1 of")
    await ann.does("\x1b[F", r"Chance at the start[^\0]*Result +0.0%")


async def test_it_works_in_plain_mode(site):
    dora = await door_caller(site, ansi=0)
    await a_poor_turn(site, dora)
    await dora.does("qm\rv", r"\[1\] Turn 1: give up. +Better: Play on")
    await dora.does("2", r"Turn total \d+[^\0]*Turn 1: keep")


async def test_a_watcher_sees_the_chance_move_and_the_players_do_not(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    cy, di = await server.player("Cy"), await door_caller(site, ansi=0)
    await cy.does("z1", "To win: +Ann 53% .* Bob 47%")
    await di.does("z1", "To win: Ann 53%, Bob 47%")
    await bank(site, ann, "123456")
    await cy.sees(r"Ann [78]\d% .* Bob [12]\d%")
    await di.sees(r"Ann [78]\d%, Bob [12]\d%")
    await bob.sees("Your turn")
    assert b"To win" not in ann.raw + bob.raw


async def test_a_turn_is_solved_before_any_transaction_needs_it(site, store, monkeypatch):
    solve, solvers = winning.SolvedTurn, []

    def noting(*args, **kwargs):
        solved = solve(*args, **kwargs)
        solvers.append({frame.name for frame in traceback.extract_stack()})
        return solved

    monkeypatch.setattr(winning, "SolvedTurn", noting)
    winning._solved_from.cache_clear()
    async with serving(site, store) as server:
        ann = await server.player("Ann")
        site.load_dice("1", "111234", "666234")
        await ann.does("zmr", "rolled 1 1 1")
        await ann.does("as", "The Master banked 600")
    assert solvers and not [names for names in solvers if "_commit" in names]
