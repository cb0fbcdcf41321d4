"""Clicks to keys. A click counts only for something that was there to be seen, and still is."""

import time

from door.term import ansi
from door.term.canvas import Area, Target
from door.term.keys import Click

DOUBLE_CLICK_SECONDS = 0.3
DRUMMING_SECONDS = 1.5


class Tap(str):
    """A clicked key, as it waits among the typed ones."""

    click: Click
    screen_number: int


class Mouse:
    def __init__(self) -> None:
        self._targets: list[Target] = []
        self._screen_number = 0
        self._is_reporting = False
        self._last: tuple[Click, str, float] | None = None
        self._repeats = 0
        self._drumming: tuple[Target, float] | None = None  # On one target, click after click.

    def new_screen(self) -> None:
        self._screen_number += 1
        self._targets = []

    def aim_at(self, targets: list[Target], *, is_drawn: bool = True) -> bytes:
        """Returns the codes to send. Of a frame half sent, only what it kept can be clicked."""
        self._targets = (
            targets
            if is_drawn
            else [(area, key if (area, key) in self._targets else "") for area, key in targets]
        )
        was_reporting, self._is_reporting = self._is_reporting, bool(targets)
        if was_reporting == self._is_reporting:
            return b""
        return (ansi.MOUSE_ON if targets else ansi.MOUSE_OFF).encode()

    def tap(self, click: Click) -> Tap | None:
        key, now = self._key_at(click), time.monotonic()
        if self._drumming:
            (area, drummed), when = self._drumming
            is_going_on = _is_in(area, click) and now - when < DRUMMING_SECONDS
            self._drumming = ((area, drummed), now) if is_going_on else None
            if is_going_on and key != drummed:
                return None  # Meant for what was there before, however long they keep it up.
        if self._last:
            place, last_key, when = self._last
            if place == click and key != last_key and now - when < DOUBLE_CLICK_SECONDS:
                return None  # Aimed at what the first of the two has taken away.
        if not key:
            return None
        target, last = self._target_at(click), self._last
        is_repeat = target and last and last[1] == key and _is_in(target[0], last[0])
        self._repeats = self._repeats + 1 if is_repeat else 0
        if target and self._repeats >= 2:
            self._drumming = (target, now)
        self._last = (click, key, now)
        tap = Tap(key)
        tap.click, tap.screen_number = click, self._screen_number
        return tap

    def key_for(self, tap: Tap) -> str:
        """Nothing, if the keys ahead of it have changed what is in that place."""
        key = self._key_at(tap.click)
        return key if key == tap and tap.screen_number == self._screen_number else ""

    def _key_at(self, click: Click) -> str:
        target = self._target_at(click)
        return target[1] if target else ""

    def _target_at(self, click: Click) -> Target | None:
        return next((one for one in reversed(self._targets) if _is_in(one[0], click)), None)


def _is_in(area: Area, click: Click) -> bool:
    left, top, right, bottom = area
    return left <= click.x < right and top <= click.y < bottom
