"""A game that exists only in the tests, played through real calls with no change to `door`."""

import json

import pytest

from door.matches import deadlines, play, post, storage
from door.scores.opening import open_store
from door.settings import Settings
from tests.support.hosts import door_player
from tests.support.people import enrol
from tests.support.post import age_by_days
from tests.support.rigged import scripted
from tests.support.site import eventually
from tests.support.sprint import ROLL, WITH_SPRINT

DAY = 86_400


@pytest.fixture(autouse=True)
def with_sprint(site):
    site.launcher = "tests.support.sprint"


async def test_it_is_played_ranked_listed_and_replayed(site, server):
    ann, dora = await server.player("Ann"), await door_player(site)
    await ann.does("xn", "Waiting for players")
    await dora.sees("Ann wants players for Sprint")
    await dora.does("x", "Ann is waiting")
    site.load_dice("1", "6", "2", "5")
    await dora.does("jsr", "Wait for the baton")
    await ann.does("r", "Ann ran 6")
    await ann.does("tcatch me\r", "Ann: catch me")
    await dora.sees("Ann: catch me")
    await dora.does("pm1qq", "Your turn[^\0]*R Run")
    await dora.loses_sight_of("catch me")
    await dora.does("r", "Dora ran 2")
    ann.press("r")
    await dora.sees("Ann wins with 11")

    await dora.does("\rqm", r"Sprint +lost +2 +Ann")
    await dora.does("\rrn", "Dora ran 2")
    await ann.does("\rqhx", r"Sprint: races[^\0]*Ann +1\d\d\d")
    assert [row["name"] for row in (await site.scores("sprint"))["scores"]] == ["Ann", "Dora"]
    [game] = json.loads(await site.output("games", "--json"))
    assert (game["game"], game["players"][0]["score"]) == ("sprint", 11)
    await eventually((site.data_dir / "bulletins" / "sprint.asc").exists)
    await site.passes_check()


async def test_a_deadline_days_away_outlives_a_restart_and_lapses_once(site):
    def begin(tx, ann, bob):
        match = play.act(tx, post.challenge(tx, "sprint", ann, bob).id, ann, ROLL)
        return post.accept(tx, match.id, bob)

    def after_a_restart(tx, match_id, days):
        tx.now, tx.monotonic = tx.now + days * DAY, 5.0
        deadlines.enforce(tx, match_id)
        return storage.load(tx, match_id)

    async with open_store(
        site.data_dir, Settings(time_zone="UTC"), WITH_SPRINT, scripted("4", "4")
    ) as store:
        ann, bob = await enrol(store, "Ann"), await enrol(store, "Bob")
        match, _ = [await store.write(begin, ann, bob) for _ in range(2)]
        assert (await store.write(after_a_restart, match.id, 2.9)).version == match.version
    age_by_days(site, match.id, 3)
    for _ in range(2):
        await site.serve()
    await eventually(lambda: site.sql("SELECT 1 FROM results"))
    assert site.sql("SELECT player_id, has_won FROM results") == [(ann, 1), (bob, 0)]
    assert site.sql("SELECT phase FROM matches") == [("over",), ("playing",)]
