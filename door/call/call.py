"""One caller's time on a line, from its being answered to its being let go."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from door.call.switchboard import Switchboard
from door.errors import Refusal
from door.players import addresses, players
from door.players.players import Player
from door.players.presence import CallRecord
from door.settings import Settings
from door.term.charsets import Charset
from door.term.display import Preference
from door.term.keys import Key
from door.term.line import Line
from door.term.terminal import Terminal
from door.text import counted
from door.view.frame import Typed
from door.view.terminal import TerminalViewer
from door.view.viewer import Viewer

if TYPE_CHECKING:
    from door.players.accounts import Accounts
GOODBYE = "Thanks for playing Groan & Zilch."
GAME_IS_KEPT = "Your game is kept for your next call."
BROKEN = "Something went wrong, and the sysop's log has the details. Your game is kept."
# Keys that came just ahead of a hang-up still count, for this long.
LAST_KEYS_SECONDS = 0.3

log = logging.getLogger(__name__)


class Call:
    player: Player  # From `sign_on` onwards.
    accounts: "Accounts | None" = None  # For a caller who came in with a handle.
    session_id: int | None = None  # A browser's.

    def __init__(self, switchboard: Switchboard, line: Line, seconds_left: float | None = None):
        self.id = os.urandom(8).hex()
        self.switchboard = switchboard
        self.store = switchboard.store
        self.line = line
        self.is_signed_on = False
        self.is_sysop = False
        self.reassurance = GAME_IS_KEPT  # For when the call has to end.
        self.announcement = ""
        self._announcement_stays_until = 0.0
        self._farewell: str | None = None
        self._is_visiting = self._may_stop_waiting = False
        task = asyncio.current_task()
        assert task
        self._task = task
        self.over: asyncio.Future[None] = asyncio.Future()
        self.viewer = self.make_viewer()
        self.timekeeper = Timekeeper(self, seconds_left)

    def make_viewer(self) -> Viewer:
        board = self.switchboard
        return TerminalViewer(self.line, board.gallery, board.ticker.latest, self.on_line_end)

    @property
    def terminal(self) -> Terminal | None:
        """For the options that only a terminal has."""
        return self.viewer.terminal if isinstance(self.viewer, TerminalViewer) else None

    @property
    def settings(self) -> Settings:
        return self.store.settings

    async def run(self, visit: Callable[["Call"], Awaitable[None]]) -> None:
        self.switchboard.connect(self)
        try:
            await self._host(visit)
        finally:
            self.timekeeper.stop()
            del self.timekeeper  # It refers back to this call.
            self.switchboard.lease.sign_off(self.id)
            farewell = self._farewell or GOODBYE
            if self.is_signed_on:
                log.info("%r left: %s", self.player.name, self._farewell or "hung up or quit")
            try:
                await self.let_go(farewell)
            finally:
                del self.switchboard.calls[self.id]
                self.over.set_result(None)

    async def let_go(self, farewell: str) -> None:
        await self.viewer.close(farewell, is_news=bool(self._farewell))

    def end(self, farewell: str = "") -> None:
        if self._farewell is None:
            self._farewell = farewell
            if self._is_visiting:
                self._task.cancel()

    async def sign_on(self, player: Player) -> None:
        line = self.line
        record = CallRecord(self.id, player.id, line.kind, "At the menu", time.time(), line.address)
        await self.switchboard.lease.sign_on(record)
        self.player, self.is_signed_on = player, True
        self.is_sysop |= player.is_sysop
        if self.accounts and line.address:
            self.store.post(addresses.note, player.id, line.address)
        log.info("%r called by %s %s", player.name, line.kind, line.address or line.node)
        self.timekeeper.check()
        self.viewer.wants_animation = player.options.animation
        if (terminal := self.terminal) is None:
            return
        if terminal.preference == Preference():
            terminal.prefer(Preference(self.chosen_charset, player.options.plain or None, True))
        else:  # They chose it at the title screen.
            terminal.prefer(terminal.preference)
            self._remember_plain_mode(terminal)

    async def set_options(self, **changes: Any) -> None:
        options = self.player.options._replace(**changes)
        await self.store.write(players.set_options, self.player.id, options)
        self._take_options(changes)

    def note_options(self, **changes: Any) -> None:
        """For those that are not worth waiting for."""
        self._take_options(changes)
        self.store.post(players.set_options, self.player.id, self.player.options)

    def _take_options(self, changes: dict[str, Any]) -> None:
        self.player = self.player._replace(options=self.player.options._replace(**changes))
        self.viewer.wants_animation = self.player.options.animation

    async def remember_display(self) -> None:
        """After a switch. A character set is kept only when it is confirmed, in Options."""
        if self.is_signed_on and self.terminal:
            self._remember_plain_mode(self.terminal)
            await self.choose_charset(None)

    def _remember_plain_mode(self, terminal: Terminal) -> None:
        if (is_plain := bool(terminal.preference.is_plain)) != self.player.options.plain:
            self.note_options(plain=is_plain)

    @property
    def chosen_charset(self) -> Charset | None:
        """For this way in. The next may be another terminal, or a BBS that converts."""
        options = self.player.options
        # Release 1.0 kept one for all ways in. It is believed where nothing else is known.
        general = options.charset if self.line.charset is None else "auto"
        name = options.charsets.get(self.line.kind, general)
        return None if name == "auto" else Charset(name)

    async def choose_charset(self, charset: Charset | None) -> None:
        if charset != self.chosen_charset:
            charsets = {**self.player.options.charsets, self.line.kind: charset or "auto"}
            await self.set_options(charsets=charsets)

    async def next_key(self) -> str:
        viewer = self.viewer
        if viewer.keys:
            await self.switchboard.wait_for_turn_to_type_ahead()
        self._may_stop_waiting = False
        while (key := viewer.take_key()) is None:
            if self._may_stop_waiting:
                return ""
            if viewer.has_ended:
                self.end()
            await viewer.wait()
        if key == Key.INTERRUPT and self.line.obeys_interrupt and not isinstance(key, Typed):
            self.end()
            await viewer.wait()
        if viewer.last_key_time >= self._announcement_stays_until:
            self.announcement = ""
        return key

    def stop_waiting(self) -> None:
        """For a screen that is done with, though no key has been pressed."""
        self._may_stop_waiting = True
        self.viewer.wake()

    def ring(self) -> None:
        if not self.is_signed_on or self.player.options.bell:
            self.viewer.ring()

    def announce(self, message: str, least_seconds: float = 0) -> None:
        """Put a message on whichever screen is showing, until a key after that long."""
        self.announcement = message
        self._announcement_stays_until = asyncio.get_running_loop().time() + least_seconds
        self.viewer.refresh()
        self.ring()

    async def _host(self, visit: Callable[["Call"], Awaitable[None]]) -> None:
        self._is_visiting = True
        try:
            if self._farewell is None:
                self.timekeeper.check()
                await self.viewer.open()
                await visit(self)
        except asyncio.CancelledError:
            if self._farewell is None or self._task.uncancel():
                raise
        except Refusal as refusal:
            self._farewell = str(refusal)
        except Exception:
            log.exception("A call failed")
            self._farewell = BROKEN
        finally:
            self._is_visiting = False

    def on_line_end(self, reason: str) -> None:
        if reason:
            self.end(reason)
        else:
            asyncio.get_running_loop().call_later(LAST_KEYS_SECONDS, self.end)


WARNING_MINUTES = (5, 2, 1)
IDLE_WARNING_SECONDS = 60
LONGEST_SHOWN_MINUTES = 999


class Timekeeper:
    """A call's three clocks: time to log in, time idle, and the time that a BBS has allowed."""

    def __init__(self, call: Call, seconds_left: float | None) -> None:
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
        since = max(self._call.viewer.last_key_time, self._excused_at)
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
            self._call.viewer.refresh()
        return self._ends - (minutes - 1) * 60
