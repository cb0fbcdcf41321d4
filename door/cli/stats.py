"""`dicedoor stats`: how busy the board is."""

import json
from argparse import Namespace

from door.cli.wiring import existing_store
from door.sysop import console, stats_report
from door.upkeep import stats


async def run(args: Namespace) -> None:
    async with existing_store(args) as store:
        found = await store.read(stats.gather, args.days)
    if args.json:
        print(json.dumps(stats_report.as_json(found), indent=2))
    else:
        console.show(*stats_report.sheets(found))
