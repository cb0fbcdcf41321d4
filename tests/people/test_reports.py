"""Talk, players' reports of it, and the sysop's menu."""

import re

import pytest

from door.errors import Refusal
from door.matches import lobby, post, summaries, talk
from tests.support.caller import PASSWORD
from tests.support.clock import Clock
from tests.support.hosts import door_player
from tests.support.people import account, enrol
from tests.support.site import eventually
from tests.support.tables import seat

HOME = "127.0.9.77"


async def reported(server):
    ann, mal = await server.player("Ann"), await server.player("Mal", source=HOME)
    await seat([ann, mal])
    await ann.does("pr", "Nobody else has said anything")
    ann.press("qthello\r")
    await mal.sees("Ann: hello")
    mal.press("t=rude words\r")
    await ann.sees("Mal: =rude words")
    await ann.does("pr\r", "what Mal said")
    await ann.does("y", "Reported")
    return ann, mal


async def test_a_report_reaches_the_shell(site, server):
    await reported(server)
    assert re.search(r"Ann +hello\n.* Mal +=rude words", await site.output("talk"))
    assert "hello" not in await site.output("talk", "Mal")
    assert "Ann reports Mal (#2)\n  > =rude words\n1 open report" in await site.output("reports")
    assert "'Ann' reported 'Mal'" in site.log
    assert "0 open reports" in await site.output("reports", "--close", 1)
    assert "no open report 1" in await site.error("reports", "--close", 1)


async def test_the_sysop_reads_a_report_and_bans_from_it(site, server):
    boss = await door_player(site, "Boss", level=255)
    _, mal = await reported(server)
    await boss.sees("Sysop, 1 new")
    await boss.does("st", r"Ann: hello[^\0]*Mal: =rude words")
    await boss.does("qr", r"Ann reported Mal[^\0]*=rude words")
    await boss.does("by", f"And {HOME}")
    await boss.does("y", "No reports are waiting")
    await mal.is_let_go("barred")
    await (await server.call(source=HOME)).is_let_go("barred your address")
    await boss.does("qu", f"Banned: Mal, {HOME}\n")
    await boss.does("mal\r", "may play again")
    await boss.does("u", "Nobody is banned")
    await (await server.call(source=HOME)).log_in("Mal", "Who's on|seated")


async def test_the_sysop_menu_resets_a_password_and_sets_the_message(site, store, server):
    await account(store, "Ann")
    boss = await door_player(site, "Boss", level=255)
    await boss.does("sbboss\r", "would shut you out")
    password = (await boss.does("pann\ry", r"new password is (\S+)"))[1]
    await boss.does("mLeague night on Friday\r", "message is up")
    await boss.does("m", "Now: League night")
    await boss.does("\r", "Take the message down")
    await boss.does("n", "Enter Choose")
    ann = await server.call()
    await ann.does(f"Ann\r{PASSWORD}\r", "not the password")
    await ann.does(f"{password}\r", "League night on Friday")
    assert password not in site.log


async def test_one_player_cannot_bury_the_sysop_in_reports(site, store):
    ann, mal = await enrol(store, "Ann"), await enrol(store, "Mal")
    games = [await store.write(post.challenge, "zilch", ann, mal) for _ in range(10)]
    games.append(await store.write(lobby.open_table, "zilch", mal))
    for game in games:
        if not game.pace.has_table:
            await store.write(post.accept, game.id, mal)
        await store.write(talk.say, game.id, mal, "words")
    for game in (games[0], *games[:-1]):
        await store.write(talk.complain, game.id, ann, mal)
    with pytest.raises(Refusal, match="yet to read 10 reports"):
        await store.write(talk.complain, games[-1].id, ann, mal)
    assert await store.read(summaries.complaints_waiting) == talk.MOST_COMPLAINTS


async def test_what_is_kept_goes_when_its_time_is_up(site):
    clock = Clock(site)
    clock.set("2041-01-01 12:00")
    server = await site.serve()
    await reported(server)

    def kept():
        tables = ("remarks", "complaints", "addresses")
        return [table for table in tables if site.sql(f"SELECT 1 FROM {table}")]

    async def call_on(month, *days):
        for day in days:
            clock.set(f"2041-{month}-{day} 12:00")
            await door_player(site, f"Caller {month} {day}", number=int(month + day))

    await call_on("02", "02", "03")
    assert kept() == ["remarks", "complaints", "addresses"]  # Two dates may both be wrong.
    await call_on("02", "04")
    await eventually(lambda: kept() == ["complaints", "addresses"])
    await call_on("04", "03", "04", "05")
    await eventually(lambda: kept() == [])
