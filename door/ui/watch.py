"""Following one match for one caller: its moves, its talk, its deadline, and their bell.

Each new version of the match comes to `take`, from a broadcast or from the caller's own move.
`_tick` then does all that follows from it, and sets a timer for the next second of the clock.
"""

import asyncio
import logging
import math
import sys
import time
from collections import deque
from contextlib import suppress

from door.aside import aside
from door.call.call import GAME_IS_KEPT, Call
from door.core.absence import AbsenceEvent
from door.core.game import Chances, Event
from door.errors import Refusal
from door.matches import access, deadlines, storage, talk, topics
from door.matches.match import Match, Phase, Report
from door.matches.talk import Remark
from door.scores import results
from door.scores.results import Placing
from door.store.store import MISSED_TOPIC
from door.store.transaction import Broadcast
from door.term.cells import Text
from door.ui import match_words

SIGNALS = ("one ring", "two rings", "silent banner", "none")
SECOND_RING_SECONDS = 0.35
TUMBLE_FRAMES = 2
TUMBLE_FRAME_SECONDS = 0.08
RETRY_SECONDS = 1.0
SEAT_IS_KEPT = "Call back soon: a table with nobody at it waits five minutes."
_BANNER = "* * *   It is your turn   * * *"

log = logging.getLogger(__name__)


