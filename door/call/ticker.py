"""The top line of every screen of a process: the Jackpot, and the latest news.

A change goes to every screen at once. But in a crowd the pot is fed many times a second, and
writing each change would take most of the server's time. So once a burst is spent, changes are
merged, and written to only so many screens a second. A win starts a new burst, and a screen
that is drawn for any other reason gets the newest banner.
"""

import asyncio
import time
from collections.abc import Callable

from door.scores.jackpot import Change, PotNews
from door.view.frame import Banner
from door.view.viewer import Viewer

SCREENS_A_SECOND, BURST_SECONDS = 10_000, 1.0
FULL_SERVER = 5000  # Callers. With so many, their keys need the time, and the rate is halved.
UNBROKEN_SECONDS = 0.1  # A round that is worth no more than this is written without a rest.
LONGEST_TURN_SECONDS = 0.002  # Of writing, before callers' keys have theirs.
FRESH_SECONDS = 4.0
STALE_SECONDS = 600  # After this, what was done to the pot is no longer news.


def headline(news: PotNews) -> Banner:
    pot, points = news.pot, abs(news.points)
    match news.kind:
        case Change.FED:
            return Banner(pot, news.name, f"fed the pot {points}", f"fed {points}")
        case Change.WON:
            return Banner(pot, news.name, f"WON THE POT OF {points}!", f"WON {points}!", True)
        case Change.ADJUSTED if news.points < 0:
            return Banner(pot, "The sysop", f"took {points} from the pot", f"-{points}")
        case Change.ADJUSTED:
            return Banner(pot, "The sysop", f"added {points} to the pot", f"+{points}")
    return Banner(pot)


def _invitation(host: str, game: str) -> Banner:
    return Banner(0, host, f"wants players for {game}", f"wants {game}", is_loud=True)


class Ticker:
    """Beside the pot goes a fresh win; else fresh news; else an invitation; else the last news."""

    def __init__(self, viewers: Callable[[], list[Viewer]]) -> None:
        self._viewers = viewers
        self.banner = self._last_news = self._win = Banner(0)
        self._invitations: dict[int, Banner] = {}
        self._fresh: dict[str, asyncio.TimerHandle] = {}
        self._changed = asyncio.Event()
        self._paid_until = 0.0  # When the writing so far would have ended, at the steady rate.
        self._task = asyncio.create_task(self._spread())

    def start_afresh(self, news: PotNews, invitations: list[tuple[int, str, str]]) -> None:
        self._last_news = self._win = headline(news)
        self._invitations = {one: _invitation(host, game) for one, host, game in invitations}
        self._keep("last news", STALE_SECONDS - abs(time.time() - news.made_at))
        self._compose()

    def report(self, news: PotNews) -> None:
        self._last_news = headline(news)
        if news.kind == Change.WON:
            self._win = self._last_news
            self._paid_until = 0.0
        self._keep("last news", STALE_SECONDS)
        self._keep("win" if news.kind == Change.WON else "news", FRESH_SECONDS)
        self._compose()

    def invite(self, match_id: int, host: str, game: str) -> None:
        """Say that a table wants players; with no host, that it wants no more."""
        if host:
            self._invitations[match_id] = _invitation(host, game)
            self._keep("invitation", FRESH_SECONDS)
        else:
            self._invitations.pop(match_id, None)
        self._compose()

    def latest(self) -> Banner:
        return self.banner

    def stop(self) -> None:
        self._task.cancel()

    def _keep(self, kind: str, seconds: float) -> None:
        def go_stale() -> None:
            del self._fresh[kind]
            self._compose()

        if earlier := self._fresh.pop(kind, None):
            earlier.cancel()
        if seconds > 0:
            self._fresh[kind] = asyncio.get_running_loop().call_later(seconds, go_stale)

    def _compose(self) -> None:
        shown = self._last_news if "last news" in self._fresh else Banner(0)
        if "win" in self._fresh:
            shown = self._win
        elif self._invitations and next(reversed(self._fresh), None) != "news":
            shown = next(reversed(self._invitations.values()))
        if (composed := shown._replace(pot=self._last_news.pot)) != self.banner:
            self.banner = composed
            self._changed.set()

    async def _spread(self) -> None:
        loop = asyncio.get_running_loop()
        while await self._changed.wait():
            self._changed.clear()
            viewers = self._viewers()
            rate = SCREENS_A_SECOND / (2 if len(viewers) > FULL_SERVER else 1)
            turn_ends = loop.time() + LONGEST_TURN_SECONDS
            for viewer in viewers:
                viewer.show_banner()
                now = loop.time()
                self._paid_until = max(self._paid_until, now) + 1 / rate
                if now > turn_ends:
                    await asyncio.sleep(self._seconds_owed(now) - UNBROKEN_SECONDS)
                    turn_ends = loop.time() + LONGEST_TURN_SECONDS
            await asyncio.sleep(self._seconds_owed(loop.time()))

    def _seconds_owed(self, now: float) -> float:
        return self._paid_until - BURST_SECONDS - now
