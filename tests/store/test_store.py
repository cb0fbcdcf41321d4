import asyncio
import random
import sqlite3
import time
from contextlib import closing

import pytest

from door.call.switchboard import Switchboard
from door.errors import DoorError, Refusal
from door.games import GAMES
from door.matches import lobby, play
from door.players import players, presence
from door.players.players import Identity, Kind
from door.rules.groan.turns import ROLL
from door.scores import calendar, contests, jackpot, news, standings
from door.scores.opening import open_store
from door.scores.standings import ScoreTable
from door.settings import Settings
from door.store import database
from door.store.transaction import BROADCASTS_KEPT, Transaction
from door.sysop import bans, forgetting
from door.sysop.check import audit
from tests.support.people import enrol, scored
from tests.support.site import eventually


async def test_a_failed_command_undoes_only_itself(store):
    def fail_half_way(tx):
        jackpot.adjust(tx, 1000, "")
        raise Refusal("no")

    first, failed, last = await asyncio.gather(
        store.write(jackpot.adjust, 1, ""),
        store.write(fail_half_way),
        store.write(jackpot.adjust, 2, ""),
        return_exceptions=True,
    )
    assert (first, str(failed), last) == (101, "no", 103)


async def test_a_caller_cannot_cancel_a_queued_command(store):
    store.write(jackpot.adjust, 5, "").cancel()
    assert await store.write(jackpot.pot) == 105


async def test_two_wins_in_one_transaction_pay_the_pot_once(store, site):
    ids = [await enrol(store, name) for name in ("Ann", "Bob")]
    matches = {player: await store.write(lobby.play_alone, "groan", player) for player in ids}
    await store.write(jackpot.adjust, 400, "")
    site.load_dice("JJJ", "JJJ")
    plays = await asyncio.gather(
        *(store.write(play.act, matches[player].id, player, ROLL) for player in ids)
    )
    assert [match.state.current for match in plays] == [500, 100]
    assert (await store.read(audit)).problems == []


async def test_the_poll_finds_broadcasts_that_rang_no_doorbell(store, site):
    heard = asyncio.Queue()
    store.subscribe("test", heard.put_nowait)
    await store.follow()
    site.sql("INSERT INTO broadcasts (topic, body) VALUES ('test', '7')")
    assert (await heard.get()).details() == 7


async def test_broadcasts_are_pruned(store):
    await store.write(lambda tx: [tx.broadcast("test") for _ in range(3 * BROADCASTS_KEPT)])
    assert len(await store.read(Transaction.broadcasts_after, 0)) <= BROADCASTS_KEPT + 100


async def test_the_log_is_checkpointed_only_by_the_guard(store):
    assert await store.write(Transaction.value, "PRAGMA wal_autocheckpoint") == 0
    assert await store.read(Transaction.value, "PRAGMA wal_autocheckpoint") == 0
    for _ in range(40):
        await store.write(jackpot.adjust, 1, "x" * 500_000)
    assert database.companions(store.path)[0].stat().st_size < 2 * database.WAL_LIMIT_BYTES
    assert store.path.stat().st_size > database.WAL_LIMIT_BYTES
    assert await store.read(jackpot.pot) == 140


async def test_ranks_agree_with_a_plain_sort(store):
    chance, best = random.Random(1), {}
    scores = [0, 1, 62, 63, 64, 65, 127, 128, 500]
    for order in range(150):
        name, score = f"P{chance.randrange(60)}", chance.choice(scores)
        await scored(store, name, score)
        best[name] = min(best.get(name, (1, 0)), (-score, order))
    file = ScoreTable("groan", 1)
    rows = await store.read(standings.page, file)
    assert [row.name for row in rows] == sorted(best, key=best.get)
    assert await store.read(standings.size, file) == len(best)
    assert await store.read(standings.page, file, len(best)) == []
    some = [row.player_id for row in rows[::3]]
    assert await store.read(standings.of_players, file, sorted(some)) == rows[::3]
    for index, row in enumerate(rows):
        assert await store.read(standings.of_player, file, row.player_id) == row
        assert await store.read(standings.page, file, index, 3) == rows[index : index + 3]
        above = await store.read(standings.just_above, file, row)
        assert above == (rows[index - 1] if index else None)


