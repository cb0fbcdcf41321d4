"""A player of Groan, one key at a time, in plain mode or full screen."""

import asyncio
import re

from tests.faults.soak.groan_audit import AT_THE_MENU, CALLED_BACK, Card, Sight
from tests.faults.soak.player import MENU, Player
from tests.support.ordinary_play import at_groan, key_for

THINKING_SECONDS = 0.03
TOTALS = re.compile(r"Current Points +(\d+).*?Hi-Score Points +(\d+).*?Turns Left +(\d+)", re.S)


class GroanPlayer(Player):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.diary = []
        self.card = None

    async def play(self):
        self.diary.append(CALLED_BACK)
        sight = await self._sees_other_than(None)
        while not (self.should_stop and sight.turns):
            key = key_for(at_groan(sight.current)).upper() if sight.turns else "G"
            self.diary.append(key)
            self.caller.press(key)
            sight = await self._sees_other_than(sight)
            await asyncio.sleep(THINKING_SECONDS)
        await self.caller.does("mc", "Points fed")
        self.card = Card(*map(self.caller.number, ("Games", "Best", "Points fed")))
        self.has_finished.set()

    async def _sees_other_than(self, before):
        def change():
            sight = _read(self.caller.text)
            return sight != before and sight

        self.diary.append(await self.caller.until(change, "the result of a move"))
        return self.diary[-1]


def _read(text):
    rolled = re.search(r"Rolled ([\w ]+):", text)
    faces = tuple(rolled[1].split()) if rolled else ()
    if final := re.search(r"Final score (\d+)", text):
        return Sight(faces, 0, int(final[1]), 0)
    if totals := TOTALS.search(text):  # With no turns left, the last roll is yet to be told.
        return Sight(faces, *map(int, totals.groups())) if int(totals[3]) else None
    return AT_THE_MENU if re.search(MENU, text) else None
