"""`notify_command`, run for real, and the manual's examples against stand-ins for their targets."""

import asyncio
import json
import os
import signal
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from door.games import GAMES
from door.matches import cup, play, post
from door.rules.game import RESIGN
from door.scores.opening import open_store
from door.settings import Settings
from tests.support.hosts import door_player
from tests.support.people import enrol, finish_groan
from tests.support.post import accept, challenge, play_turns
from tests.support.site import ROOT, eventually, posix_only
from tests.support.tables import start

KEEP = "import sys; open('told', 'a').write(sys.stdin.read())"
NASTY = "@HANGUP@|07%UN_x"


def notify_by(site, *words, **settings):
    site.configure(notify_command=[sys.executable, *map(str, words)], **settings)


def told(site):
    path = site.data_dir / "told"
    return list(map(json.loads, path.read_text().splitlines())) if path.exists() else []


async def all_sent(site):
    await eventually(lambda: not site.sql("SELECT * FROM outbox"))
    return [notice["text"] for notice in told(site)]


async def challenges(site, *pairs):
    """Stored as a process would have left them, if it was killed before it could send any."""
    async with open_store(site.data_dir, Settings(notify_command=("x",)), GAMES) as store:
        for names in pairs:
            await store.write(post.challenge, "zilch", *[await enrol(store, one) for one in names])


async def test_each_occasion_is_sent_once_though_several_doors_are_running(site):
    notify_by(site, "-c", KEEP, zilch_target=1000)
    ann, bob = await door_player(site, "Ann"), await door_player(site, "Bob", number=8)
    await challenge(ann, "Bob")
    await accept(bob)
    await bob.sees("You play next")
    await play_turns(site, ann, "111234")
    await play_turns(site, bob, "555234")
    site.load_dice("JJJ")
    await ann.does("qqgrsqy", "Final score 100")
    await site.output("end-season", "--yes")
    await site.output("recount")
    assert await all_sent(site) == [
        "Ann challenges Bob to Zilch.",
        "Bob, it is your move against Ann at Zilch.",
        "Zilch result: Ann 5000 (won), Bob 2500.",
        "Ann won the Jackpot of 100.",
        f"Ann won the Groan title of season {(await site.scores('--season', 'last'))['season']}.",
    ]
    assert [one["kind"] for one in told(site)] == [
        "challenge",
        "move",
        "result",
        "jackpot",
        "title",
    ]
    assert told(site)[0]["to"] == [
        {"name": "Bob", "kind": "bbs", "board": "Test BBS", "login": "bob", "user_number": "8"}
    ]


async def test_nothing_is_stored_by_default(site, store):
    for name in ("Ann", "Bob"):
        await store.write(cup.join, await enrol(store, name))
    await store.write(finish_groan, await enrol(store, "Ann"), 100)
    await site.output("end-season", "--yes")
    notify_by(site, "-c", KEEP)
    await site.output("recount")
    assert (site.sql("SELECT * FROM outbox"), told(site)) == ([], [])


async def test_a_private_table_and_a_forgotten_player_are_not_spoken_of(site):
    await challenges(site, ("Fay", "Ann"), ("Ann", "Bob"))
    await site.output("forget", "Fay", "--yes")
    notify_by(site, "-c", KEEP)
    server = await site.serve()
    cy, _ = await start(site, [await server.player(name) for name in ("Cy", "Di")])
    site.sql("UPDATE matches SET is_private = 1 WHERE table_number")
    await cy.does("qy", "Di wins")
    assert await all_sent(site) == ["Ann challenges Bob to Zilch."]


@posix_only
async def test_a_sender_that_is_killed_loses_nothing(site):
    await challenges(site, ("Ann", "Bob"), ("Cy", "Di"))
    notify_by(site, "-c", "import os, signal; os.kill(os.getppid(), signal.SIGKILL)")
    assert (await site.run("notify")).returncode == -signal.SIGKILL
    notify_by(site, "-c", KEEP)
    await asyncio.gather(*(site.output("notify") for _ in range(3)))
    assert await all_sent(site) == ["Ann challenges Bob to Zilch.", "Cy challenges Di to Zilch."]


