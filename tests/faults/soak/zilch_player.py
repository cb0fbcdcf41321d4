"""A player of Zilch, in plain mode, who sits down with whoever is waiting and a computer.

Every wait is for the table to move, so a table that stalls leaves its players stuck.
"""

import asyncio
import re
import time
from contextlib import suppress

from tests.faults.soak.player import Player
from tests.support.ordinary_play import ZILCH_STOPS_AT

COMPANY_SECONDS = 2
THINKING_SECONDS = 0.05
PROMPT = r"Help: $"
# Plain mode says only what has changed, so the last of these says how things stand.
SIGNS = {
    "menu": "Goodbye",
    "lobby": "Open a table",
    "waiting": r"Seats taken:",
    "own_turn": r"Your turn\.",
    "computers_turn": r"(?:Tess|Eddie|Rex|Master)'s turn\.",  # Two may each add one at once.
    "others_turn": r"Z\w+'s turn\.|Waiting for a call back",
    "result": "GAME OVER|YOU WIN",
}
SIGN = re.compile("|".join(f"(?P<{name}>{words})" for name, words in SIGNS.items()))
A_MOVE = r"rolled|banked|drawn to go|GAME OVER|YOU WIN"
A_PERSON_SEATED = r"\[.\]\s+Z"  # Their names all begin with Z.
SOMEBODY_DROPPED = "Start without"
TOO_MANY = "Not so fast"
STATUS = r"Roll \(R\) (?:six|now)|Nothing selected|All six score|Selected \d+ for [^\[]*"


class ZilchPlayer(Player):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.diary = ""
        self._dropped_at = None

    async def play(self):
        away = 0.0
        try:
            await self._prompt()
            away = time.monotonic() - (self._dropped_at or time.monotonic())
            self._dropped_at = None
            while True:  # Even when finished: to hang up would keep the others waiting.
                await self._act(await self._prompt())
                await asyncio.sleep(THINKING_SECONDS)
        finally:
            self._dropped_at = self._dropped_at or time.monotonic()
            self.diary += f" <away {away:.0f}> {self.caller.paper}"

    async def _prompt(self):
        """Waits for one, and returns the name of the latest sign."""
        await self.caller.until(
            lambda: re.search(PROMPT, self._recent) and SIGN.search(self._recent), "a known prompt"
        )
        return [found.lastgroup for found in SIGN.finditer(self._recent)][-1]

    @property
    def _recent(self):
        return self.caller.paper[-5000:]

    async def _act(self, sign):
        if sign == "own_turn":
            await self._take_turn(" ".join(re.findall(STATUS, self._recent)[-1].split()))
        elif sign == "waiting":
            await self._get_started()
        elif sign == "result":
            await self.caller.does("q", "Open a table|Goodbye")
        elif sign == "lobby":
            await self.caller.does("j", f"Seats taken|{A_MOVE}|{TOO_MANY}")
        elif sign == "menu":
            await self.caller.does("z", "Open a table")
        else:
            await self.caller.does(" " if sign == "computers_turn" else "", A_MOVE)

    async def _take_turn(self, status):
        if status.startswith(("Nothing", "All")):
            await self.caller.does("a", r"Selected \d")
            return
        total = re.search(r"Turn total (\d+)", status)
        is_enough = total and int(total[1]) >= ZILCH_STOPS_AT and "more to" not in status
        key = "S" if is_enough else "R"
        self.caller.note(key)
        await self.caller.does(key, f"{self.name} (kept|rolled|banked)")
        if self.should_stop:
            self.has_finished.set()

    async def _get_started(self):
        seated = self.caller.paper.rpartition("Seats taken:")[2]  # The list may wrap.
        if "Tess" not in seated:
            await self.caller.does("c", f"takes a seat|{A_MOVE}")
            return
        if len(re.findall(A_PERSON_SEATED, seated)) < 2:
            self.caller.press("")
            with suppress(AssertionError):
                await self.caller.sees("takes a seat", COMPANY_SECONDS)
        if await self._prompt() == "waiting":
            await self.caller.does("s", f"{A_MOVE}|{SOMEBODY_DROPPED}")
            if SOMEBODY_DROPPED in self.caller.text:
                self.caller.send(b"y")  # Not `press`: another may have started it meanwhile.
                await self.caller.sees(A_MOVE)
