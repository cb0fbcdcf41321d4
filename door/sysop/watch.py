"""The live view: the Jackpot, the high scores and who is on."""

import asyncio
from contextlib import suppress

from rich.console import Group
from rich.live import Live

from door.screens.banner import headline
from door.screens.sheet import Sheet
from door.screens.who import who_sheet
from door.store import jackpot, presence
from door.store.store import Store
from door.store.transaction import Transaction
from door.sysop import console, reports
from door.term.cells import words

LOOK_SECONDS = 0.5


async def watch(
    store: Store, game: str, season: str, most: int | None, stop: asyncio.Event
) -> None:
    def look(tx: Transaction) -> tuple[jackpot.News, list[Sheet]]:
        rows = most or max(3, (live.console.height - 14) // (1 + len(reports.LADDERS[game])))
        sheets = reports.gather(tx, game, season, rows).sheets()
        return jackpot.news(tx), [*sheets, who_sheet(presence.count(tx), presence.who(tx, 0, rows))]

    live, shown = Live(auto_refresh=False), None
    with live:
        while not stop.is_set():
            if (seen := await store.read(look)) != shown:
                news, sheets = shown = seen
                view = Group(
                    console.jackpot(news.pot, words(headline(news))), *map(console.table, sheets)
                )
                if live.console.is_terminal:
                    live.update(view, refresh=True)
                else:
                    live.console.print(view)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), LOOK_SECONDS)