@posix_only
async def test_a_slow_command_holds_up_no_door_and_is_stopped(site):
    notify_by(
        site, "-c", "import os, time; open('pid', 'w').write(str(os.getpid())); time.sleep(99)"
    )
    ann = await door_player(site, "Ann")
    await challenge(ann)
    ann.press("qqq")
    assert await ann.process.wait() == 0
    assert site.sql("SELECT kind FROM outbox") == [("challenge",)]
    await eventually(lambda: "took over 10 seconds" in site.log)
    with pytest.raises(ProcessLookupError):
        os.kill(int((site.data_dir / "pid").read_text()), 0)
    await all_sent(site)


async def test_a_failing_command_is_logged_once_and_can_be_tried_by_hand(site):
    await challenges(site, ("Ann", "Bob"), ("Cy", "Di"))
    assert "There is no notify_command" in await site.error("notify")
    notify_by(site, "-c", "raise SystemExit('no route')")
    await site.output("notify")
    assert site.log.count("notify_command ended with status 1") == 1
    assert "no route" in (await site.run("notify", "--test")).stderr


@posix_only
@pytest.mark.skipif(sys.platform != "win32" and os.geteuid() != 0, reason="needs root")
async def test_root_does_not_run_what_another_user_could_have_chosen(site):
    await challenges(site, ("Ann", "Bob"))
    notify_by(site, "-c", KEEP)
    os.chown(site.data_dir / "dicedoor.toml", 65534, 65534)
    await site.output("who")
    assert "is not run by root" in site.log and "another user" in await site.error("notify")
    assert told(site) == []


async def test_the_chat_example(site):
    posted = []

    async def webhook(request):
        posted.append(await request.json())
        return web.Response(status=204)

    app = web.Application()
    app.router.add_post("/hook", webhook)
    async with TestServer(app) as chat:
        await challenges(site, ("@everyone_*", "Bob"))
        (site.data_dir / "webhook.txt").write_text(f"{chat.make_url('/hook')}\n")
        notify_by(site, ROOT / "docs/notify/chat.py", "webhook.txt")
        await site.output("notify")
    content = r"\@everyone\_\* challenges Bob to Zilch."
    assert posted == [{"content": content, "allowed_mentions": {"parse": []}}]


@posix_only
async def test_the_synchronet_example(site):
    await (await door_player(site, "Bob", number=8)).does("q", "")
    async with open_store(site.data_dir, Settings(notify_command=("x",)), GAMES) as store:
        match = await store.write(post.challenge, "zilch", other := await enrol(store, NASTY), 1)
        await store.write(post.accept, match.id, 1)
        await store.write(play.act, match.id, other, RESIGN)
    (telegrams := site.directory / "sbbs/msgs").mkdir(parents=True)
    notify_by(site, ROOT / "docs/notify/synchronet.py", telegrams.parent, "Test BBS")
    await site.output("notify")
    assert [path.name for path in telegrams.iterdir()] == ["0008.msg"]
    assert (telegrams / "0008.msg").read_bytes() == (
        b"Groan & Zilch: _HANGUP__07_UN_x challenges Bob to Zilch.\r\n"
        b"Groan & Zilch: Zilch result: Bob 0 (won), _HANGUP__07_UN_x 0 (forfeit).\r\n"
    )


@posix_only
async def test_the_enigma_example(site):
    await challenges(site, (NASTY, "Bob"))
    (oputil := site.directory / "oputil.js").write_text('#!/bin/sh\ncp "$3" "$1-$2.json"\n')
    oputil.chmod(0o755)
    notify_by(site, ROOT / "docs/notify/enigma.py", site.directory, "Test BBS")
    await site.output("notify")
    mail = json.loads((site.directory / "mb-post.json").read_text())
    assert (mail["areaTag"], mail["to"]) == ("private_mail", "bob")
    assert mail["body"] == "_HANGUP__07_UN_x challenges Bob to Zilch."
