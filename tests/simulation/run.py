"""One run: a new board, switched on and off until it has had enough crashes or shown a problem."""

import asyncio
import hashlib
import tempfile
from collections import Counter
from contextlib import ExitStack
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from door.games import GAMES
from door.matches import chores
from door.scores import counting, results
from door.sysop import restoring
from door.sysop.check import audit as dicedoor_check
from tests.simulation import lookout
from tests.simulation.callers import Caller
from tests.simulation.clock import SimulatedLoop
from tests.simulation.cup_umpire import CupUmpire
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
DAYS_OFF = (0, 0, 0, 1, 1, 1, 3, 9)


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
            with ExitStack() as connections:
                return await Board(machine, connections).run(crashes)

    with (
        tempfile.TemporaryDirectory() as directory,
        asyncio.Runner(loop_factory=SimulatedLoop) as runner,
    ):
        return runner.run(run(directory))


class Board:
    def __init__(self, machine, connections):
        self._machine, self._chance, self._connections = machine, machine.chance, connections
        self._diary, self._troubles, self._callers = Diary(machine), Troubles(machine), []
        for name in NAMES:
            self._callers.append(Caller(name, machine, self._diary, self._callers))
        self._backup, self._diary_then = machine.directory / "backup.db", None
        self._call_in_the_auditors()

    def _call_in_the_auditors(self):
        machine = self._machine
        self._db = db = self._connections.enter_context(machine.connect())
        privacy = PrivacyAuditor(machine, db)
        for caller in self._callers:
            caller.privacy = privacy
        umpire = Umpire(machine, db, self._diary, clock_seconds=CLOCK_SECONDS, post_days=POST_DAYS)
        machine.after_commit = [
            umpire.look,
            EventUmpire(machine, db).look,
            CupUmpire(machine, db).look,
            privacy.look,
        ]
        self._registrar = Registrar(machine, db, jackpot_seed=SETTINGS.jackpot_seed, zone=ZONE)
        self._sysop = Sysop(machine, self._troubles, self._callers, self._registrar, umpire)

    async def run(self, crashes):
        machine, played = self._machine, Counter()
        while machine.figures["crashes"] < crashes and not machine.problems:
            self._switch_on()
            if self._chance.random() < 0.3:
                self._restore() if self._diary_then else self._back_up()
                await machine.run(lambda store: store.settle())  # As the command does next.
            await self._take_calls()
            await self._cut_the_power()
            await machine.run(self._count_and_count_again)
            played = self._audit()
        check = await machine.run(lambda store: store.read(dicedoor_check))
        problems = machine.problems + [f"Check: {problem}" for problem in check.problems]
        record = "\n".join([*machine.story, *self._db.iterdump()]).encode()
        fingerprint = hashlib.sha256(record).hexdigest()[:16]
        return Outcome(problems, machine.figures + played, machine.story, fingerprint)

    def _back_up(self):
        self._backup.unlink(missing_ok=True)
        self._db.execute("VACUUM INTO ?", [str(self._backup)])
        self._diary_then = (list(self._diary.entries), set(self._diary.resignations))

    def _restore(self):
        machine = self._machine
        self._connections.close()
        restoring.restore(self._backup, machine.directory, SETTINGS, GAMES, lambda _: None)
        (self._diary.entries, self._diary.resignations), self._diary_then = self._diary_then, None
        for caller in self._callers:
            caller.papers.lose_track()
        machine.tell("A backup is restored")
        machine.figures["restores"] += 1
        self._call_in_the_auditors()

    async def _count_and_count_again(self, store):
        """With nobody on, the tables equal a recount; and a void and its undo change nothing."""
        await chores.follow_the_date(store)
        for table in await store.read(lambda tx: list(counting.differences(tx))):
            self._machine.object(f"Recount: {table} differs from a fresh count")
        query = "SELECT DISTINCT match_id FROM results WHERE NOT is_void"
        games = [match_id for (match_id,) in self._db.execute(query)]
        before, some = self._readings(), self._chance.sample(games, min(len(games), 3))
        for to_void in (True, False):
            await store.write(results.set_void, some, to_void)
            await counting.catch_up(store)
        if self._readings() != before:
            self._machine.object(f"Recount: voiding and restoring {some} changed the tables")
        self._machine.figures["voids undone"] += len(some)

    def _readings(self):
        return {
            (name, *row[-2:], *row[skipped:-2])
            for name, skipped in (("standings", 1), ("news", 2))
            for row in self._db.execute(
                f"SELECT {name}.*, ladder, score_tables.contest_id FROM {name}"
                " JOIN score_tables ON score_tables.id = table_id WHERE state = 'live'"
            )
        }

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
