"""One run: a new board, switched on and off until it has had enough crashes or shown a problem."""

import asyncio
import hashlib
import tempfile
from collections import Counter
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from door.sysop.check import audit as dicedoor_check
from tests.simulation import lookout
from tests.simulation.callers import Caller
from tests.simulation.clock import SimulatedLoop
from tests.simulation.diary import Diary
from tests.simulation.diary_audit import DiaryAudit
from tests.simulation.event_umpire import EventUmpire
from tests.simulation.exchange import Exchange
from tests.simulation.machine import CLOCK_SECONDS, POST_DAYS, SETTINGS, ZONE, Machine
from tests.simulation.privacy import PrivacyAuditor
from tests.simulation.registrar import Registrar
from tests.simulation.sysop import Sysop
from tests.simulation.troubles import Troubles
from tests.simulation.umpire import PAUSE_SECONDS, Umpire

NAMES = ("Ann", "Bob", "Cy", "Dot", "Ed", "Flo", "Gus", "Hal")
MOST_BLOWS = 50
DAYS_OFF = (0, 0, 0, 0, 1, 1, 3, 9)


class Outcome(NamedTuple):
    problems: list[str]
    figures: Counter
    story: list[str]
    fingerprint: str  # Of the story, and of every row that is stored.


def simulate(seed, crashes):
    async def run(directory):
        machine = Machine(Path(directory), seed)
        with machine.in_place_of_the_real_one():
            await machine.run(lambda store: store.settle())  # Which makes the file.
            with machine.connect() as db:
                return await Board(machine, db).run(crashes)

    with (
        tempfile.TemporaryDirectory() as directory,
        asyncio.Runner(loop_factory=SimulatedLoop) as runner,
    ):
        return runner.run(run(directory))


class Board:
    def __init__(self, machine, db):
        self._machine, self._chance, self._db = machine, machine.chance, db
        self._diary, self._troubles, self._callers = Diary(machine), Troubles(machine), []
        privacy = PrivacyAuditor(machine, db)
        for name in NAMES:
            self._callers.append(Caller(name, machine, self._diary, privacy, self._callers))
        umpire = Umpire(machine, db, self._diary, clock_seconds=CLOCK_SECONDS, post_days=POST_DAYS)
        machine.after_commit += [umpire.look, EventUmpire(machine, db).look, privacy.look]
        self._registrar = Registrar(machine, db, jackpot_seed=SETTINGS.jackpot_seed, zone=ZONE)
        self._sysop = Sysop(machine, self._troubles, self._callers, self._registrar, umpire)

    async def run(self, crashes):
        machine, played = self._machine, Counter()
        while machine.figures["crashes"] < crashes and not machine.problems:
            self._switch_on()
            await self._take_calls()
            await self._cut_the_power()
            played = self._audit()
        check = await machine.run(lambda store: store.read(dicedoor_check))
        problems = machine.problems + [f"Check: {problem}" for problem in check.problems]
        record = "\n".join([*machine.story, *self._db.iterdump()]).encode()
        fingerprint = hashlib.sha256(record).hexdigest()[:16]
        return Outcome(problems, machine.figures + played, machine.story, fingerprint)

    def _switch_on(self):
        """Often just before a midnight, so that the day or the season ends under the callers."""
        clocks, chance = self._machine.clocks, self._chance
        if days := chance.choice(DAYS_OFF):
            day = datetime.fromtimestamp(clocks.calendar(), ZONE).date() + timedelta(days + 1)
            midnight = datetime.combine(day, time(), ZONE).timestamp()
            clocks.set_calendar(midnight - chance.uniform(0, 40))
        clocks.set_monotonic(chance.uniform(0, 1e6))
        self._machine.tell("The machine is switched on")

    async def _take_calls(self):
        exchange, chance = Exchange(self._machine), self._chance
        callers = chance.sample(self._callers, chance.randint(2, len(NAMES)))
        lives = [
            *(exchange.keep_a_server_running() for _ in range(chance.randint(0, 2))),
            *(caller.keep_calling(exchange) for caller in callers),
            self._sysop.keep_order(),
        ]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(life) for life in lives]
            await self._troubles.storm(chance.randint(1, MOST_BLOWS))
            if chance.random() < 0.5:
                await lookout.inspect(self._machine, self._db)
            for task in tasks:
                task.cancel()
        if chance.random() < 0.1:
            exchange.cut_every_line()
            await lookout.inspect(self._machine, self._db, after_seconds=1.1 * PAUSE_SECONDS)

    async def _cut_the_power(self):
        for process in list(self._machine.processes.values()):
            process.kill("by a power cut")
        self._machine.figures["power cuts"] += 1
        await asyncio.sleep(self._chance.uniform(10, 60))

    def _audit(self):
        """Returns figures for all that has been played so far."""
        books = self._registrar.audit()
        diary = DiaryAudit(self._diary.entries, books)
        for problem in diary.problems:
            self._machine.object(problem)
        return diary.figures + books.figures()
