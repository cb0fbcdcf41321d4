"""Keeping the banner current on every screen of a process.

Changes that come faster than the screens can be written are merged. A round of writing is done
in pieces, with callers' keys served in between, and always sends the newest banner.
"""

import asyncio
from collections.abc import Callable

from door.screens.banner import banner, headline, invitation
from door.store.jackpot import Entry, News
from door.term.cells import Text
from door.term.terminal import Terminal

SCREENS_AT_A_TIME = 50
ROUND_SECONDS_A_SCREEN = 0.0001
LONGEST_ROUND_SECONDS = 0.2
BIG_NEWS_SECONDS = 3.0


class Ticker:
    def __init__(self, news: News, terminals: Callable[[], list[Terminal]]) -> None:
        self._terminals = terminals
        self._pot, self._headline = news.pot, headline(news)
        self._big_news: Text = ()
        self._invitation: tuple[int, Text] = (0, ())
        self._big_news_timer: asyncio.TimerHandle | None = None
        self.banner = banner(self._pot, self._headline)
        self._changed = asyncio.Event()
        self._task = asyncio.create_task(self._spread())

    @property
    def pot(self) -> int:
        return self._pot

    def report(self, news: News) -> None:
        self._pot, self._headline = news.pot, headline(news)
        self._invitation = (0, ())
        if news.kind == Entry.WON:
            self._flash(self._headline)
        else:
            self._compose()

    def invite(self, table_id: int, host: str) -> None:
        """Say that a table wants players; with no host, that it wants no more."""
        if host:
            self._invitation = (table_id, invitation(host))
            self._flash(invitation(host))
        elif self._invitation[0] == table_id:
            withdrawn, self._invitation = self._invitation[1], (0, ())
            self._flash(() if self._big_news == withdrawn else self._big_news)

    def _flash(self, big_news: Text) -> None:
        """Show news that lesser news may not push aside for a while."""
        if self._big_news_timer:
            self._big_news_timer.cancel()
        if big_news:
            self._big_news_timer = asyncio.get_running_loop().call_later(
                BIG_NEWS_SECONDS, self._flash, ()
            )
        self._big_news = big_news
        self._compose()

    def stop(self) -> None:
        self._task.cancel()

    def _compose(self) -> None:
        self.banner = banner(self._pot, self._big_news or self._invitation[1] or self._headline)
        self._changed.set()

    async def _spread(self) -> None:
        loop = asyncio.get_running_loop()
        while await self._changed.wait():
            self._changed.clear()
            terminals = self._terminals()
            ends = loop.time() + min(LONGEST_ROUND_SECONDS, ROUND_SECONDS_A_SCREEN * len(terminals))
            for start in range(0, len(terminals), SCREENS_AT_A_TIME):
                for terminal in terminals[start : start + SCREENS_AT_A_TIME]:
                    terminal.show_banner(self.banner)
                await asyncio.sleep(0)
            await asyncio.sleep(ends - loop.time())
