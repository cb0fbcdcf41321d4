"""Stopping at once when told to.

Any process may die at any moment, and SQLite undoes a transaction that was left open. So long work
need not look out for a signal: the process takes away what it has half made, and exits. That needs
only a main thread that is not inside one long call, so SQL is run on another.

A command with callers on takes the signals over, with `event_loop.on_stop_signal`.
"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

_SIGNALS = [
    one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]

_tidying: list[Callable[[], object]] = []
_holds: list[object] = []
_heard: list[int] = []


@contextmanager
def at_once() -> Iterator[None]:
    """The exit status is 128 plus the signal's number, as a shell would give."""
    with ExitStack() as restoring:
        for number in _SIGNALS:
            if (
                signal.getsignal(number) != signal.SIG_IGN
            ):  # An ignored one, as under nohup, stays so.
                restoring.callback(signal.signal, number, signal.signal(number, _hear))
        yield


@contextmanager
def if_stopped(tidy_up: Callable[[], object]) -> Iterator[None]:
    """Call `tidy_up` if a signal stops the process inside this block, as no `finally` runs then."""
    _tidying.append(tidy_up)
    try:
        yield
    finally:
        _tidying.remove(tidy_up)


@contextmanager
def held_off() -> Iterator[None]:
    """For a few quick steps that belong together. A stop comes after the last of them."""
    _holds.append(None)
    try:
        yield
    finally:
        _holds.pop()
        _exit_if_due()


def _hear(number: int, _frame: object) -> None:
    _heard.append(number)
    _exit_if_due()


def _exit_if_due() -> None:
    if _heard and not _holds:
        for tidy_up in _tidying[::-1]:
            with suppress(OSError):
                tidy_up()
        os._exit(128 + _heard[0])
