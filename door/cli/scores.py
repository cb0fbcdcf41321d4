"""`dicedoor scores`: the high-score files."""

from argparse import Namespace

from door.cli import wiring
from door.sysop import reports


async def run(args: Namespace) -> None:
    async with wiring.existing_store(args) as store:
        report = await store.read(reports.gather, args.game, "current", -1)
    print(reports.as_json(report) if args.format == "json" else reports.as_text(report), end="")
