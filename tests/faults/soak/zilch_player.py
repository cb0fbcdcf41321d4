"""A player of Zilch, in plain mode, who sits down with whoever is waiting and a computer.

Every wait is for the table to move, so a table that stalls leaves its players stuck.
"""

import asyncio
import re
import time
from contextlib import suppress

from tests.faults.soak.player import Player

STOPS_AT = 350
COMPANY_SECONDS = 2
THINKING_SECONDS = 0.05
PROMPT = r"(?:\A|\n)(\[\S+\] [^:]*Help): $"
A_MOVE = r"rolled|banked|drawn to go|GAME OVER"
A_PERSON_SEATED = r"\[.\]\s+Z"  # Their names all begin with Z.
SOMEBODY_DROPPED = "Start without"
TOO_MANY = "Not so fast"
STATUS = r"Press R to roll|Nothing selected|All six score|Selected \d+ - Turn total .*"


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
        found = await self.caller.until(lambda: re.search(PROMPT, self._recent), "a prompt")
        return found[1]

    @property
    def _recent(self):
        return self.caller.paper[-5000:]

    async def _act(self, prompt):
        if "Pick" in prompt:
            await self._take_turn(re.findall(STATUS, self._recent)[-1])
        elif "Start" in prompt:
            await self._get_started()
        elif "Rematch" in prompt:
            await self.caller.does("q", "Join a game")
        elif "Back" in prompt:
            await self.caller.does("j", f"ZILCH, table|{TOO_MANY}")
        elif "Quit" in prompt:
            await self.caller.does("z", "Join a game")
        else:
            await self.caller.does(" " if "Hurry" in prompt else "", A_MOVE)

    async def _take_turn(self, status):
        if status.startswith(("Nothing", "All")):
            await self.caller.does("a", r"Selected \d")
            return
        total = re.search(r"Turn total (\d+)", status)
        is_enough = total and int(total[1]) >= STOPS_AT and "more to" not in status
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
        if "Start" in await self._prompt():
            await self.caller.does("s", f"{A_MOVE}|{SOMEBODY_DROPPED}")
            if SOMEBODY_DROPPED in self.caller.text:
                self.caller.send(b"y")  # Not `press`: another may have started it meanwhile.
                await self.caller.sees(A_MOVE)
