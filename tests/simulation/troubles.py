"""What goes wrong while the machine is up."""

import asyncio
import sqlite3
from contextlib import suppress

from tests.simulation.process import AFTER_COMMIT, BEFORE_COMMIT, Doom

LONGEST_LULL_SECONDS = 2
LONGEST_TROUBLE_SECONDS = 30  # Well past a lease, and past a turn's clock.
CLOCK_ERRORS = [hours * 3600 for hours in (7, 30, 4 * 24, 40 * 24, -7, -30, -400 * 24)]
TABLES = (
    "calls",
    "contests",
    "cup_members",
    "late_visits",
    "entries",
    "ledger",
    "matches",
    "players",
    "results",
    "score_tables",
    "seats",
)


class Troubles:
    def __init__(self, machine):
        self._machine, self._chance = machine, machine.chance

    async def storm(self, blows):
        """Returns when the last of them has cleared."""
        kinds = {
            self._crash: 40,
            self._stop_a_process: 2,
            self._lock_the_file: 0.7,
            self._fill_the_disk: 0.5,
            self._set_the_date_forward: 0.3,
            self._set_a_wrong_date: 0.4,
        }
        async with asyncio.TaskGroup() as troubles:
            for trouble in self._chance.choices(list(kinds), kinds.values(), k=blows):
                await asyncio.sleep(self._chance.uniform(0, LONGEST_LULL_SECONDS))
                troubles.create_task(trouble())

    def doom(self, victim, tables=TABLES):
        victim.doom = Doom(self._chance.choice((BEFORE_COMMIT, AFTER_COMMIT)), set(tables))

    async def _crash(self):
        if victim := self._any_process():
            if self._chance.random() < 0.15:
                victim.kill()
            else:
                self.doom(victim, self._chance.sample(TABLES, self._chance.randint(1, 4)))

    async def _stop_a_process(self):
        if victim := self._any_process():
            victim.is_running.clear()
            await self._for_a_while("stopped processes", f"Process {victim.number} is stopped")
            victim.is_running.set()

    async def _lock_the_file(self):
        with self._machine.connect() as db, suppress(sqlite3.OperationalError):  # It is already.
            db.execute("BEGIN IMMEDIATE")
            await self._for_a_while("locks", "The file is locked")

    async def _fill_the_disk(self):
        self._machine.is_disk_full = True
        await self._for_a_while("full disks", "The disk is full")
        self._machine.is_disk_full = False

    async def _set_the_date_forward(self):
        clocks = self._machine.clocks
        clocks.set_calendar(clocks.calendar() + self._chance.uniform(0, 86_400))
        self._machine.tell("The date is set forward")
        self._machine.figures["dates set forward"] += 1

    async def _set_a_wrong_date(self):
        clocks, error = self._machine.clocks, self._chance.choice(CLOCK_ERRORS)
        clocks.set_calendar(clocks.calendar() + error)
        direction = "fast" if error > 0 else "slow"
        await self._for_a_while(f"{direction} clocks", f"The clock is {abs(error)} s {direction}")
        clocks.set_calendar(clocks.calendar() - error)
        self._machine.tell("The clock is put right")

    async def _for_a_while(self, figure, what):
        seconds = self._chance.uniform(0, LONGEST_TROUBLE_SECONDS)
        self._machine.tell(f"{what} for {seconds:.1f} s")
        self._machine.figures[figure] += 1
        await asyncio.sleep(seconds)

    def _any_process(self):
        return self._chance.choice(list(self._machine.processes.values()) or [None])
