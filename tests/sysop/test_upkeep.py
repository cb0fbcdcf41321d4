import asyncio
import logging
import re

from door import log
from tests.support.caller import PASSWORD
from tests.support.hosts import door_caller, door_player
from tests.support.people import enrol, scored
from tests.support.site import Site
from tests.support.tables import bank, start


def backups(site):
    return sorted(site.data_dir.glob("backups/*"))


async def test_a_destructive_command_asks_and_backs_up(site, store):
    await scored(store, "Ann", 50)
    for typed in ("n\n", ""):
        assert "Nothing was changed" in await site.error("strike", "ann", typed=typed)
    assert backups(site) == [] and len((await site.scores())["scores"]) == 1
    assert "Strike Ann's score of 50" in await site.output("strike", "ann", typed="y\n")
    assert len(backups(site)) == 1 and (await site.scores())["scores"] == []


async def test_a_struck_score_gives_way_to_the_next_best(site, store):
    for score in (50, 999, 70):
        await scored(store, "Ann", score)
    await site.output("strike", "Ann", "--yes")
    for season in ("current", "all"):
        [row] = (await site.scores("--season", season))["scores"]
        assert (row["score"], row["games"]) == (70, 2)
    assert "999" not in (site.data_dir / "bulletins/groan.asc").read_text()
    await site.passes_check()


async def test_striking_zilch_games(site, server):
    ann, bob = await start(site, [await server.player("Ann"), await server.player("Bob")])
    for _ in range(3):
        await bank(site, ann, "111234")
        await bank(site, bob, "555234")
    bob.press("qy")
    await ann.sees("Ann wins")
    await site.output("strike", "Ann", "zilch", "--yes")
    assert (await site.scores("zilch", "--all-time"))["scores"] == []  # Bob has no opponent left.
    await site.passes_check()


async def test_ban_and_unban(site, server):
    ann, dora = await server.player("Ann"), await door_player(site)
    for name, caller in (("Ann", ann), ("Dora", dora)):
        await site.output("ban", name, "-y")
        await caller.sees("barred")
    await (await door_caller(site)).sees("barred")
    await (await server.call()).log_in("Ann", "barred")
    assert re.search(r"#1 +Ann +account .* banned", await site.output("players", "an"))
    await site.output("unban", "#1")
    await (await server.call()).log_in("Ann")


async def test_rename_and_reset_a_password(site, server):
    await server.player("Ann")
    await server.player("Bob")
    await door_player(site, "Ann")
    assert "is taken" in await site.error("rename", "#1", "BOB", "-y")
    assert backups(site) == []
    await site.output("rename", "ann (test bbs)", "Annie", "-y")
    await site.output("rename", "Ann", "Anna", "-y")
    await (await door_caller(site, "Ann", ansi=0)).sees("Welcome, Annie")
    assert "no password here" in await site.error("password", "Annie", "-y")
    password = (await site.output("password", "Anna", "-y")).split()[-1]
    caller = await server.call()
    await caller.does(f"Anna\r{PASSWORD}\r", "not the password")
    await caller.does(f"{password}\r", "Who's on")
    assert password not in site.log


async def test_namesakes_must_be_told_apart(site, store):
    for board in ("North", "South"):
        await enrol(store, "Ann", board)
    assert "#1 for Ann, #2 for Ann (South)" in await site.error("ban", "Ann", "-y")


async def test_a_backup_does_not_depend_on_the_settings(site, store):
    site.configure(groan_turns="x")
    assert "Backed up" in await site.output("backup")


async def test_notice_kick_and_jackpot_reach_live_callers(site, server):
    ann, dora = await server.player("Ann"), await door_player(site)
    assert "2 players on" in await site.output("who")
    await site.output("notice", "Back", "in \x1b[2Jfive")
    await site.output("jackpot", "-40", "--yes")
    for caller in (ann, dora):
        await caller.sees(r"Jackpot 60 [^\0]*Sysop: Back in \[2Jfive")
    assert "holds only 60" in await site.error("jackpot", "-61", "--yes")
    await site.output("kick", "dora")
    await dora.sees("sysop has ended your call")
    assert "is not on" in await site.error("kick", "dora")
    assert "no player called" in await site.error("kick", "nobody")
    assert "-40 adjusted" in await site.output("check")


async def test_the_sysop_menu_is_for_sysops(site, server):
    ann = await server.player("Ann")
    await ann.does("sw", "1 player on now")
    boss = await door_player(site, "Boss", level=255)
    await boss.does("snhello all\r", "Sent to 2 players")
    await ann.sees("Sysop: hello all")
    await site.output("sysop", "Ann")
    await boss.does("kann\r", "Ann is off the line")
    await (await server.call()).log_in("Ann", "S +Sysop")


async def test_a_backup_under_load_restores_and_passes_check(site, server, tmp_path):
    callers = [await server.player(f"P{number}") for number in range(4)]

    async def keep_playing(caller):
        while True:
            await caller.does("g" + "rrs" * 60, "Final score")
            await caller.does("\r", "Who's on")

    playing = [asyncio.create_task(keep_playing(caller)) for caller in callers]
    await callers[0].sees("fed the pot")
    copy = tmp_path / "copy.db"
    await site.output("backup", copy)
    assert "exists already" in await site.error("backup", copy)
    assert "Somebody is on" in await site.error("restore", copy, "--yes")
    for task in playing:
        task.cancel()
    await server.kill()
    await site.output("jackpot", "7", "--yes")
    await site.output("restore", copy, "--yes")
    assert "+ 0 adjusted" in await site.output("check")
    assert "0 players on" in await site.output("who")

    elsewhere = Site(tmp_path / "new")
    await elsewhere.output("restore", next(site.data_dir.glob("backups/*replaced.db")))
    assert "+ 7 adjusted" in await elsewhere.output("check")


async def test_a_damaged_database_is_refused_untouched_and_can_be_restored(site, server, tmp_path):
    await server.player("Ann")
    await site.output("backup", tmp_path / "good.db")
    server.process.terminate()
    await server.process.wait()
    damaged = bytearray(site.database.read_bytes())
    damaged[4096:12288] = b"\xff" * 8192
    site.database.write_bytes(damaged)
    for command in (["serve", "--port", 0], ["scores"], ["check"]):
        assert "is damaged" in await site.error(*command)
    (tmp_path / "bad.db").write_bytes(damaged)
    assert "Nothing was changed" in await site.error("restore", tmp_path / "bad.db", "--yes")
    assert site.database.read_bytes() == damaged
    await site.output("restore", tmp_path / "good.db", "--yes")
    assert "Ann" in await site.output("players")


async def test_the_log_stays_bounded_and_whole_with_many_writers(tmp_path):
    def write(number):
        handler = log.SharedLog(tmp_path / log.FILE_NAME)
        for _ in range(150):
            handler.emit(logging.makeLogRecord({"msg": f"{number}\x1b" * 3000}))

    await asyncio.gather(*(asyncio.to_thread(write, number) for number in range(6)))
    assert {path.name for path in tmp_path.iterdir()} <= {"dicedoor.log", "dicedoor.log.1"}
    for path in tmp_path.iterdir():
        assert path.stat().st_size < log.LIMIT_BYTES * 1.2
        assert all(re.search(r" (\d)\1{2999}$", line) for line in path.read_text().splitlines())
