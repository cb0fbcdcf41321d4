"""Members of the Cup who never move, so that whichever process is alive has to play for them."""

import asyncio

from tests.faults.soak.player import MENU, Player
from tests.faults.soak.post_player import LOOKING_SECONDS, PROMPT
from tests.support.post import age_by_days

LONG_ENOUGH_DAYS = 5


class Latecomer(Player):
    def __init__(self, name, nodes, site):
        super().__init__(name, nodes)
        self._site, self.diary = site, []  # They make no moves.

    async def play(self):
        await self.caller.sees(MENU + PROMPT)
        while not (self.should_stop and self._site.sql("SELECT 1 FROM results WHERE is_cup")):
            await self.caller.does("zuj", "A win is 3" + PROMPT)
            await self.caller.does("qq", MENU + PROMPT)
            for (match_id,) in self._site.sql(
                "SELECT id FROM matches WHERE pace = 'cup' AND due_at > strftime('%s') + 0"
            ):
                age_by_days(self._site, match_id, LONG_ENOUGH_DAYS)
            await asyncio.sleep(10 * LOOKING_SECONDS)
        self.has_finished.set()
