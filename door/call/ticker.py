"""Keeping the banner current on every screen of a process.

Changes that come faster than the screens can be written are merged. A round of writing is done
in pieces, with callers' keys served in between, and always sends the newest banner.
"""

import asyncio
from collections.abc import Callable

from door.call.banner import Headline, banner, headline, invitation
from door.scores.jackpot import Change, PotNews
from door.term.terminal import Terminal

SCREENS_AT_A_TIME = 100
ROUND_SECONDS_A_SCREEN = 0.0001
LONGEST_ROUND_SECONDS = 0.15
FRESH_SECONDS = 4.0


class Ticker:
    """Beside the pot goes a fresh win; else fresh news; else an invitation; else the last news."""

    def __init__(self, news: PotNews, terminals: Callable[[], list[Terminal]]) -> None:
        self._terminals = terminals
        self._pot, self._headline = news.pot, headline(news)
        self._win = Headline()
        self._invitations: dict[int, Headline] = {}
        self._fresh: dict[str, asyncio.TimerHandle] = {}
        self._changed = asyncio.Event()
        self.banner = banner(self._pot, self._headline)
        self._task = asyncio.create_task(self._spread())

    def report(self, news: PotNews) -> None:
        self._pot, self._headline = news.pot, headline(news)
        if news.kind == Change.WON:
            self._win = self._headline
        self._keep_fresh("win" if news.kind == Change.WON else "news")
        self._compose()

    def invite(self, match_id: int, host: str, game: str) -> None:
        """Say that a table wants players; with no host, that it wants no more."""
        if host:
            self._invitations[match_id] = invitation(host, game)
            self._keep_fresh("invitation")
        else:
            self._invitations.pop(match_id, None)
        self._compose()

    def start_afresh(self, news: PotNews, invitations: list[tuple[int, str, str]]) -> None:
        self._pot, self._headline = news.pot, headline(news)
        self._win = self._headline
        self._invitations = {one: invitation(host, game) for one, host, game in invitations}
        self._compose()

    def stop(self) -> None:
        self._task.cancel()

    def _keep_fresh(self, kind: str) -> None:
        def go_stale() -> None:
            del self._fresh[kind]
            self._compose()

        if earlier := self._fresh.pop(kind, None):
            earlier.cancel()
        self._fresh[kind] = asyncio.get_running_loop().call_later(FRESH_SECONDS, go_stale)

    def _compose(self) -> None:
        shown = self._headline
        if "win" in self._fresh:
            shown = self._win
        elif self._invitations and next(reversed(self._fresh), None) != "news":
            shown = next(reversed(self._invitations.values()))
        composed = banner(self._pot, shown)
        if composed.words != self.banner.words:
            self.banner = composed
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
