"""The live view: the Jackpot, the high scores and who is on."""

import asyncio
from contextlib import suppress

from rich.console import Group
from rich.live import Live

from door.call.banner import headline
from door.players import presence
from door.scores import jackpot
from door.store.store import Store
from door.store.transaction import Transaction
from door.sysop import console, reports
from door.ui.kit.sheet import Sheet
from door.ui.who import who_sheet

LOOK_SECONDS = 0.5
ROWS_AROUND_A_TABLE = 6


async def watch(
    store: Store, game: str, season: str, most: int | None, stop: asyncio.Event
) -> None:
    def look(tx: Transaction) -> tuple[jackpot.PotNews, list[Sheet]]:
        callers = presence.who(tx, 0, max(3, live.console.height // 5))
        files = len(tx.games[game].ladders) if game in tx.games else 2
        spare = live.console.height - 2 - len(callers) - ROWS_AROUND_A_TABLE * (1 + files)
        report = reports.gather(tx, game, season, most or max(1, spare // files))
        scores = report.sheets[:files]
        return jackpot.news(tx), [who_sheet(presence.count(tx), callers), *scores]

    live, shown = Live(auto_refresh=False), None
    with live:
        while not stop.is_set():
            if (seen := await store.read(look)) != shown:
                news, sheets = shown = seen
                view = Group(
                    console.jackpot(news.pot, f"{headline(news)}  (Ctrl-C stops)"),
                    *map(console.table, sheets),
                )
                if live.console.is_terminal:
                    live.update(view, refresh=True)
                else:
                    live.console.print(view)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), LOOK_SECONDS)
