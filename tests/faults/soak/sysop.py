"""A sysop who merges, bans and forgets the names that are done with, and is killed meanwhile."""

import asyncio
import os
import signal
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing, suppress

from tests.faults.auditors.books import references_to_players

FIRST_DELAY_SECONDS = 0.02
DELAY_STEP = 1.6


class Sysop:
    def __init__(self, site, retired):
        self.problems, self.figures = [], Counter()
        self.has_tried_everything, self.is_busy = asyncio.Event(), asyncio.Lock()
        self._site, self._retired = site, retired
        self._delay = FIRST_DELAY_SECONDS

    async def keep_order(self):
        while True:
            first, second = await self._retired.get(), await self._retired.get()
            async with self.is_busy:
                await self._insist("merge", second, first)
                await self._insist("ban", first)
                if self.figures["sysop's merges"] % 3:  # Every third stays, for the auditors.
                    await self._insist("forget", first)
            self.has_tried_everything.set()

    async def _insist(self, command, name, *others):
        """The delay grows after a kill that came too soon and shrinks after one that came late."""
        [(player_id,)] = self._site.sql("SELECT id FROM players WHERE label = ?", name)
        status, references = self._record_of(player_id)
        while True:
            was_killed = await self._give_and_kill(command, name, *others)
            status_now, references_now = self._record_of(player_id)
            is_done = status_now != status
            self.figures[f"sysop's commands killed, {'done' if is_done else 'undone'}"] += (
                was_killed
            )
            self._delay *= 1 / DELAY_STEP if is_done else DELAY_STEP
            if is_done:
                break
            assert was_killed, f"{command} {name} did nothing"
            if references_now != references:
                self.problems.append(f"Upkeep: {command} {name} was left half done")
        self.figures[f"sysop's {command}s"] += 1

    async def _give_and_kill(self, *words):
        """Returns whether the kill came before it had finished."""
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        process = await self._site.spawn(self._site.command(*words), **pipes)
        await process.stdout.readuntil(b"[y/N]")
        process.stdin.write(b"y\n")
        try:
            await asyncio.wait_for(process.wait(), self._delay)
        except TimeoutError:
            with suppress(ProcessLookupError):  # `process.kill` could lose its exit code.
                os.kill(process.pid, signal.SIGKILL)
        await process.communicate()
        assert process.returncode <= 0, f"{words} failed"
        return process.returncode < 0

    def _record_of(self, player_id):
        with closing(sqlite3.connect(self._site.database)) as db:
            db.execute("BEGIN")
            query = "SELECT is_banned, is_gone FROM players WHERE id = ?"
            status = db.execute(query, [player_id]).fetchone()
            columns = {name for name, ids in references_to_players(db).items() if player_id in ids}
        return status, columns - {"calls.player_id"}  # Their last call may be ending.