class Watch:
    def __init__(self, call: Call, match: Match) -> None:
        self._call = call
        self._loop = asyncio.get_running_loop()
        self.match = match = access.as_seen_by(match, call.player.id)
        self.reports: deque[Report] = deque(match.recent[-2:], maxlen=12)
        self.tumble = 0  # Frames left before the dice land.
        self.placing: Placing | None = None
        self.rating_changes: dict[int, int] | None = None  # None until both have been looked up.
        self.chances: Chances | None = None  # Only for a caller who is not playing.
        self._looking_up: asyncio.Task[None] | None = None
        self._weighing: asyncio.Task[None] | None = None
        self._weighed: object = None  # The state whose chances were last asked for.
        self._listening: asyncio.Task[None] | None = None
        self._enforcing: asyncio.Task[None] | None = None
        self._has_news = False
        self._talk: dict[int, Remark] = {}
        self._blocked: set[int] = set()
        self._signalled_turn: int | None = None
        self._enforced_at = -math.inf
        self._timer = self._loop.call_soon(self._tick)
        self._subscriptions = {
            topics.match_topic(match.id): self._on_move,
            topics.talk_topic(talk.room_of(match)): self._on_news,
            MISSED_TOPIC: self._on_news,
        }
        for topic, subscriber in self._subscriptions.items():
            call.store.subscribe(topic, subscriber)

    def stop(self) -> None:
        self._call.is_own_turn = False
        self._timer.cancel()
        for task in filter(
            None, (self._looking_up, self._weighing, self._listening, self._enforcing)
        ):
            task.cancel()
        for topic, subscriber in self._subscriptions.items():
            self._call.store.unsubscribe(topic, subscriber)

    @property
    def place(self) -> int | None:
        """None for a caller who is only watching."""
        player_id = self._call.player.id
        return self.match.place_of(player_id) if self.match.is_playing(player_id) else None

    @property
    def speakers(self) -> dict[int, str]:
        return {remark.player_id: match_words.short(remark.name) for remark in self._talk.values()}

    async def catch_up(self) -> None:
        """Fetch whatever happened before the watch began."""
        if self.match.phase is Phase.OVER and self.match.seats:  # Back to it, after a cut.
            await self._look_up_ratings()
        await self._fetch()

    async def _fetch(self) -> None:
        match, remarks, self._blocked = await self._call.store.read(
            talk.at_table, self.match.id, self._call.player.id
        )
        self._talk = {one.serial: one for one in remarks}
        self.take(match or self._gone())
        self._call.terminal.refresh()

    def talk(self) -> list[tuple[int, Text]]:
        unheard = {*self._call.player.options.muted, *self._blocked}
        return [
            (serial, match_words.remark(name, words))
            for serial, speaker, name, words in self._talk.values()
            if speaker not in unheard and self.match.seats
        ]

    def steam(self) -> int:
        return int(time.monotonic()) if self._call.is_animated else 0

    def seconds_left(self) -> int | None:
        decision, deadline = self.match.decision, self.match.deadline
        if not (decision and deadline):
            return None
        if self.match.seats[decision.place].computer and not decision.is_paused:
            return None
        return max(0, math.ceil(deadline.seconds_left(time.time(), time.monotonic())))

    def take(self, match: Match) -> None:
        if match.version <= self.match.version:
            return
        match = access.as_seen_by(match, self._call.player.id)
        before, self.match, self._enforced_at = self.match, match, -math.inf
        if before.phase is Phase.PLAYING and match.phase is Phase.OVER and match.seats:
            self._looking_up = asyncio.create_task(self._look_up_ratings())
            if self.place is not None and match.seats[self.place].has_won:
                log.info("%r won at %s", self._call.player.name, match.game.title)
        if not match.seats:  # It is void or damaged, and there is nobody for a report to name.
            self.reports.clear()
        known = self.reports[-1].serial if self.reports else 0
        news = [report for report in match.recent if report.serial > known]
        self.reports.extend(news)
        if Event(AbsenceEvent.TIMED_OUT, -1 if self.place is None else self.place) in (
            one.event for one in news
        ):
            self._call.announce("You ran out of time. Twice in a row, and you are stood up.")
        is_throw = any(report.event.dice for report in news)
        self.tumble = TUMBLE_FRAMES + 1 if is_throw and self._call.has_time_to_watch else 0
        self._tick()

    def _gone(self) -> Match:
        """With no seats, and a version that nothing can follow."""
        old = self.match
        return Match(old.id, old.game, old.options, old.pace, {}, Phase.OVER, version=sys.maxsize)

    async def _look_up_ratings(self) -> None:
        call = self._call
        with suppress(Refusal):
            if self.place is not None:
                self.placing = await call.store.read(results.placing, self.match.id, call.player.id)
            self.rating_changes = await call.store.read(results.rating_changes, self.match.id)
            call.terminal.refresh()

    def _weigh_up(self) -> None:
        """Find the chances, for one who is watching. A player is not shown them."""
        match = self.match
        if match.decision is None:
            self.chances = None
        elif self.place is None and match.state != self._weighed and not self._weighing:
            self._weighed = match.state
            self._weighing = asyncio.create_task(self._find_chances(match))

    async def _find_chances(self, match: Match) -> None:
        chances = await aside(match.game.rules.chances, match.state)
        self._weighing = None
        if self.place is None:
            self.chances = chances
            self._call.terminal.refresh()
        self._weigh_up()

    def _tick(self) -> None:
        call, match = self._call, self.match
        self._timer.cancel()
        self.tumble = max(0, self.tumble - 1) if match.decision else 0
        self._signal_turn()
        self._weigh_up()
        has_clock = match.has_clock and match.table and match.decision
        is_on_the_clock = has_clock and self.place is not None
        call.reassurance = SEAT_IS_KEPT if is_on_the_clock else GAME_IS_KEPT
        if self._is_waiting_on_the_game():
            call.timekeeper.excuse_idling()
        call.terminal.refresh()
        if match.deadline is None and not self.tumble:
            return
        wait = self._enforce_deadline()
        self._timer = self._loop.call_later(
            TUMBLE_FRAME_SECONDS if self.tumble else wait, self._tick
        )

    def _is_waiting_on_the_game(self) -> bool:
        """While a clock is running, it deals with absentees, and sitting still is not idling."""
        match = self.match
        if (
            self.place is None
            or not (match.deadline and match.decision)
            or not match.pace.has_table
        ):
            return False
        return not match.register[self.place].is_standing

    def _enforce_deadline(self) -> float:
        """Returns how long until the clock next needs a look."""
        now, deadline = time.monotonic(), self.match.deadline
        left = deadline.seconds_left(time.time(), now) if deadline else RETRY_SECONDS
        if left > 0:
            shown_in = 60 if left > 3600 else 1  # Minutes, or seconds.
            return left % shown_in + 0.001
        if self._enforcing and not self._enforcing.done():
            return TUMBLE_FRAME_SECONDS
        if now - self._enforced_at >= RETRY_SECONDS:
            self._enforced_at = now
            self._enforcing = asyncio.create_task(
                deadlines.keep_time(self._call.store, self.match.id)
            )
        return RETRY_SECONDS

    def _signal_turn(self) -> None:
        call, decision = self._call, self.match.decision
        call.is_own_turn = bool(
            decision and not decision.is_paused and decision.place == self.place
        )
        if not (decision and call.is_own_turn):
            if call.announcement == _BANNER:
                call.announcement = ""
        elif self._signalled_turn != decision.turn:
            self._signalled_turn = decision.turn
            signal = call.player.options.signal
            if signal in ("one ring", "two rings"):
                call.ring()
            if signal == "two rings":
                self._loop.call_later(SECOND_RING_SECONDS, call.ring)
            if signal == "silent banner":
                call.announcement = _BANNER

    def _on_move(self, broadcast: Broadcast) -> None:
        if match := storage.patched(self.match, broadcast):
            self.take(match)
        elif storage.version_in(broadcast) > self.match.version:
            self._on_news(broadcast)

    def _on_news(self, broadcast: Broadcast) -> None:
        """A remark is read from the store, which knows whom it may reach."""
        self._has_news = True
        if self._listening is None or self._listening.done():
            self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while self._has_news:
            self._has_news = False
            with suppress(Refusal):
                await self._fetch()
