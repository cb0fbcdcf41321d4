"""A call's three clocks: time to log in, time idle, and the time that a BBS has allowed."""

import asyncio
import math
from typing import TYPE_CHECKING

from door.text import counted

if TYPE_CHECKING:
    from door.call.call import Call

WARNING_MINUTES = (5, 2, 1)
IDLE_WARNING_SECONDS = 60
LONGEST_SHOWN_MINUTES = 999


class Timekeeper:
    def __init__(self, call: "Call", seconds_left: float | None) -> None:
        self._call = call
        self._loop = asyncio.get_running_loop()
        self._began = self._excused_at = self._loop.time()
        self._ends = math.inf if seconds_left is None else self._began + seconds_left
        self._timer: asyncio.TimerHandle | None = None
        self._warned_of_idling_since: float | None = None
        self.minutes_left: int | None = None  # None when too many to matter.

    def check(self) -> None:
        """Act on whatever is due, and come back when the next thing will be."""
        self.stop()
        now = self._loop.time()
        due = min(self._login(now), self._idle(now), self._allowance(now))
        self._timer = self._loop.call_at(max(due, now + 0.01), self.check)

    def excuse_idling(self) -> None:
        """The caller is waiting on others, which is not being idle."""
        self._excused_at = self._loop.time()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _login(self, now: float) -> float:
        due = self._began + self._call.settings.login_seconds
        if self._call.is_signed_on:
            return math.inf
        if now >= due:
            self._call.end("That took too long. Call again when you are ready to log in.")
        return due

    def _idle(self, now: float) -> float:
        since = max(self._call.terminal.keyboard.last_key_time, self._excused_at)
        limit = self._call.settings.idle_seconds
        notice = min(IDLE_WARNING_SECONDS, limit / 2)
        if now < since + limit - notice:
            return since + limit - notice
        if now >= since + limit:
            self._call.end(f"You were idle too long. {self._call.reassurance}")
        elif self._warned_of_idling_since != since:
            self._warned_of_idling_since = since
            seconds = counted(math.ceil(notice), "second")
            self._call.announce(f"Still there? Press a key within {seconds} to stay on.")
        return since + limit

    def _allowance(self, now: float) -> float:
        if now >= self._ends:
            self._call.end(f"Your time is up. {self._call.reassurance}")
            return math.inf
        if self._ends - now > LONGEST_SHOWN_MINUTES * 60:
            return self._ends - LONGEST_SHOWN_MINUTES * 60
        minutes = math.ceil((self._ends - now) / 60)
        if minutes != self.minutes_left:
            self.minutes_left = minutes
            if minutes in WARNING_MINUTES:
                self._call.announce(f"{counted(minutes, 'minute')} left. {self._call.reassurance}")
            self._call.terminal.refresh()
        return self._ends - (minutes - 1) * 60
