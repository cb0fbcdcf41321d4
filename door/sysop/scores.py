"""`dicedoor scores`: the high-score files, and a live view of them."""

import asyncio
import sys
from argparse import Namespace
from contextlib import suppress

from rich.console import Console, Group
from rich.live import Live

from door.call.ticker import headline
from door.errors import DoorError
from door.players import presence
from door.scores import contests, jackpot
from door.screens.players import who_sheet
from door.store.store import Store
from door.store.transaction import Transaction
from door.sysop import bulletins, console, flags, score_reports, wiring
from door.sysop.flags import Parser
from door.view.art import Gallery
from door.view.nodes import Sheet

WRITERS = {
    "table": score_reports.as_text,
    "json": score_reports.as_json,
    "csv": score_reports.as_csv,
}


def _scores_flags(command: Parser) -> None:
    flags.game_and_season(command, score_reports.DAILY, score_reports.CUP)
    command.add_argument(
        "--day", metavar="DATE", help="the Daily: yesterday, or such as 2030-01-04"
    )
    formats = ["table", "json", "csv", "ansi", "ascii"]
    command.add_argument("--format", choices=formats, default="table")
    command.add_argument("--all-time", dest="season", action="store_const", const="all")
    command.add_argument(
        "--limit", type=flags.whole_number(1, 10**9), metavar="N", help="rows at most"
    )
    command.add_argument("--watch", action="store_true", help="a live view, with who is on")


@flags.given_by(_scores_flags)
async def run(args: Namespace) -> None:
    if args.watch and args.format != "table":
        raise DoorError("--watch shows a table. Leave out --format.")
    if args.day and args.game != score_reports.DAILY:
        raise DoorError("--day is for: dicedoor scores daily")
    async with wiring.existing_store(args) as store:
        day = await store.read(contests.date_named, args.day) if args.day else ""
        if args.watch:
            stop = asyncio.Event()
            wiring.on_stop_signal(stop.set)
            await watch(store, args.game, args.season, day, args.limit, stop)
            return
        day = day or await store.read(contests.date_named, "today")
        most = args.limit or (-1 if args.format in WRITERS else 0)
        report = await store.read(bulletins.fitted_report, args.game, args.season, most, day)
    if args.format == "table" and sys.stdout.isatty():
        Console().print(console.jackpot(report.jackpot), *map(console.table, report.sheets))
    elif args.format in WRITERS:
        sys.stdout.buffer.write(WRITERS[args.format](report).encode())
    else:
        poster = bulletins.scores_poster(report, store.settings.board_name)
        art = Gallery(store.data_dir)
        sys.stdout.buffer.write(poster.as_ansi(art) if args.format == "ansi" else poster.as_ascii())
    sys.stdout.flush()


LOOK_SECONDS = 0.5
ROWS_AROUND_A_TABLE = 6


async def watch(
    store: Store, game: str, season: str, day: str, most: int | None, stop: asyncio.Event
) -> None:
    """With no `day`, the Daily's table moves on to each new day."""

    def look(tx: Transaction) -> tuple[jackpot.PotNews, list[Sheet]]:
        callers = presence.who(tx, 0, max(3, live.console.height // 5))
        if game in tx.games:
            tables = len(tx.games[game].ladders)
        else:
            tables = 2 if game == score_reports.DAILY else 1  # The day's, and the season's.
        spare = live.console.height - 2 - len(callers) - ROWS_AROUND_A_TABLE * (1 + tables)
        report = score_reports.gather(tx, game, season, most or max(1, spare // tables), day)
        scores = report.sheets[:tables]
        return jackpot.news(tx), [who_sheet(presence.count(tx), callers), *scores]

    live, shown = Live(auto_refresh=False), None
    with live:
        while not stop.is_set():
            if (seen := await store.read(look)) != shown:
                news, sheets = shown = seen
                told = headline(news)
                view = Group(
                    console.jackpot(news.pot, f"{told.who} {told.did}  (Ctrl-C stops)".lstrip()),
                    *map(console.table, sheets),
                )
                if live.console.is_terminal:
                    live.update(view, refresh=True)
                else:
                    live.console.print(view)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), LOOK_SECONDS)
