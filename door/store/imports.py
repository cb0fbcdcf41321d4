"""Keeping imports out of write transactions, where every other process would wait for them.

A door imports a module only when it needs it, which may be in the middle of a command. The import
is stopped there, the transaction is undone, and it is run again once the module is loaded.
"""

import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from door.rules.dice import Dice, Faces


class ImportWanted(BaseException):
    """No command may catch it by mistake."""


class _Guard(threading.local):
    is_on = False

    def find_spec(self, name: str, *_: object) -> None:
        if self.is_on and name not in _tried:
            raise ImportWanted(name)


_guard = _Guard()
_tried: set[str] = set()
sys.meta_path.insert(0, _guard)


@contextmanager
def held_back() -> Iterator[None]:
    _guard.is_on = True
    try:
        yield
    finally:
        _guard.is_on = False


def load(wanted: ImportWanted) -> None:
    _tried.add(name := str(wanted))
    with suppress(Exception):  # The command meets the same error, and fails alone.
        __import__(name)


class SameDice:
    """Gives a transaction that is run again the dice that it had.

    Only a game's last roll may need an import. Rolled afresh, that one would have a second chance.
    """

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._rolled: list[tuple[int, Faces]] = []
        self._owed: deque[tuple[int, Faces]] = deque()

    def __call__(self, count: int, sides: int) -> Faces:
        is_owed = self._owed and (self._owed[0][0], len(self._owed[0][1])) == (sides, count)
        faces = self._owed.popleft()[1] if is_owed else self._dice(count, sides)
        self._rolled.append((sides, faces))
        return faces

    def rewind(self) -> None:
        self._owed, self._rolled = deque([*self._rolled, *self._owed]), []
