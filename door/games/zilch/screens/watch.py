"""Following one table for one caller: its moves, its talk, its deadline, and their bell."""

import asyncio
import logging
import math
import time
from collections import deque
from contextlib import suppress

from door.call.call import Call
from door.errors import Refusal
from door.games.zilch.rules.table import Deed, Happening, Phase
from door.games.zilch.screens import words
from door.games.zilch.screens.scene import Scene
from door.scores import seasons, standings
from door.scores.standings import Ladder, ScoreTable
from door.store.transaction import Broadcast
from door.store.zilch import tables
from door.store.zilch.tables import Snapshot
from door.term.cells import Text
from door.text import clip
from door.ui.kit.theme import amber, label

SIGNALS = ("one ring", "two rings", "silent banner", "none")
SECOND_RING_SECONDS = 0.35
TUMBLE_FRAMES = 2
TUMBLE_FRAME_SECONDS = 0.08
RETRY_SECONDS = 1.0
SPEAKER_COLUMNS = 16
_BANNER = "* * *   It is your turn   * * *"
_THROWS = (Deed.ROLLED, Deed.HOT_DICE, Deed.ZILCHED, Deed.RESET)

log = logging.getLogger(__name__)


class Watch:
    def __init__(self, call: Call, snapshot: Snapshot) -> None:
        self._call = call
        self._loop = asyncio.get_running_loop()
        self.snapshot = snapshot
        self.speakers: dict[int, str] = {}
        self._happenings: deque[Happening] = deque(snapshot.table.happenings[-2:], maxlen=12)
        self._talk: deque[tuple[int, int, Text]] = deque(maxlen=6)
        self._tumble = 0
        self._record: Text = ()
        self._signalled_turn = 0
        self._attended_at = -math.inf
        self._timer = self._loop.call_soon(self._tick)
        call.store.subscribe(tables.topic(snapshot.id), self._on_move)
        call.store.subscribe(tables.talk_topic(snapshot.id), self._on_talk)

    def stop(self) -> None:
        self._timer.cancel()
        self._call.store.unsubscribe(tables.topic(self.snapshot.id), self._on_move)
        self._call.store.unsubscribe(tables.talk_topic(self.snapshot.id), self._on_talk)

    @property
    def place(self) -> int | None:
        return self.snapshot.table.place_of(self._call.player.id)

    def scene(self) -> Scene:
        call, snapshot = self._call, self.snapshot
        muted = call.player.options.muted
        return Scene(
            call.switchboard.gallery,
            snapshot.table,
            snapshot.number,
            self.place,
            self._happenings,
            [(serial, line) for serial, speaker, line in self._talk if speaker not in muted],
            self._seconds_left(),
            steam=int(time.monotonic()) if call.is_animated else 0,
            tumble=self._tumble,
            record=self._record,
        )

    def take(self, snapshot: Snapshot) -> None:
        if snapshot.version <= self.snapshot.version:
            return
        before, place = self.snapshot.table, self.place
        timeouts = 0 if place is None else before[place].timeouts
        self.snapshot, self._attended_at = snapshot, -math.inf
        if before.is_under_way and not snapshot.table.is_under_way and self.place is not None:
            self._looking_up = asyncio.create_task(self._look_up_record())
            if place in snapshot.table.winners:
                log.info("%r won at Zilch", self._call.player.name)
        known = self._happenings[-1].serial if self._happenings else 0
        news = [happening for happening in snapshot.table.happenings if happening.serial > known]
        self._happenings.extend(news)
        if self.place is not None and snapshot.table[self.place].timeouts > timeouts:
            self._call.announce("You ran out of time. Twice in a row, and you are stood up.")
        is_throw = any(happening.deed in _THROWS for happening in news)
        has_time = self._call.has_time_to_watch
        self._tumble = TUMBLE_FRAMES + 1 if is_throw and has_time else 0
        self._tick()

    async def _look_up_record(self) -> None:
        ladder = Ladder.ZILCH if self.snapshot.table.is_rated else Ladder.ZILCH_SOLO
        player_id = self._call.player.id
        with suppress(Refusal):
            standing = await self._call.store.read(
                lambda tx: standings.of_player(
                    tx, ScoreTable(ladder, seasons.latest(tx)), player_id
                )
            )
            self._record = words.record(ladder, standing) if standing else ()
            self._call.terminal.refresh()

    def _seconds_left(self) -> int | None:
        table, due = self.snapshot.table, self.snapshot.due
        is_awaited = table.phase is Phase.PAUSED or (
            table.is_under_way and table[table.current].player
        )
        return max(0, math.ceil(due - time.monotonic())) if is_awaited and due else None

    def _tick(self) -> None:
        self._timer.cancel()
        self._tumble = max(0, self._tumble - 1)
        self._signal_turn()
        if self.place is not None and not self.snapshot.table[self.place].is_standing:
            self._call.timekeeper.excuse_idling()  # The turn clock deals with absentees.
        self._call.terminal.refresh()
        now, due = time.monotonic(), self.snapshot.due
        if due is None or not self.snapshot.table.is_under_way:
            self._tumble = 0
            return
        if due <= now and now - self._attended_at >= RETRY_SECONDS:
            self._attended_at = now
            self._call.store.post(tables.attend, self.snapshot.id)
        wait = (due - now) % 1 + 0.001 if due > now else RETRY_SECONDS
        self._timer = self._loop.call_later(
            TUMBLE_FRAME_SECONDS if self._tumble else wait, self._tick
        )

    def _signal_turn(self) -> None:
        call, table = self._call, self.snapshot.table
        is_mine = table.phase is Phase.PLAYING and table.current == self.place
        if is_mine and self._signalled_turn != table.turns:
            self._signalled_turn = table.turns
            signal = call.player.options.signal
            if signal in ("one ring", "two rings"):
                call.ring()
            if signal == "two rings":
                self._loop.call_later(SECOND_RING_SECONDS, call.ring)
            if signal == "silent banner":
                call.announcement = _BANNER
        elif not is_mine and call.announcement == _BANNER:
            call.announcement = ""

    def _on_move(self, event: Broadcast) -> None:
        self.take(tables.from_event(event))

    def _on_talk(self, event: Broadcast) -> None:
        speaker, name, said = event.details()
        self.speakers[speaker] = words.short(name)
        if speaker not in self._call.player.options.muted:
            line = amber(f"{clip(name, SPEAKER_COLUMNS)}: ") + label(said)
            self._talk.append((event.id, speaker, line))
            self._call.terminal.refresh()