async def test_callers_and_entrants_are_counted_through_a_ban_and_a_removal(store):
    now, today = time.time(), await store.read(contests.daily_date)
    event = await store.write(contests.add_event, "Open", "groan", now, now + 3600, 1)
    ids = [await enrol(store, name) for name in ("Ann", "Bob", "Cy")]
    await store.write(calendar.note_day, today)
    for player_id in ids * 2:
        await store.write(news.note_call, player_id, today)
        await store.write(contests.enter_event, event.id, player_id)
    assert (await store.read(news.of_day, today))[2:] == (["Cy", "Bob", "Ann"], 3)
    assert await store.read(contests.entrants, event.id) == 3
    await store.write(bans.ban_player, ids[0])
    await store.write(forgetting.forget, ids[1])
    assert (await store.read(news.of_day, today))[2:] == (["Cy"], 1)
    assert await store.read(contests.entrants, event.id) == 2


async def test_namesakes_are_told_apart_by_board(store):
    account = await store.write(players.enrol, Identity(Kind.ACCOUNT, "Zoë"))
    ids = [account.id, await enrol(store, "ZOË", "North"), await enrol(store, "Zoë", "South")]
    names = [(await store.read(players.get, player)).name for player in ids]
    assert names == ["Zoë", "ZOË (North)", "Zoë (South)"]


@pytest.mark.parametrize("age", [presence.LEASE_SECONDS + 1, -3600], ids=["old", "before a reboot"])
async def test_a_lapsed_lease_leaves_no_ghost(store, site, age):
    call = presence.CallRecord("c", await enrol(store, "Ann"), "door", "", time.time())
    await store.write(presence.sign_on, presence.Process("p", 9), call)
    assert await store.read(presence.count) == 1
    site.sql("UPDATE processes SET renewed = renewed - ?", age)
    assert await store.read(presence.who) == []
    await store.write(presence.renew, presence.Process("other", 9))
    assert site.sql("SELECT * FROM calls") == []


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE ledger SET pot = pot + 1",
        "UPDATE seats SET fed = 3",
        "UPDATE results SET score = 99",
        "UPDATE matches SET state = '[20, 0, 99, 0]' WHERE phase = 'playing'",
        "UPDATE matches SET log = 'r:666 ' || log",
        "DELETE FROM rank_counts",
        "UPDATE standings SET games = 2",
        "DELETE FROM news",
    ],
)
async def test_check_notices_tampering(store, site, tampering):
    await scored(store, "Ann", 10)
    await store.write(lobby.play_alone, "groan", await enrol(store, "Bob"))
    await site.passes_check()
    site.sql(tampering)
    result = await site.run("check")
    assert result.returncode == 1 and "PROBLEM" in result.stdout


def _newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")


def _foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE theirs (x)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (_newer, "newer version"),
        (_foreign, "another program"),
        (lambda path: path.write_bytes(b"rubbish" * 999), "damaged"),
    ],
)
async def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, make, cause):
    path = tmp_path / database.FILE_NAME
    make(path)
    before = path.read_bytes()
    with pytest.raises(DoorError, match=cause):
        async with open_store(tmp_path, Settings(), GAMES):
            pass
    assert path.read_bytes() == before


async def test_a_lease_is_renewed_again_after_any_error(site, store, monkeypatch, caplog):
    renewals = []

    def renew(*arguments):
        renewals.append(arguments)
        if len(renewals) == 1:
            raise ZeroDivisionError
        return sound(*arguments)

    sound = presence.renew
    monkeypatch.setattr(presence, "renew", renew)
    async with Switchboard.open(store):
        await eventually(lambda: site.sql("SELECT 1 FROM processes"))
    assert "could not be renewed" in caplog.text
