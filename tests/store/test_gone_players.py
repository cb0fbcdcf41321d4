"""What was under way when a player was merged or forgotten must not bring them back."""

import time

import pytest

from door.errors import Refusal
from door.matches import post, talk
from door.players import addresses
from door.scores import events
from door.upkeep import forgetting
from tests.support.people import enrol


@pytest.fixture
async def trio(store):
    return [await enrol(store, name) for name in ("Ann", "Bob", "Cy")]


async def test_a_call_that_has_yet_to_hear_leaves_nothing_behind(site, store, trio):
    ann, bob, _ = trio
    cup = await store.write(events.add, "Cup", "zilch", 0, time.time() + 3600, 0)
    await store.write(talk.say, 1, bob, "Hello")
    await store.write(forgetting.forget, ann)
    for late in (
        (events.enter, cup.id, ann),
        (talk.complain, 1, ann, bob),
        (post.block, ann, bob, True),
        (addresses.note, ann, "192.0.2.1"),
    ):
        with pytest.raises(Refusal, match="barred"):
            await store.write(*late)
    await store.write(post.block, bob, ann, True)
    for table in ("entries", "complaints", "blocks", "addresses"):
        assert not site.sql(f"SELECT * FROM {table}")
