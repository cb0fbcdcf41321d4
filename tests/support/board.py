"""A small board that is played straight in the store, on a clock that the test sets."""

import time
from datetime import date, timedelta

from door.matches import chores, entering, play, post
from door.players import presence
from door.rules.game import RESIGN, Action
from door.rules.groan.turns import ROLL as GROAN_ROLL
from door.rules.zilch.state import ROLL, SELECT, STOP
from tests.support.clock import Clock
from tests.support.people import enrol

ZONE = "Europe/London"
LIVE_READINGS = """
    SELECT ladder, score_tables.contest_id, {0}.* FROM {0}
    JOIN score_tables ON score_tables.id = table_id WHERE state = 'live'
"""


class Board:
    def __init__(self, site, monkeypatch):
        self.site, self.store, self.ids = site, None, {}
        self._clock, self._patch, self._true_time = Clock(site, ZONE), monkeypatch, time.time

    async def set_clock(self, local):
        """For this process and the site's others. A live process then sees to what is due."""
        self._patch.setattr(time, "time", self._true_time)
        skew = self._clock.set(local)
        self._patch.setattr(time, "time", lambda: self._true_time() + skew)
        await self._do_chores()

    async def pass_days(self, first, days):
        """Somebody else calls on each, a little later than on the last."""
        for day in (date.fromisoformat(first) + timedelta(number) for number in range(days)):
            await self.set_clock(f"{day} 13:{day.day:02}")
            await self.call("Zed")

    async def _do_chores(self):
        if self.store:
            await chores.follow_the_date(self.store)
            await chores.keep_time(self.store)

    async def call(self, name):
        """Returns their id."""
        self.ids[name] = player_id = await enrol(self.store, name)
        record = presence.CallRecord(name, player_id, "telnet", "", 0)
        await self.store.write(presence.sign_on, presence.Process("test", 0), record)
        await self.store.write(chores.note_call, record)
        await self.store.write(presence.sign_off, name)
        await self._do_chores()
        return player_id

    async def daily(self, name, score):
        player_id = await self.call(name)
        _, match = await entering.play_daily(self.store, player_id)
        return await self.store.write(_finish_with, match, player_id, score)

    async def event_game(self, name, event_id, score):
        player_id = await self.call(name)
        match = await self.store.write(entering.play_event, event_id, player_id)
        return await self.store.write(_finish_with, match, player_id, score)

    async def begin_daily(self, name):
        player_id = await self.call(name)
        _, match = await entering.play_daily(self.store, player_id)
        return await self.store.write(play.act, match.id, player_id, GROAN_ROLL)

    async def challenge(self, name, other, rolls=("111234",) * 5):
        """It is accepted, and waits for the other."""
        ids = await self.call(name), await self.call(other)
        self.site.sql("UPDATE players SET openings_clear_at = 0")
        match = await self.store.write(post.challenge, "zilch", *ids)
        await self.bank(match, ids[0], rolls)
        return await self.store.write(post.accept, match.id, ids[1])

    async def bank(self, match, player_id, rolls):
        for roll in rolls:
            self.site.load_dice(roll)
            keep = range(6 if len(set(roll)) in (1, 6) else 3)
            for action in (ROLL, Action(SELECT, tuple(keep)), STOP):
                await self.store.write(play.act, match.id, player_id, action)

    async def beat(self, winner, loser):
        """By post. The loser resigns, late enough for it to count."""
        match = await self.challenge(winner, loser)
        await self.bank(match, self.ids[loser], ["555234"] * 3)
        return await self.store.write(play.act, match.id, self.ids[loser], RESIGN)

    def readings(self):
        """Every line of every table, and the news of them, without ids and serial numbers."""
        return {
            (name, *row[:2], *row[skipped:])
            for name, skipped in (("standings", 3), ("news", 5))
            for row in self.site.sql(LIVE_READINGS.format(name))
        }

    def bulletin(self, name):
        return " ".join((self.site.data_dir / f"bulletins/{name}.asc").read_text("cp437").split())


def _finish_with(tx, match, player_id, score):
    state = match.game.rules.encode(match.state._replace(saved=score))
    tx.run("UPDATE matches SET state = ?, opening = ? WHERE id = ?", state, state, match.id)
    dice, tx.dice = tx.dice, lambda *_: (7, 7, 7)  # So that par is 0, and the score is the margin.
    try:
        return play.act(tx, match.id, player_id, RESIGN)
    finally:
        tx.dice = dice
