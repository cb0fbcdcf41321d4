"""What was under way when a player was merged or forgotten must not bring them back."""

import time

import pytest

from door.errors import Refusal
from door.matches import lobby, play, post, seating, talk
from door.players import addresses, players, presence, recognition
from door.players.players import Identity, Kind
from door.rules.game import RESIGN
from door.scores import contests
from door.sysop import bans, forgetting, merging
from tests.support.people import enrol


@pytest.fixture
async def trio(store):
    return [await enrol(store, name) for name in ("Ann", "Bob", "Cy")]


async def test_a_call_that_has_yet_to_hear_leaves_nothing_behind(site, store, trio):
    ann, bob, _ = trio
    cup = await store.write(contests.add_event, "Cup", "zilch", 0, time.time() + 3600, 0)
    await store.write(lobby.open_table, "zilch", bob)
    await store.write(talk.say, 1, bob, "Hello")
    await store.write(forgetting.forget, ann)
    for late in (
        (contests.enter_event, cup.id, ann),
        (talk.complain, 1, ann, bob),
        (post.block, ann, bob, True),
        (addresses.note, ann, "192.0.2.1"),
    ):
        with pytest.raises(Refusal, match="barred"):
            await store.write(*late)
    await store.write(post.block, bob, ann, True)
    for table in ("entries", "complaints", "blocks", "addresses"):
        assert not site.sql(f"SELECT * FROM {table}")


async def test_a_table_that_plays_on_gives_the_forgotten_no_rating(site, store, trio):
    ann, bob, _ = trio
    for one in trio:
        call = presence.CallRecord(str(one), one, "telnet", "", 0)
        await store.write(presence.sign_on, presence.Process("server", 0), call)
        table = await store.write(lobby.join_any, "zilch", one)
    await store.write(seating.start, table.id, ann)
    await store.write(forgetting.forget, ann)
    assert (await store.write(play.act, table.id, bob, RESIGN)).ended_at
    assert site.sql("SELECT DISTINCT player_id FROM standings WHERE is_listed") == [(bob,)]
    await site.passes_check()


async def test_nobody_waits_by_post_for_one_merged_into_a_banned_player(site, store, trio):
    ann, bob, cy = trio
    await store.write(post.challenge, "zilch", cy, ann)
    await store.write(bans.ban_player, bob)
    await store.write(merging.merge, ann, bob)
    assert not site.sql("SELECT id FROM matches")


async def test_a_merged_caller_who_changes_alias_keeps_a_name_in_old_games(store):
    async def call_as(alias):
        identity = Identity(Kind.BBS, alias, "Test BBS", "7")
        return (await store.write(recognition.find_or_enrol, identity, "Ann Ames")).id

    old, kept = await call_as("Annie"), await enrol(store, "Ann")
    await store.write(merging.merge, old, kept)
    assert await call_as("Anna") == kept
    assert (await store.read(players.get, old)).name == "Anna"
