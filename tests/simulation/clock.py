"""Simulated time: an event loop that never waits, and the two clocks that a machine has."""

import asyncio
import selectors


class _NeverWaits(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "Everybody is waiting for something that will never happen"
        self.now += timeout
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    """With nothing left to run, it leaps to its next timer."""

    def __init__(self):
        self._leaper = _NeverWaits()
        super().__init__(self._leaper)

    def time(self):
        return self._leaper.now

    def run_in_executor(self, executor, work, *args):
        """A thread would finish in its own time."""
        done = self.create_future()
        done.set_result(work(*args))
        return done


class Clocks:
    """`elapsed` is the truth, for auditors. The game sees only the other two."""

    def __init__(self, loop, calendar):
        self.elapsed = loop.time
        self.calendar_set_at = 0.0
        self.muddled_until = 0.0  # The latest date that has been seen, and then turned back from.
        self._calendar_at_zero, self._monotonic_at_zero = calendar, 0.0

    def calendar(self):
        return self._calendar_at_zero + self.elapsed()

    def monotonic(self):
        return self._monotonic_at_zero + self.elapsed()

    def set_calendar(self, moment):
        if moment < self.calendar():
            self.muddled_until = max(self.muddled_until, self.calendar() + 86_400)
        self.calendar_set_at = self.elapsed()
        self._calendar_at_zero = moment - self.elapsed()

    def set_monotonic(self, seconds):
        self._monotonic_at_zero = seconds - self.elapsed()
