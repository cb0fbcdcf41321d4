import os
import signal
import subprocess
from pathlib import Path

from door.cli.serve import A_CROWD
from tests.support.hosts import door_player
from tests.support.site import eventually, posix_only
from tests.support.tables import start


async def test_groan_shows_the_risk_coaches_marks_the_game_and_reviews_it(site):
    dora = await door_player(site)
    await dora.does("g", r"Next roll: 33% ends the turn, 4% loses your unsaved points")
    site.load_dice("112", "666", "666", "666", "666")
    await dora.does("rcy", r"Coach: Roll. Expect to finish on \d+.\d, against \d+.\d if you Save")
    await dora.does("srrrrc", "Coach: Save")
    await dora.does("qyv", r"Turn 2: give up. +Better: Save 216[^\0]*Expected score +24\d.\d")
    await dora.sees(r"Turn 1: save 4. +Better: Roll[^\0]*Final score +4.0[^\0]*Accuracy +\d+%")
    await dora.does("qh", r"c = coached[^\0]*Dora +4 .* c")
    await dora.does("q\rc", r"Accuracy +\d+%")
    assert (await site.scores())["scores"][0]["coached"] is True


async def test_the_coach_warns_of_the_mark_and_no_leaves_none(site):
    dora = await door_player(site)
    await dora.does("gc", r"marks this game as coached.*\(Y/N\)")
    await dora.does("nqy", "Final score")
    assert (await site.scores())["scores"][0]["coached"] is False
    await dora.does("gcy", r"Coach: Roll, as there is nothing to save. Expect to finish on 24")
    site.load_dice("1", "115234")
    await dora.does("mzmrc", "marks this game as coached")
    await dora.does("n1", "Selected 100")
    assert site.sql("SELECT sum(coached) FROM seats") == [(1,)]


async def test_the_last_turn_is_riskier(site):
    site.configure(groan_turns=1)
    await (await door_player(site)).does("g", "33% loses your unsaved points")


async def test_a_coach_who_is_off_or_has_no_advice_marks_nothing(site):
    for settings, answer in (
        ({"coach": False}, "turned the coach off"),
        ({"groan_turns": 99}, "no advice"),
    ):
        site.configure(**settings)
        dora = await door_player(site, answer)
        await dora.does("gc", answer)
        await dora.does("qy", "Final score")
    assert [row["coached"] for row in (await site.scores())["scores"]] == [False, False]


async def test_zilch_against_the_master_with_the_coach_and_a_review(site):
    dora = await door_player(site)
    site.load_dice("1", "115234", "11111", "111111")
    await dora.does("zmr3", r"The Master[^\0]*Selected 50 .* Zilch risk 8%")
    await dora.does("c", "marks this game as coached")
    await dora.does("y", r"Coach: keep 1 and roll, for 5\d.\d% to win; keep .*, 5\d.\d%")
    await dora.sees("Selected 100")
    await dora.does("13raras ", "Dora wins|Master wins")
    await dora.does(
        "v", r"Turn 1: keep 5 and roll. +Better: Keep 1 and roll[^\0]*Chance at the start +53.1%"
    )
    await eventually(lambda: site.sql("SELECT coached, choices FROM results") == [(1, 3)])


async def test_no_coach_in_a_rated_game(site, server):
    ann, _ = await start(site, [await server.player("Ann"), await server.player("Bob")])
    await ann.does("rc", "no coach in a rated game")


@posix_only
async def test_a_crowded_server_works_out_odds_in_a_process_that_may_die_and_never_outlives_it(
    site, server
):
    def workers():
        listed = subprocess.run(
            ["ps", "-ww", "-o", "pid=,args=", "--ppid", str(server.process.pid)],
            capture_output=True,
            text=True,
        )
        return [int(line.split()[0]) for line in listed.stdout.splitlines() if "spawn_main" in line]

    ann = await server.player("Ann")
    site.load_dice("1", "511346")
    await ann.does("zmrcy", "Coach: keep")
    assert not workers()
    for _ in range(A_CROWD):
        await (await server.call()).sees("Handle:")
    for is_killed in (False, True, False):
        if is_killed:
            [worker] = await eventually(workers)
            os.kill(worker, signal.SIGKILL)
        ann.press("x")
        await ann.loses_sight_of("Coach: keep")
        await ann.does("c", "Coach: keep")
    await ann.does("qyv", "Chance at the start")
    await ann.does("qqqm\rrn", "move 2 of")
    [worker] = workers()
    await server.kill()
    state = Path(f"/proc/{worker}/status")
    await eventually(lambda: not state.exists() or "zombie" in state.read_text())
