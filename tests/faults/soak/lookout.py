"""A caller who is never killed, and keeps an eye on who's on and on the Jackpot."""

import asyncio
import re
import time

from tests.faults.soak.nodes import Door
from tests.faults.soak.player import MENU

LEASE_SECONDS = 12
LOOKING_SECONDS = 0.5


class Lookout:
    def __init__(self, site):
        self.problems = []
        self.deaths = {}  # Of the doors whose callers never call back.
        self._site = site
        self._listed = set()

    async def arrive(self):
        self._caller, _ = await Door(self._site).call("Lookout", is_plain=True)
        await self._caller.sees(MENU)

    async def keep_looking(self):
        while True:
            await self._look()
            await asyncio.sleep(LOOKING_SECONDS)

    async def has_seen_off_the_dead(self):
        while (self._listed & self.deaths.keys()) and not self.problems:
            await asyncio.sleep(LOOKING_SECONDS)

    async def _look(self):
        asked_at = time.monotonic()
        await self._caller.does("w", "Refresh")
        self._listed = set(re.findall(r"(?m)^[> ] (\w+)", self._caller.text))
        await self._caller.does("q", MENU)
        for name in self._listed & self.deaths.keys():
            if (dead_for := asked_at - self.deaths[name]) > LEASE_SECONDS:
                self.problems.append(f"Who's on: {name} is listed {dead_for:.1f} s after the kill")

    async def pot(self):
        """As a new call shows it, which no news on its way can make stale."""
        caller, _ = await Door(self._site).call("Teller", is_plain=True)
        await caller.sees(MENU)
        caller.hang_up()
        return caller.number("Jackpot")

    def leave(self):
        self._caller.hang_up()
