"""How the Jackpot reaches a crowd's screens."""

import asyncio
import time

from door.call import ticker
from door.scores.jackpot import Change, PotNews
from tests.support.site import eventually


async def test_a_burst_goes_out_at_once_and_then_feeds_are_merged(monkeypatch):
    class Screen:
        def show_banner(self):
            shown.append(spreading.latest().pot)

    async def report(kind, pot):
        spreading.report(
            PotNews(
                **{
                    **dict.fromkeys(PotNews._fields, 0),
                    "name": "Ann",
                    "kind": kind,
                    "pot": pot,
                    "made_at": time.time(),
                }
            )
        )
        for _ in range(10):
            await asyncio.sleep(0)

    monkeypatch.setattr(ticker, "SCREENS_A_SECOND", 0.5)
    monkeypatch.setattr(ticker, "BURST_SECONDS", 5)
    shown, spreading = [], ticker.Ticker(lambda: [Screen()])
    for pot in range(1, 7):
        await report(Change.FED, pot)
    assert shown == [1, 2, 3] and spreading.latest().pot == 6
    await eventually(lambda: shown == [1, 2, 3, 6])
    spreading.stop()
