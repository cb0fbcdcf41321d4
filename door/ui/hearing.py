"""The sysop's screens for reading talk, and players' reports of it."""

import logging
import time
from collections.abc import Hashable
from itertools import groupby

from door.matches.talk import DAYS_KEPT
from door.scores import seasons
from door.ui import times
from door.ui.banning import ask_and_ban
from door.ui.kit.hints import Hint, Hints
from door.ui.kit.layout import BLANK_ROW, GAP, MARGIN, Gap, Limited, Part, Stack
from door.ui.kit.parts import Heading, Quoted, Spoken, Words, ruled
from door.ui.kit.theme import label, strong
from door.ui.match_words import remark
from door.ui.paged import Chapter, Document, Paged
from door.upkeep import bans, hearing

REMARKS_SHOWN = 200
WIDEST = 71

log = logging.getLogger(__name__)


class TalkLog(Document):
    """The latest conversation first, and each in the order that it was said."""

    async def enter(self) -> None:
        self._said = await self.store.read(hearing.recent_talk, REMARKS_SHOWN)

    def chapters(self) -> list[Chapter]:
        talks = [
            self._conversation([*run][::-1]) for _, run in groupby(self._said, lambda s: s.room)
        ]
        if not talks:
            return [Chapter("Talk", [Words(label(f"Nothing said in the last {DAYS_KEPT} days."))])]
        if self.call.terminal.display.is_plain:
            return [Chapter("Talk", parts) for parts in talks]
        return [Chapter("Talk", [part for parts in talks for part in parts], is_flush=True)]

    def _conversation(self, said: list[hearing.Overheard]) -> list[Part]:
        began = seasons.minute_of(said[0].said_at, seasons.zone_of(self.call.settings))
        rule = Spoken(Words(ruled(began, min(WIDEST, self.columns - 2))), f"{began}:")
        first, *rest = (Quoted(remark(one.name, one.words)) for one in said)
        return [Stack(rule, first, is_flush=True), *rest, BLANK_ROW]


class Reports(Paged):
    """One to a page, the oldest first."""

    async def enter(self) -> None:
        self._waiting = await self.store.read(hearing.complaints)
        self.page = min(self.page, self.pages - 1)

    @property
    def pages(self) -> int:
        return max(1, len(self._waiting))

    def own_hints(self) -> Hints:
        ban = Hint("B", "Ban", "Ban the speaker, and close the report")
        return (ban, Hint("C", "Close", "Close the report")) if self._waiting else ()

    async def press(self, key: str) -> None:
        if not (self._waiting and key in ("B", "C")):
            return await super().press(key)
        complaint = self._waiting[self.page]
        if key == "B":
            speaker = await self.store.read(bans.with_addresses, complaint.speaker_id)
            is_settled = await ask_and_ban(self, speaker)
        else:
            is_settled = await self.confirm("Close this report?")
        if is_settled:
            try:
                await self.store.write(hearing.close, complaint.id)
                self.notice = f"{self.notice} The report is closed.".lstrip()
                log.info("%r closed report %d", self.call.player.name, complaint.id)
            finally:  # Another sysop may have closed it first.
                await self.enter()
        return None

    def occasion(self) -> Hashable:
        return self._waiting[self.page].id if self._waiting else None

    def content(self) -> Part:
        body = self._complaint() if self._waiting else Words(label("No reports are waiting."))
        return Stack(
            MARGIN, Heading(self.gallery, "Reports"), Gap(least=1), body, GAP, self.folio()
        )

    def _complaint(self) -> Part:
        one = self._waiting[self.page]
        seconds = time.time() - one.made_at
        when = f"{times.span(seconds)} ago" if seconds >= 60 else "just now"
        who = strong(one.by) + label(" reported ") + strong(one.speaker) + label(f" {when}:")
        said = (Quoted(label(words)) for words in one.remarks)
        return Limited(WIDEST, Stack(Words(who, is_flush=True), GAP, *said, is_flush=True))
