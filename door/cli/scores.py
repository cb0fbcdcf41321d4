"""`dicedoor scores`: the high-score files."""

import asyncio
import sys
from argparse import Namespace
from datetime import date

from rich.console import Console

from door.cli import wiring
from door.errors import DoorError
from door.scores import daily
from door.sysop import bulletins, console, reports
from door.sysop.watch import watch
from door.ui.kit.gallery import Gallery

WRITERS = {"table": reports.as_text, "json": reports.as_json, "csv": reports.as_csv}


async def run(args: Namespace) -> None:
    if args.watch and args.format != "table":
        raise DoorError("--watch shows a table. Leave out --format.")
    if args.day and args.game != reports.DAILY:
        raise DoorError("--day is for: dicedoor scores daily")
    async with wiring.existing_store(args) as store:
        if args.watch:
            stop = asyncio.Event()
            wiring.on_stop_signal(stop.set)
            await watch(store, args.game, args.season, args.limit, stop)
            return
        day = _day(args.day, await store.read(daily.today))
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


def _day(typed: str | None, today: str) -> str:
    named = {None: today, "today": today, "yesterday": daily.shifted(today, -1)}
    try:
        return named.get(typed) or str(date.fromisoformat(typed or ""))
    except ValueError:
        raise DoorError(f"--day must be today, yesterday or like {today}, not {typed!r}.") from None
