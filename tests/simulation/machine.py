"""The box that the board runs on: its servers, its doors, its clocks and its one file."""

import asyncio
import importlib
import logging
import pkgutil
import random
import sqlite3
import sys
import traceback
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from functools import cache
from itertools import count
from unittest.mock import patch
from zoneinfo import ZoneInfo

from door import matches, scores
from door.call.switchboard import Switchboard
from door.games import GAMES
from door.scores.opening import open_store
from door.settings import Settings
from tests.simulation import process
from tests.simulation.clock import Clocks
from tests.simulation.process import Process

ZONE = ZoneInfo("America/St_Johns")  # Half an hour out, and with summer time.
FIRST_DAY = datetime(2031, 2, 20, tzinfo=ZONE)
CLOCK_SECONDS, POST_DAYS = 15, 2
SETTINGS = Settings(
    time_zone=ZONE.key,
    of_games={
        "groan_turns": 4,
        "zilch_target": 1500,
        "zilch_clock_seconds": CLOCK_SECONDS,
        "zilch_post_days": POST_DAYS,
    },
)
THREE_JACKPOTS = 0.01  # Five times the fair chance.


# A command that has to import is run again, so a first run would differ from a later one.
for package in (matches, scores):
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
for game in GAMES.values():
    assert game.rules


class Machine:
    def __init__(self, directory, seed):
        self.directory, self.path, self.seed = directory, directory / "dicedoor.db", seed
        self.chance = random.Random(seed)
        self.clocks = Clocks(asyncio.get_running_loop(), FIRST_DAY.timestamp())
        self.processes = {}  # The living, by number.
        self.switchboards = {}  # By process, once it is ready for calls.
        self.is_disk_full = False
        self.after_commit = []  # Auditors who look each time.
        self.story, self.problems, self.figures = [], [], Counter()
        self._numbers = count(1)

    def tell(self, what):
        now = datetime.fromtimestamp(self.clocks.calendar(), ZONE)
        self.story.append(f"{now:%Y-%m-%d %H:%M:%S.%f} {what}")

    def object(self, problem):
        if problem not in self.problems:
            self.tell(problem)
            self.problems.append(problem)

    def connect(self):
        """For those who are no process of the game's."""
        return closing(sqlite3.connect(self.path, timeout=0, isolation_level=None))

    def start(self, work):
        """A new process, which opens the store and does that with it. Returns it and its task."""

        async def live():
            async with open_store(self.directory, SETTINGS, GAMES, self._dice) as store:
                return await work(store)

        newcomer = Process(self, next(self._numbers))
        self.processes[newcomer.number] = newcomer
        task = newcomer.spawn(live())
        task.add_done_callback(lambda task: self._note_exit(newcomer, task))
        return newcomer, task

    async def run(self, work):
        _, life = self.start(work)
        return await life

    def start_for_calls(self, work):
        """A new process, which does that with its switchboard."""

        async def answer(store):
            async with Switchboard.open(store) as switchboard:
                self.switchboards[process.current.get()] = switchboard
                try:
                    await work(switchboard)
                finally:
                    self.switchboards.pop(process.current.get(), None)

        return self.start(answer)

    def note_death(self, victim, when):
        self.tell(f"Process {victim.number} is killed {when}")
        self.figures.update(["crashes", f"crashes {when}"])
        self.processes.pop(victim.number, None)
        self.switchboards.pop(victim, None)

    @contextmanager
    def in_place_of_the_real_one(self):
        stand_ins = {
            "time.time": self.clocks.calendar,
            "time.monotonic": self.clocks.monotonic,
            "time.sleep": lambda seconds: None,
            "os.urandom": self._urandom(),
            "os.getpid": lambda: getattr(process.current.get(), "number", 0),
            "door.store.database.Connection": process.Connection,
            "door.store.store.Doorbell": process.Doorbell,
            # The coach decides nothing, and would take a quarter of the time.
            "door.rules.zilch.game.Zilch.chances": lambda *_: None,
            "door.matches.replay.review": lambda *_: None,
        }
        loop, log = asyncio.get_running_loop(), logging.getLogger("door")
        loop.set_task_factory(_task_of_the_current_process)
        loop.set_exception_handler(lambda _, said: self._note_error(said.get("exception")))
        with ExitStack() as stack:
            for name, stand_in in stand_ins.items():
                stack.enter_context(patch(name, stand_in))
            handler = logging.Handler()
            handler.emit = lambda record: record.exc_info and self._note_error(record.exc_info[1])
            stack.enter_context(patch.multiple(log, handlers=[handler], propagate=False))
            yield

    def _dice(self, count, sides):
        if (count, sides) == (3, 8) and self.chance.random() < THREE_JACKPOTS:
            return 8, 8, 8
        return tuple(self.chance.randint(1, sides) for _ in range(count))

    def _urandom(self):
        """A stream for each module that asks, as some libraries ask once, on being imported."""
        stream = cache(lambda module: random.Random(f"{self.seed} {module}"))
        return lambda size: stream(sys._getframe(1).f_globals["__name__"]).randbytes(size)

    def _note_exit(self, leaver, task):
        self.processes.pop(leaver.number, None)
        if not task.cancelled() and task.exception():
            self._note_error(task.exception())

    def _note_error(self, error):
        if error and not isinstance(error, process.Dead):
            self.object(f"Errors: {''.join(traceback.format_exception(error))}")


def _task_of_the_current_process(loop, coroutine, **options):
    task = asyncio.Task(coroutine, loop=loop, **options)
    if owner := process.current.get():
        owner.tasks[task] = None
        task.add_done_callback(owner.tasks.pop)
    return task
