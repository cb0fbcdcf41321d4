"""One caller's visit, from the line being answered to its being let go."""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from door.call.switchboard import Switchboard
from door.call.timekeeper import Timekeeper
from door.errors import Refusal
from door.players import addresses, players
from door.players.players import Options, Player
from door.players.presence import CallRecord
from door.settings import Settings
from door.term.charsets import Charset
from door.term.display import Preference
from door.term.keys import Key
from door.term.line import Line
from door.term.terminal import Terminal

if TYPE_CHECKING:
    from door.players.accounts import Accounts
    from door.ui.trail import Trail

GOODBYE = "Thanks for playing Groan & Zilch."
GAME_IS_KEPT = "Your game is kept for your next call."
BROKEN = "Something went wrong, and the sysop's log has the details. Your game is kept."
FASTEST_STILL_BAUD = 9600
# Keys that came just ahead of a hang-up still count, for this long.
LAST_KEYS_SECONDS = 0.3

log = logging.getLogger(__name__)


class Call:
    player: Player  # From `sign_on` onwards.
    accounts: "Accounts | None" = None  # For a caller who came in with a handle.
    trail: "Trail | None" = None  # For one who will call back by themselves if they are cut off.
    is_own_turn = False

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
        self._is_visiting = False
        task = asyncio.current_task()
        assert task
        self._task = task
        self.over: asyncio.Future[None] = asyncio.Future()
        self.terminal = Terminal(line, switchboard.ticker.banner, self._on_line_end)
        self.timekeeper = Timekeeper(self, seconds_left)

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
        await self.terminal.close(farewell, is_news=bool(self._farewell))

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
        remembered = Preference(self.chosen_charset, player.options.plain or None, True)
        for_this_call = self.terminal.preference
        self.terminal.prefer(remembered if for_this_call == Preference() else for_this_call)

    async def set_options(self, options: Options) -> None:
        await self.store.write(players.set_options, self.player.id, options)
        self.player = self.player._replace(options=options)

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
            options = self.player.options
            charsets = {**options.charsets, self.line.kind: charset or "auto"}
            await self.set_options(options._replace(charsets=charsets))

    async def next_key(self) -> str:
        if self.terminal.keyboard.keys:
            await asyncio.sleep(0)  # Other callers go between the keys of one who types ahead.
        while (key := self.terminal.take_key()) is None:
            if self.terminal.has_ended:
                self.end()
            await self.terminal.keyboard.wait()
        if key == Key.INTERRUPT and self.line.obeys_interrupt:
            self.end()
            await self.terminal.keyboard.wait()
        if self.terminal.keyboard.last_key_time >= self._announcement_stays_until:
            self.announcement = ""
        return key

    async def pause(self, seconds: float) -> None:
        """Wait, unless or until a key is pressed. The key is left for `next_key`."""
        loop = asyncio.get_running_loop()
        until = loop.time() + seconds
        while not self.terminal.keyboard.keys and (left := until - loop.time()) > 0:
            await self.terminal.keyboard.wait(left)

    @property
    def is_slow(self) -> bool:
        return 0 < self.line.baud <= FASTEST_STILL_BAUD

    @property
    def is_animated(self) -> bool:
        return self.player.options.animation and not (
            self.is_slow or self.terminal.display.is_plain
        )

    @property
    def has_time_to_watch(self) -> bool:
        """Keys typed ahead cut an animation short."""
        return self.is_animated and not self.terminal.keyboard.keys

    def ring(self) -> None:
        if not self.is_signed_on or self.player.options.bell:
            self.terminal.ring()

    def announce(self, message: str, least_seconds: float = 0) -> None:
        """Put a message on whichever screen is showing, until a key after that long."""
        self.announcement = message
        self._announcement_stays_until = asyncio.get_running_loop().time() + least_seconds
        self.terminal.refresh()
        self.ring()

    async def _host(self, visit: Callable[["Call"], Awaitable[None]]) -> None:
        self._is_visiting = True
        try:
            if self._farewell is None:
                self.timekeeper.check()
                await self.terminal.identify()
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

    def _on_line_end(self, reason: str) -> None:
        if reason:
            self.end(reason)
        else:
            asyncio.get_running_loop().call_later(LAST_KEYS_SECONDS, self.end)
