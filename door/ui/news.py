"""The board's log, day by day."""

from door.scores import news
from door.scores.news import DayLog
from door.ui import news_words
from door.ui.kit.layout import BLANK_ROW, Part, Stack
from door.ui.kit.parts import Spoken, Words, ruled
from door.ui.kit.theme import amber, label
from door.ui.paged import Chapter, Document

DAYS_SHOWN = 31
WIDEST = 71


class NewsScreen(Document):
    async def enter(self) -> None:
        self._days = await self.store.read(news.latest_days, DAYS_SHOWN)
        self._message = await self.store.read(news.message)

    def chapters(self) -> list[Chapter]:
        parts: list[Part] = []
        if self._message:
            parts += [Words(amber("Sysop: ") + label(self._message), is_flush=True), BLANK_ROW]
        days = [self._day(log) for log in self._days]
        if self.call.terminal.display.is_plain:
            return [Chapter("News", parts + day) for day in days] or [Chapter("News", parts)]
        return [Chapter("News", parts + [part for day in days for part in day], is_flush=True)]

    def _day(self, log: DayLog) -> list[Part]:
        texts = [
            news_words.headline(item, self.store.games, self.call.settings, self.call.player.id)
            for item in log.items
        ]
        texts.append(news_words.callers(log.callers[:8], log.calls))
        first, *rest = [Words(text, is_flush=True) for text in [*filter(None, texts)] or [()]]
        date = Spoken(Words(ruled(log.day, min(WIDEST, self.columns - 2))), f"{log.day}:")
        return [Stack(date, first, is_flush=True), *rest, BLANK_ROW]
