"""The top line of every screen of a process: the Jackpot, and the latest news.

Changes that come faster than the screens can be written are merged. A round of writing is done
in pieces, with callers' keys served in between, and always sends the newest banner.
"""

import asyncio
import time
from collections.abc import Callable

from door.scores.jackpot import Change, PotNews
from door.view.frame import Banner
from door.view.viewer import Viewer

SCREENS_AT_A_TIME = 100
ROUND_SECONDS_A_SCREEN = 0.0001
LONGEST_ROUND_SECONDS = 0.15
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
        self.banner = self._latest = self._win = Banner(0)
        self._invitations: dict[int, Banner] = {}
        self._fresh: dict[str, asyncio.TimerHandle] = {}
        self._changed = asyncio.Event()
        self._task = asyncio.create_task(self._spread())

    def start_afresh(self, news: PotNews, invitations: list[tuple[int, str, str]]) -> None:
        self._latest = self._win = headline(news)
        self._invitations = {one: _invitation(host, game) for one, host, game in invitations}
        self._keep("latest", STALE_SECONDS - abs(time.time() - news.made_at))
        self._compose()

    def report(self, news: PotNews) -> None:
        self._latest = headline(news)
        if news.kind == Change.WON:
            self._win = self._latest
        self._keep("latest", STALE_SECONDS)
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
        shown = self._latest if "latest" in self._fresh else Banner(0)
        if "win" in self._fresh:
            shown = self._win
        elif self._invitations and next(reversed(self._fresh), None) != "news":
            shown = next(reversed(self._invitations.values()))
        if (composed := shown._replace(pot=self._latest.pot)) != self.banner:
            self.banner = composed
            self._changed.set()

    async def _spread(self) -> None:
        loop = asyncio.get_running_loop()
        while await self._changed.wait():
            self._changed.clear()
            viewers = self._viewers()
            ends = loop.time() + min(LONGEST_ROUND_SECONDS, ROUND_SECONDS_A_SCREEN * len(viewers))
            for start in range(0, len(viewers), SCREENS_AT_A_TIME):
                for viewer in viewers[start : start + SCREENS_AT_A_TIME]:
                    viewer.show_banner(self.banner)
                await asyncio.sleep(0)
            await asyncio.sleep(ends - loop.time())
