"""Things that a terminal will do shortly, each pending once at most."""

import asyncio
from collections.abc import Callable

Action = Callable[[], None]


class Timers:
    def __init__(self) -> None:
        self._pending: dict[Action, asyncio.TimerHandle] = {}

    def __contains__(self, action: Action) -> bool:
        return action in self._pending

    def later(self, seconds: float, action: Action) -> None:
        """An action that is pending already keeps its earlier time."""
        if action not in self._pending:
            loop = asyncio.get_running_loop()
            self._pending[action] = loop.call_later(seconds, self._act, action)

    def cancel(self, action: Action) -> None:
        if timer := self._pending.pop(action, None):
            timer.cancel()

    def cancel_all(self) -> None:
        for action in list(self._pending):
            self.cancel(action)

    def _act(self, action: Action) -> None:
        del self._pending[action]
        action()
